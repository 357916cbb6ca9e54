import { Drawer } from "./drawer.js";
import { watchControl } from "./input.js";
import { find } from "./elements.js";
import { startKit } from "./kit.js";
import { watchTilt } from "./tilt.js";

const UNITS = ["table", "pad"];

function watchSwitch(control, onChange) {
  watchControl(control, () => {
    const on = control.getAttribute("aria-checked") !== "true";
    control.setAttribute("aria-checked", on);
    onChange(on);
  });
}

let showTilt = null;
const { send, speaker } = startKit({
  place: (unit) => find(`#${unit} .device`),
  onHello({ units, ports }) {
    if (units.table.kind === "lcd") showTilt ??= watchTilt(find("#table .device"), find("#lay"), send);
    drawer.ports = ports;
  },
  onState(state) {
    drawer.show(state);
    showTilt?.(state.table.tilt);
    for (const unit of UNITS) find(`#${unit} .switch-on`).hidden = state[unit].status !== "off";
  },
});
const drawer = new Drawer(send);

for (const unit of UNITS) {
  find(`#${unit} .switch-on`).onclick = () => send({ do: "power", unit, on: true });
}
watchSwitch(find("#sound"), (on) => (speaker.muted = !on));
watchSwitch(find("#blindfold"), (on) => find("#pad").classList.toggle("blindfolded", on));
// The new tab plays the tones too, and two of them would echo.
find("figure[data-unit=table] a").onclick = () => find("#sound[aria-checked=true]")?.click();
