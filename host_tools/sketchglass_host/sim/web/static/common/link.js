// The socket to the simulator. feed.py describes what arrives, commands.py what may be sent.

const RETRY_MS = 1000;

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

/** Connects, and again whenever the link drops. Returns the function that sends a command. */
export function connect(onNews, onLost) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  let socket;
  let inOrder = Promise.resolve();

  function open() {
    socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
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
