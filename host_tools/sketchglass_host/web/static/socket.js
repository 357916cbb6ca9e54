// A WebSocket that reconnects by itself.

const RETRY_MS = 1000;
const SILENCE_MS = 1500;
const DEAD_MS = 6000; // a phone that was locked or out of reach may never hear that its socket is gone
const ON_THIS_PC = ["127.0.0.1", "localhost"].includes(location.hostname); // where silence only means a busy PC

/**
 * Returns the function that sends an object, and says whether it could. `name` may be a function.
 * `onLost` is told whether a new connection was refused too, so that the program seems to have stopped.
 * `onSilence` is for a program or a network that has frozen, and so never closes the socket.
 */
export function keepOpen(name, onMessage, onLost, onSilence = () => {}) {
  let socket;
  let timers = [];
  let opened = false;

  function startOver() {
    timers.forEach(clearTimeout);
    socket.onmessage = socket.onclose = null;
    socket.close();
    onLost(!opened);
    setTimeout(open, RETRY_MS);
  }

  function open() {
    const address = new URL(typeof name === "function" ? name() : name, location.href);
    address.protocol = "ws:";
    socket = new WebSocket(address);
    opened = false;
    socket.onopen = () => (opened = true);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      timers.forEach(clearTimeout);
      timers = [setTimeout(onSilence, SILENCE_MS)];
      if (!ON_THIS_PC) timers.push(setTimeout(startOver, DEAD_MS));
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
