// Plays the table unit's tunes on the TV.

import { find } from "./elements.js";
import { Speaker } from "./speaker.js";

const speaker = new Speaker();
const otherTabs = new BroadcastChannel("tv-sound");
const control = find("#sound");
let wasAudible = false;

/** Call it with every update. A `tune` is a pitch in hertz, a length in milliseconds, and so on. */
export function playTune(tune) {
  control.ariaChecked = wasAudible = speaker.audible;
  if (!speaker.audible) return;
  otherTabs.postMessage("playing");
  if (!tune?.length) return;
  const tones = [];
  let ms = performance.now();
  for (let at = 0; at < tune.length; ms += tune[at + 1], at += 2) tones.push([ms, tune[at]]);
  speaker.silence();
  speaker.play([...tones, [ms, 0]]);
}

control.onclick = () => {
  speaker.muted = wasAudible;
  control.ariaChecked = wasAudible = !wasAudible;
};
