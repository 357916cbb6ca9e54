// The socket to the simulator. feed.py describes what arrives, commands.py what may be sent.

const RETRY_MS = 1000;
const SILENCE_MS = 1500;

async function decode(buffer) {
  let start = 4 + new DataView(buffer).getUint32(0);
  const news = JSON.parse(new TextDecoder().decode(buffer.slice(4, start)));
  news.patches = await Promise.all(
    (news.patches ?? []).map(async ([unit, x, y, size]) => {
      const png = new Blob([buffer.slice(start, (start += size))], { type: "image/png" });
      return { unit, x, y, picture: await createImageBitmap(png) };
    }),
  );
  return news;
}

/**
 * Connects, and again whenever the link drops. Returns the function that sends a command.
 * `onSilence` is for a simulator or a network that has frozen, and so says no goodbye.
 */
export function connect(onNews, onLost, onSilence) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  let socket;
  let silence;
  let inOrder = Promise.resolve();

  function open() {
    socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(onSilence, SILENCE_MS);
      const decoded = decode(data);
      inOrder = inOrder.then(() => decoded).then(onNews).catch(reportError);
    };
    socket.onclose = () => {
      inOrder = inOrder.then(onLost);
      setTimeout(open, RETRY_MS);
    };
  }

  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
