// One unit that fills a phone's screen.

import { find } from "./elements.js";
import { startKit } from "./kit.js";

startKit({
  place: () => find("main"),
  onHello({ units }) {
    document.title = `Sketchglass ${units.table ? "table unit" : "pad"}`;
    find(".buttons").prepend(find("#turn"));
    find(units.table?.kind === "eink" ? ".lights" : ".buttons").append(find("#shake"));
  },
});

// Browsers grant these only after a gesture, and an iPhone grants neither. The layout copes.
addEventListener("pointerup", async () => {
  if (document.fullscreenElement) return;
  try {
    await document.documentElement.requestFullscreen({ navigationUI: "hide" });
    // A nodding artist must not make the picture swing round.
    const wide = document.body.dataset.table !== "lcd";
    await screen.orientation.lock(wide ? "landscape-primary" : "portrait-primary");
  } catch {}
});

// Safari zooms in spite of the viewport's settings.
for (const zoom of ["gesturestart", "dblclick"]) {
  addEventListener(zoom, (event) => event.preventDefault());
}
