// Keyboard access to the touch screens: a button over each thing to tap, and a pen that the arrows move.

import { add } from "./elements.js";
import { isShortcut, whenAway } from "./input.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_FINGER = 2 ** 31; // no pointer counts this far
const PEN_STEP = 12;

/** Returns the functions that put the keyboard's one finger down, or move it, and lift it. */
function keyFinger(send) {
  let down = false;
  function touch(x, y) {
    down = true;
    send({ do: "touch", finger: KEY_FINGER, x, y, ms: performance.now() });
  }
  function lift() {
    if (down) send({ do: "lift", finger: KEY_FINGER });
    down = false;
  }
  whenAway(lift);
  return { touch, lift };
}

const percent = (part, whole) => `${(100 * part) / whole}%`;
const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

export class Targets {
  #root;
  #canvas;
  #shown = new Map(); // button to target
  #inUse = false; // the focus is here, or was until its button went with the screen

  constructor(root, canvas, send) {
    this.#root = root;
    this.#canvas = canvas;
    const finger = keyFinger(send);
    const press = (button) => finger.touch(...middle(this.#shown.get(button).box));
    const presses = (event) => [" ", "Enter"].includes(event.key);
    let held = false;

    root.addEventListener("keydown", (event) => {
      if (!presses(event)) return;
      event.preventDefault();
      if (!event.repeat) press(event.target);
      held = true;
    });
    addEventListener("keyup", (event) => {
      if (!held || !presses(event)) return;
      event.preventDefault();
      held = false;
      finger.lift();
    });
    // A screen reader sends a click with no key before it.
    root.addEventListener("click", (event) => {
      press(event.target);
      finger.lift();
    });
    addEventListener("focusin", (event) => (this.#inUse = root.contains(event.target)));
    addEventListener("pointerup", () => (this.#inUse = false));
    addEventListener("keydown", (event) => {
      const free = event.target === document.body || root.contains(event.target);
      if (!free || !ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      (this.#neighbour(event.target, ARROWS[event.key]) ?? this.#main())?.focus();
    });
  }

  show(targets) {
    const { width, height } = this.#canvas;
    // A button that stays keeps the keyboard's focus.
    const before = new Map([...this.#shown].map(([button, { key }]) => [key, button]));
    this.#shown.clear();
    for (const target of targets) {
      const button = before.get(target.key) ?? add(this.#root, "button");
      before.delete(target.key);
      const [x, y, across, down] = target.box;
      button.setAttribute("aria-label", target.label);
      Object.assign(button.style, {
        left: percent(x, width),
        top: percent(y, height),
        width: percent(across, width),
        height: percent(down, height),
      });
      this.#shown.set(button, target);
    }
    for (const button of [...this.#root.children]) if (!this.#shown.has(button)) button.remove();
    if (this.#inUse && document.activeElement === document.body) this.#main()?.focus();
  }

  /** What the big button does, or else the largest thing on the screen. */
  #main() {
    const worth = ([, { main, box }]) => (main ? Infinity : box[2] * box[3]);
    return [...this.#shown].sort((one, other) => worth(other) - worth(one))[0]?.[0];
  }

  /** The nearest button that lies wholly that way; `from` itself at the edge. */
  #neighbour(from, [right, down]) {
    if (!this.#shown.has(from)) return null;
    const own = this.#shown.get(from).box;
    const along = right ? 0 : 1;
    let [best, nearest] = [from, Infinity];
    for (const [button, { box }] of this.#shown) {
      const [first, second] = right + down > 0 ? [own, box] : [box, own];
      const gap = second[along] - first[along] - first[along + 2];
      const distance = 4 * gap + Math.abs(middle(box)[1 - along] - middle(own)[1 - along]);
      if (gap >= 0 && distance < nearest) [best, nearest] = [button, distance];
    }
    return best;
  }
}

/** P takes up the pen and puts it down. The arrows move it, and it draws while Shift is held. */
export function watchPen(canvas, pen, send) {
  const finger = keyFinger(send);
  const arrows = new Set();
  const size = [canvas.width, canvas.height];
  let place = size.map((length) => length / 2);

  function showPen() {
    [pen.style.left, pen.style.top] = place.map((part, axis) => percent(part, size[axis]));
  }

  canvas.tabIndex = 0;
  canvas.setAttribute("role", "application");
  canvas.setAttribute("aria-keyshortcuts", "P");
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Enter") finger.touch(...place);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    arrows.add(event.key);
    if (event.shiftKey) finger.touch(...place);
    place = place.map((part, axis) => {
      const step = [...arrows].reduce((sum, arrow) => sum + ARROWS[arrow][axis], 0);
      return Math.min(Math.max(part + PEN_STEP * step, 1), size[axis] - 1);
    });
    if (event.shiftKey) finger.touch(...place);
    showPen();
  });
  canvas.addEventListener("keyup", (event) => {
    arrows.delete(event.key);
    if (["Shift", "Enter"].includes(event.key)) finger.lift();
  });
  canvas.addEventListener("blur", () => {
    arrows.clear();
    finger.lift();
  });
  addEventListener("keydown", (event) => {
    if (event.repeat || !isShortcut(event, "P")) return;
    document.activeElement === canvas ? canvas.blur() : canvas.focus();
  });
  showPen();
}
