// The socket to the simulator. feed.py describes what arrives, commands.py what may be sent.

import { keepOpen } from "./socket.js";

async function decode(buffer) {
  let start = 4 + new DataView(buffer).getUint32(0);
  const update = JSON.parse(new TextDecoder().decode(buffer.slice(4, start)));
  update.patches = await Promise.all(
    (update.patches ?? []).map(async ([unit, x, y, size]) => {
      const png = new Blob([buffer.slice(start, (start += size))], { type: "image/png" });
      return { unit, x, y, picture: await createImageBitmap(png) };
    }),
  );
  return update;
}

/** Returns the function that sends a command. */
export function connect(onUpdate, onLost, onSilence) {
  let inOrder = Promise.resolve();
  function onMessage(data) {
    const decoded = decode(data);
    inOrder = inOrder.then(() => decoded).then(onUpdate).catch(reportError);
  }
  return keepOpen("socket", onMessage, (stopped) => (inOrder = inOrder.then(() => onLost(stopped))), onSilence);
}
