// Plays tones at the times the firmware set them, whatever the gaps between messages.

const DELAY_S = 0.06;
const LONGEST_DELAY_S = 0.3;
const VOLUME = 0.07;
const FADE_S = 0.002;

export class Speaker {
  #audio = null;
  #pitch;
  #gate;
  #volume;
  #muted = false;
  #offset = -Infinity; // the audio clock minus the simulator's
  #lastChange = 0;

  constructor() {
    // Browsers allow sound only after a gesture, and differ in which ones count.
    for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(gesture, () => this.#start(), { capture: true });
    }
  }

  /** A browser keeps a page silent until its first click or key. */
  get audible() {
    return this.#audio?.state === "running" && !this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    if (this.#audio) this.#volume.value = muted ? 0 : VOLUME;
  }

  /** `tones` are [milliseconds, hertz] changes; 0 Hz is silence. */
  play(tones) {
    if (!this.#audio) return;
    const now = this.#audio.currentTime;
    if (this.#audio.state !== "running") return this.silence();
    // One offset serves for as long as it can, because moving it bends the rhythm.
    const delay = tones[0][0] / 1000 + this.#offset - now;
    if (delay < 0 || (delay > LONGEST_DELAY_S && now > this.#lastChange)) {
      this.#offset = now + DELAY_S - tones[0][0] / 1000;
    }
    for (const [ms, hertz] of tones) {
      this.#lastChange = ms / 1000 + this.#offset;
      if (hertz) this.#pitch.setValueAtTime(hertz, this.#lastChange);
      this.#gate.setTargetAtTime(hertz ? 1 : 0, this.#lastChange, FADE_S);
    }
  }

  silence() {
    this.#pitch?.cancelScheduledValues(0);
    this.#gate?.cancelScheduledValues(0);
    this.#gate?.setValueAtTime(0, this.#audio.currentTime);
  }

  #start() {
    if (!this.#audio) {
      const audio = (this.#audio = new AudioContext());
      const wave = new OscillatorNode(audio, { type: "square" });
      const gate = new GainNode(audio, { gain: 0 });
      const soften = new BiquadFilterNode(audio, { frequency: 5000 });
      const volume = new GainNode(audio, { gain: this.#muted ? 0 : VOLUME });
      wave.connect(gate).connect(soften).connect(volume).connect(audio.destination);
      wave.start();
      [this.#pitch, this.#gate, this.#volume] = [wave.frequency, gate.gain, volume.gain];
    }
    this.#audio.resume();
  }
}
