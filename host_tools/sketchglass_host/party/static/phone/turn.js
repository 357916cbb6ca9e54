// A player's own turn: holding the word open, and starting the clock.

import { find } from "./elements.js";
import { paintPicture } from "./picture.js";

const LEAD_IN_S = 3; // to get the phone onto a forehead
const PATIENCE_MS = 2000; // for the clock to start after that

export class Turn {
  leadingIn = false;
  second = null; // the PC's clock as last heard, by which it knows a press that was held up
  #send;
  #changed;
  #held = false;
  #blind = false;
  #word = "";
  #hideTimer = 0;
  #leadTimer = 0;

  constructor(send, changed) {
    [this.#send, this.#changed] = [send, changed];
    const hold = find("#hold");
    hold.onpointerdown = (event) => {
      hold.setPointerCapture(event.pointerId);
      this.#hold();
    };
    hold.onkeydown = (event) => [" ", "Enter"].includes(event.key) && !event.repeat && this.#hold();
    hold.onpointerup = hold.onpointercancel = hold.onkeyup = hold.onblur = () => this.release();
    hold.oncontextmenu = (event) => event.preventDefault();
    document.addEventListener("visibilitychange", () => this.release());
    find("#other").onclick = () => send({ do: "other", second: this.second });
    find("#start").onclick = () => {
      document.documentElement.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
      this.#countDown(this.#blind ? LEAD_IN_S : 0);
    };
  }

  show({ view, texts, artist, may_read: mayRead }) {
    const { offers = {}, unread = [], track = [] } = view;
    const word = [view.screen, view.number, artist].join();
    if (word !== this.#word) {
      this.#word = word;
      this.release();
      this.#endLeadIn();
    }
    const read = !unread.includes(artist);
    this.#blind = !track.length;
    find("#task").textContent = [view.title, view.task].filter((text, at) => text && (at || track.length)).join(" · ");
    find("#hold").disabled = !mayRead;
    find("#hold").classList.toggle("read", read);
    find("#cover b").textContent = texts[!mayRead ? "read_enough" : read ? "hold_again" : "hold"];
    find("#other").hidden = !offers.other;
    find("#other").textContent = offers.other ?? "";
    find("#start").disabled = !offers.start;
    find("#start").textContent = offers.start ?? texts.start;
    const advice = offers.start ? view.on_pad && (this.#blind ? "start_blind" : "start_seeing") : read && "others_read";
    find("#advice").textContent = texts[advice] ?? "";
  }

  /** `secret.ms` is how long it may stay open, or null for as long as it is held. */
  showSecret(secret) {
    const { text = "", hint = "", picture = "", ms = null } = (this.#held && secret) || {};
    clearTimeout(this.#hideTimer);
    if (ms !== null) this.#hideTimer = setTimeout(() => this.release(), ms);
    find("#secret b").textContent = text;
    find("#secret small").textContent = hint;
    paintPicture(find("#secret canvas"), picture);
    find("#secret").hidden = !text;
    find("#cover").hidden = Boolean(text);
  }

  release() {
    if (this.#held) this.#send({ do: "release" });
    this.#held = false;
    this.showSecret(null);
  }

  #hold() {
    this.#held = !find("#hold").disabled && this.#send({ do: "hold" });
  }

  #countDown(seconds) {
    this.leadingIn = this.#blind;
    find("#lead-in").hidden = !seconds;
    find("#lead-in b").textContent = seconds;
    if (seconds) {
      this.#leadTimer = setTimeout(() => this.#countDown(seconds - 1), 1000);
    } else {
      this.#send({ do: "start", second: this.second });
      this.#leadTimer = setTimeout(() => (this.#endLeadIn(), this.#changed()), PATIENCE_MS);
    }
    this.#changed();
  }

  #endLeadIn() {
    clearTimeout(this.#leadTimer);
    this.leadingIn = false;
    find("#lead-in").hidden = true;
  }
}
