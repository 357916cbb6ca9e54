// A WebSocket that reconnects by itself.

const RETRY_MS = 1000;
const SILENCE_MS = 1500;

/**
 * Returns the function that sends an object.
 * `onSilence` is for a program or a network that has frozen, and so never closes the socket.
 */
export function keepOpen(name, onMessage, onLost, onSilence = () => {}) {
  const address = new URL(name, location.href);
  address.protocol = "ws:";
  let socket;
  let silence;

  function open() {
    socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(onSilence, SILENCE_MS);
      onMessage(data);
    };
    socket.onclose = () => {
      onLost();
      setTimeout(open, RETRY_MS);
    };
  }

  open();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
