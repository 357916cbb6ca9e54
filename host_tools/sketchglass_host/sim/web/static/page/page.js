import { Drawer } from "./drawer.js";
import { watchControl } from "./input.js";
import { find } from "./elements.js";
import { startKit } from "./kit.js";

const UNITS = ["table", "pad"];

function watchSwitch(control, onChange) {
  watchControl(control, () => {
    const on = control.getAttribute("aria-checked") !== "true";
    control.setAttribute("aria-checked", on);
    onChange(on);
  });
}

function showCodes(codes) {
  find("#lan-off").hidden = true;
  find("#lan-on").hidden = false;
  for (const [unit, { url, qr }] of Object.entries(codes)) {
    find(`figure[data-unit=${unit}] img`).src = qr;
    find(`figure[data-unit=${unit}] a`).href = url;
  }
  find("#phones").showModal();
}

const { send, speaker } = startKit({
  place: (unit) => find(`#${unit} .device`),
  onHello({ ports, lan }) {
    drawer.ports = ports;
    if (lan) showCodes(lan);
  },
  onState(state) {
    drawer.show(state);
    for (const unit of UNITS) find(`#${unit} .switch-on`).hidden = state[unit].status !== "off";
  },
});
const drawer = new Drawer(send);

for (const unit of UNITS) {
  find(`#${unit} .switch-on`).onclick = () => send({ do: "power", unit, on: true });
}
watchSwitch(find("#sound"), (on) => (speaker.muted = !on));
watchSwitch(find("#blindfold"), (on) => find("#pad").classList.toggle("blindfolded", on));
find("#open-phones").onclick = () => find("#phones").showModal();
find("#close-phones").onclick = () => find("#phones").close();
// The new tab plays the tones too, and two of them would echo.
find("figure[data-unit=table] a").onclick = () => find("#sound[aria-checked=true]")?.click();
