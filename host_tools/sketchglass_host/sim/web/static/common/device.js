// One unit: its case, screen, buttons and lights. The style sheets decide how they look.

import { add } from "./elements.js";
import { Targets, watchPen } from "./keys.js";
import { watchButton, watchGlass } from "./input.js";

const KINDS = {
  lcd: { name: "Table unit", buttons: [["Big button", "Space", "big_button"]] },
  pad: { name: "Pad", buttons: [["Erase", "E", "erase"]] },
  eink: {
    name: "Table unit",
    buttons: ["1", "2", "3", "4"].map((key) => [`Button ${key}`, key]),
  },
};

/** The eye adapts: the pad's usual duty looks nearly as bright as all of it. */
function brightness(duty) {
  return Math.min(duty / 0.3, 1) ** 0.45;
}

export class Device {
  #root;
  #kind;
  #pixels;
  #lights = [];
  #notice;
  #targets = null;

  constructor(root, { kind, board, size: [width, height] }, send) {
    this.#root = root;
    this.#kind = KINDS[kind];
    this.send = send;
    root.dataset.kind = kind;
    if (board) root.dataset.board = board;
    root.style.setProperty("--width", width);
    root.style.setProperty("--height", height);

    const shell = add(root, "div", { className: "case" });
    if (board && kind === "lcd") add(shell, "div", { className: "grip", title: "Drag to tilt" });
    const glass = add(shell, "div", { className: "glass" });
    const canvas = add(glass, "canvas", { width, height });
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `${this.#kind.name}'s screen`);
    this.#pixels = canvas.getContext("2d", { alpha: false });
    if (kind === "eink") {
      const row = add(shell, "div", { className: "lights" });
      this.#lights = [0, 1, 2, 3].map(() => add(row, "i"));
      canvas.onpointerdown = () => this.#pointToButtons();
    } else {
      watchGlass(canvas, send);
      if (kind === "pad") watchPen(canvas, add(glass, "i", { className: "pen" }), send);
      else this.#targets = new Targets(add(glass, "div", { className: "targets" }), canvas, send);
    }

    const row = add(shell, "div", { className: "buttons" });
    if (board === "waveshare") this.#addKeys(row);
    else this.#addButtons(row, kind);

    this.#notice = add(root, "p", { className: "notice" });
    this.#notice.setAttribute("role", "status");
  }

  #addButtons(row, kind) {
    this.#kind.buttons.forEach(([label, key, text], button) => {
      const element = add(row, "button", { className: "push", title: `${label} (${key})` });
      const name = add(element, "span", { textContent: text ? label : key });
      if (text) name.dataset.text = text;
      else element.ariaLabel = label;
      if (kind === "lcd") add(element, "span", { className: "key", textContent: ` · ${key}`, ariaHidden: true });
      this.#watch(element, key, button);
    });
  }

  /** The Waveshare's three. PWR and BOOT both work as the unit's button. */
  #addKeys(row) {
    const [[, key]] = this.#kind.buttons;
    const [boot, reset, power] = ["BOOT", "RESET", "PWR"].map((name) =>
      add(row, "button", { className: `push ${name.toLowerCase()}`, textContent: name }),
    );
    this.#watch(power, key, 0);
    this.#watch(boot, null, 1);
    reset.onclick = () => this.send({ do: "reset" });
  }

  #watch(element, key, button) {
    watchButton(element, key, (down) => this.send({ do: down ? "press" : "release", button }));
  }

  paint({ x, y, picture }) {
    this.#pixels.drawImage(picture, x, y);
    picture.close();
  }

  wipe() {
    const { width, height } = this.#pixels.canvas;
    this.#pixels.clearRect(0, 0, width, height);
  }

  show({ status, backlight, dimmed, upsideDown, angle = 0, refreshing, lights, targets }, { language, texts }) {
    const root = this.#root;
    root.lang = language;
    root.querySelector(".glass").dataset.blindfold = texts.blindfold;
    this.#targets?.show(targets);
    root.dataset.status = status;
    root.classList.toggle("upside-down", upsideDown);
    root.style.setProperty("--angle", `${angle}deg`);
    root.classList.toggle("refreshing", refreshing);
    root.style.setProperty("--brightness", brightness(backlight));
    this.#lights.forEach((light, index) => {
      const colour = lights[index] ?? [0, 0, 0];
      const peak = Math.max(...colour);
      const glow = `rgb(${colour.map((part) => Math.round((255 * part) / peak)).join(" ")})`;
      light.classList.toggle("lit", peak > 0);
      light.style.color = peak ? glow : "";
    });
    const names = { running: dimmed && "dimmed", asleep: `asleep_${root.dataset.kind}`, "safe mode": "safe_mode" };
    const notice = texts[names[status] ?? status] ?? "";
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
  }

  /** E-ink has no touch, though its labels look as if it had. */
  #pointToButtons() {
    const glow = { filter: ["none", "brightness(2.4)", "none"] };
    this.#root.querySelector(".buttons").animate(glow, { duration: 450, iterations: 2 });
  }

  shake() {
    this.send({ do: "shake" });
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const swings = [0, -14, 14, -14, 14, -10, 8, -4, 0];
    const frames = swings.map((x) => ({ transform: `translateX(${x}px) rotate(${x / 6}deg)` }));
    this.#root.animate(frames, { duration: 650, easing: "ease-in-out" });
  }
}
