// What a phone has drawn for one word and the PC has yet to confirm. A socket that is out of reach
// takes messages for some time and then loses them, so each is kept until the PC has counted it.

const MOST_A_MESSAGE = 100;
const MOST_UNCONFIRMED = 150; // on their way, so that a socket that revives brings no flood
const MOST_WAITING = 8192; // a whole drawing
const RESEND_MS = 1500;

export class Outbox {
  entries = []; // points, and objects whose `action` is "erase" or "restore"
  #run = Math.floor(Math.random() * 2 ** 32); // tells this outbox from the phone's earlier ones
  #confirmed = 0; // how many entries came before the first
  #sent = 0; // how many of `entries` are on their way
  #progressMs = 0;

  /** `number` is the word's. */
  constructor(number) {
    this.number = number;
  }

  /** Returns whether there was room. */
  add(entry) {
    return this.entries.length < MOST_WAITING && this.entries.push(entry) > 0;
  }

  confirm([run, count]) {
    if (run !== this.#run || count <= this.#confirmed) return;
    this.#sent = Math.max(0, this.#sent - this.entries.splice(0, count - this.#confirmed).length);
    [this.#confirmed, this.#progressMs] = [count, performance.now()];
  }

  /** `send` returns whether the message could go. */
  flush(send) {
    if (performance.now() - this.#progressMs > RESEND_MS) this.#sent = 0;
    if (!this.#sent) this.#progressMs = performance.now();
    while (this.#sent < Math.min(this.entries.length, MOST_UNCONFIRMED)) {
      const next = this.entries.slice(this.#sent, Math.min(this.#sent + MOST_A_MESSAGE, MOST_UNCONFIRMED));
      const action = next.findIndex((entry) => !Array.isArray(entry));
      const points = action < 0 ? next : next.slice(0, action);
      const what = points.length ? { do: "ink", points } : { do: next[0].action };
      if (!send({ ...what, number: this.number, run: this.#run, at: this.#confirmed + this.#sent })) return;
      this.#sent += points.length || 1;
    }
  }
}
