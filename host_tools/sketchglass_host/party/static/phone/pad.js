// The phone as a pad. It draws its own ink at once, and sends the points, as sheet.js has them.

import { find } from "./elements.js";
import { Outbox } from "./outbox.js";
import { HEIGHT, Sheet, WIDTH, scaleFor } from "./sheet.js";

const SEND_MS = 30;
const MOST_A_MESSAGE = 100;
const BEAT_MS = 500; // so that the PC notices a phone that has gone in mid-word
const POINT_MS = 10; // as often as a real pad reads its touch screen
const STARTS_AFTER = 4; // pixels of the sheet that a finger must move, so that a resting one draws nothing
const TAP_MS = 350;
const RESTORE_MS = 800;

export class Pad {
  open = false; // whether it takes ink
  linked = false; // whether the PC would take ink from this phone
  #send;
  #canvas = find("#surface canvas");
  #sheet = new Sheet(this.#canvas, scaleFor(Math.max(screen.width, screen.height)));
  #preview = new Sheet(find("#look canvas"), 2); // before a second try
  #points = [];
  #erased = []; // what the last erase removed
  #outbox = new Outbox(null);
  #fingers = new Map(); // where and when each one landed
  #pen = null; // the one that draws
  #lastMs = 0;
  #timer = 0;

  /** `send` returns whether the message could go. */
  constructor(send) {
    this.#send = send;
    const surface = find("#surface");
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, { at: this.#place(event), ms: event.timeStamp });
    };
    surface.onpointermove = (event) => this.#move(event);
    surface.onpointerup = surface.onpointercancel = (event) => this.#lift(event);
    this.#watchErase(find("#erase"));
    setInterval(() => {
      this.#flush();
      if (this.open) send({ do: "beat" });
    }, BEAT_MS);
    // Safari scrolls and zooms in spite of touch-action.
    for (const gesture of ["touchmove", "gesturestart", "dblclick", "contextmenu"]) {
      find("#pad").addEventListener(gesture, (event) => event.preventDefault(), { passive: false });
    }
  }

  get inked() {
    return this.#points.length > 0;
  }

  /** The points on show. The list grows as the finger draws. */
  get points() {
    return this.#points;
  }

  /** Says which word is being drawn, or null for none. Unsent ink for another is dropped. */
  turnTo(number) {
    if (number !== this.#outbox.number) [this.#outbox, this.#erased] = [new Outbox(number), []];
  }

  /** Drops ink for any word but this one that the PC has yet to confirm. Returns whether there was some. */
  dropInkBefore(number) {
    const late = number !== this.#outbox.number && this.#outbox.entries.length > 0;
    if (late) this.turnTo(null);
    return late;
  }

  /** Takes the PC's count of what has arrived. */
  confirm(receipt) {
    this.#outbox.confirm(receipt);
    this.#flush();
  }

  /** Takes the PC's copy of the drawing. What was drawn while out of reach is added to it. */
  replace(points) {
    this.#points = [...points];
    for (const entry of this.#outbox.entries) this.#apply(entry);
    this.#sheet.show(this.#points);
    this.#flush();
  }

  /** Hands the PC a drawing that it has lost. */
  giveBack(points) {
    for (let at = 0; at < points.length; at += MOST_A_MESSAGE) {
      this.#send({ do: "give_back", points: points.slice(at, at + MOST_A_MESSAGE), more: at + MOST_A_MESSAGE < points.length });
    }
  }

  showPreview() {
    this.#preview.show(this.#points);
  }

  /** `action` is "erase" or "restore". */
  change(action) {
    const change = { action, erased: this.#erased };
    if (!this.#outbox.add(change)) return;
    if (action === "restore") this.#erased = [];
    else if (this.inked) this.#erased = this.#points;
    this.#apply(change);
    this.#sheet.show(this.#points);
    this.#flush();
    navigator.vibrate?.(action === "erase" ? 60 : [30, 60, 30]);
  }

  #apply(entry) {
    if (Array.isArray(entry)) this.#points.push(entry);
    else this.#points = entry.action === "erase" ? [] : [...entry.erased, ...this.#points];
  }

  #place({ clientX, clientY }) {
    const box = this.#canvas.getBoundingClientRect();
    const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    const [x, y] = box.width > box.height ? [across, down] : [down, 1 - across];
    const within = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return [within(x, WIDTH), within(y, HEIGHT)];
  }

  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    const at = this.#place(event);
    if (!this.open) {
      [finger.at, this.#pen] = [at, null];
    } else if (this.#pen === null && Math.hypot(at[0] - finger.at[0], at[1] - finger.at[1]) > STARTS_AFTER) {
      this.#pen = finger;
      this.#add(1, finger.at, event.timeStamp);
      this.#add(0, at, event.timeStamp);
    } else if (this.#pen === finger && event.timeStamp - this.#lastMs >= POINT_MS) {
      this.#add(0, at, event.timeStamp);
    }
    // A hand that steadies the phone may creep while another finger draws.
    if (this.#pen && this.#pen !== finger) finger.at = at;
  }

  #lift(event) {
    const finger = this.#fingers.get(event.pointerId);
    this.#fingers.delete(event.pointerId);
    if (!finger) return;
    const drawing = this.open && event.type === "pointerup";
    if (this.#pen === finger) {
      this.#pen = null;
      if (drawing) this.#add(0, this.#place(event), event.timeStamp);
    } else if (drawing && !this.#pen && event.timeStamp - finger.ms < TAP_MS) {
      this.#add(1, finger.at, event.timeStamp);
    }
  }

  #add(starts, [x, y], ms) {
    const last = this.#points.at(-1);
    const point = [starts, x, y, Math.round(ms - this.#lastMs)];
    if ((!starts && last?.[1] === x && last[2] === y) || !this.#outbox.add(point)) return;
    this.#lastMs = ms;
    this.#sheet.show(this.#points, this.#points.push(point) - 1);
    this.#timer ||= setTimeout(() => this.#flush(), SEND_MS);
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.linked) this.#outbox.flush(this.#send);
  }

  /** The strip runs along a whole edge, to be found by feel. A tap erases, and holding brings back. */
  #watchErase(strip) {
    let holding = 0;
    const act = (action) => {
      clearTimeout(holding);
      holding = 0;
      if (this.open) this.change(action);
    };
    strip.onpointerdown = () => (holding ||= setTimeout(() => act("restore"), RESTORE_MS));
    strip.onpointerup = () => holding && act("erase");
    strip.onclick = (event) => event.detail === 0 && !event.pointerType && act("erase"); // by keyboard
  }
}
