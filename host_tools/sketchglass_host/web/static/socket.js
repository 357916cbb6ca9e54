// A WebSocket that reconnects by itself.

const RETRY_MS = 1000;
const SILENCE_MS = 1500;
const DEAD_MS = 6000; // a phone that was locked or out of reach may never hear that its socket is gone

/**
 * Returns the function that sends an object, and says whether it could. `name` may be a function.
 * `onSilence` is for a program or a network that has frozen, and so never closes the socket.
 */
export function keepOpen(name, onMessage, onLost, onSilence = () => {}) {
  let socket;
  let timers = [];

  function startOver() {
    timers.forEach(clearTimeout);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onLost();
    setTimeout(open, RETRY_MS);
  }

  function open() {
    const address = new URL(typeof name === "function" ? name() : name, location.href);
    address.protocol = "ws:";
    socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      timers.forEach(clearTimeout);
      timers = [setTimeout(onSilence, SILENCE_MS), setTimeout(startOver, DEAD_MS)];
      onMessage(data);
    };
    socket.onclose = startOver;
  }

  open();
  return (message) => {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  };
}
