// A drawing on a canvas. A point is [starts a stroke, x, y, ms since the one before].

export const [WIDTH, HEIGHT] = [480, 320];
const [INK_WIDTH, INK] = [9, "#181820"];
const LONGEST_PAUSE_MS = 300;
const LONGEST_REPLAY_MS = 4000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** The scale at which a sheet that is so many CSS pixels wide is sharp. A larger canvas only paints more slowly. */
export const scaleFor = (width) => Math.min(3, Math.max(1, Math.round((4 * width * devicePixelRatio) / WIDTH) / 4));

export class Sheet {
  #pen;
  #points = [];
  #drawn = 0;
  #frame = 0; // of the replay under way

  constructor(canvas, scale) {
    Object.assign(canvas, { width: WIDTH * scale, height: HEIGHT * scale });
    this.#pen = Object.assign(canvas.getContext("2d"), {
      lineWidth: INK_WIDTH,
      lineCap: "round",
      lineJoin: "round",
      strokeStyle: INK,
    });
    this.#pen.scale(scale, scale);
  }

  /** The first `keep` points are the same as before. A replay goes on, and takes in the rest. */
  show(points, keep = 0) {
    this.#points = points;
    if (keep < this.#drawn) this.#wipe();
    if (!this.#frame) this.#drawTo(points.length);
  }

  replay(delayMs = 0) {
    this.finish();
    if (calm.matches) return;
    this.#wipe();
    const pause = ([, , , ms]) => Math.min(ms, LONGEST_PAUSE_MS);
    const whole = this.#points.reduce((sum, point) => sum + pause(point), 0);
    const speed = Math.max(2, whole / LONGEST_REPLAY_MS);
    let time = performance.now() + delayMs;
    const step = (now) => {
      let end = this.#drawn;
      while (end < this.#points.length && time <= now) time += pause(this.#points[end++]) / speed;
      this.#drawTo(end);
      this.#frame = end < this.#points.length ? requestAnimationFrame(step) : 0;
    };
    this.#frame = requestAnimationFrame(step);
  }

  finish() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#drawTo(this.#points.length);
  }

  #wipe() {
    this.#pen.clearRect(0, 0, WIDTH, HEIGHT);
    this.#drawn = 0;
  }

  #drawTo(end) {
    const pen = this.#pen;
    pen.beginPath();
    for (; this.#drawn < end; this.#drawn++) {
      const [starts, x, y] = this.#points[this.#drawn];
      const [, fromX, fromY] = this.#points[starts || !this.#drawn ? this.#drawn : this.#drawn - 1];
      pen.moveTo(fromX + 0.5, fromY + 0.5);
      pen.lineTo(x + 0.51, y + 0.5); // a line of no length is not drawn
    }
    pen.stroke();
  }
}
