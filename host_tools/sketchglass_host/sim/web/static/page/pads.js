// Several pads share one place on the page. Numbered buttons choose which is in hand.

import { add, find } from "./elements.js";

const cases = { pad: find("#pad .device") };
export let inHand = "pad";

/** The element to build that pad in. A further one also gets its controls in the drawer. */
export function padCase(unit) {
  if (!cases[unit]) {
    cases[unit] = add(find("#pad"), "div", { className: "device", hidden: true });
    find("#pad .controls").before(cases[unit]);
    const group = add(find("#drawer"), "fieldset");
    group.dataset.unit = unit;
    add(group, "legend", { textContent: `Pad ${Object.keys(cases).length}` });
    find("#radio").before(group);
  }
  return cases[unit];
}

export function offerPads(onChange) {
  const units = Object.keys(cases);
  if (units.length < 2) return;
  const buttons = units.map((unit, at) => {
    const button = add(find("#pad .controls"), "button", { className: "pill pick", textContent: at + 1 });
    button.ariaLabel = `Pad ${at + 1}`;
    button.ariaPressed = unit === inHand;
    button.onclick = () => {
      inHand = unit;
      units.forEach((other, place) => {
        cases[other].hidden = other !== unit;
        buttons[place].ariaPressed = other === unit;
      });
      onChange();
    };
    return button;
  });
  find("#pad-name").after(...buttons);
}
