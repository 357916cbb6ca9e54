// Joins the link to the devices and the speaker: all that the page and a phone have in common.

import { Device } from "./device.js";
import { translate } from "./elements.js";
import { watchControl } from "./input.js";
import { connect } from "./link.js";
import { Speaker } from "./speaker.js";

/** `place(name)` gives the element that a unit is built in. */
export function startKit({ place, onHello, onState }) {
  const speaker = new Speaker();
  const lost = document.getElementById("lost");
  const devices = {};
  let greeting = null;
  const latest = {};
  // While a TV page in this browser plays the unit's sounds, playing them here too would echo.
  let tvPlaysUntil = 0;
  new BroadcastChannel("tv-sound").onmessage = () => (tvPlaysUntil = performance.now() + 1500);

  function build(hello) {
    for (const [unit, facts] of Object.entries(hello.units)) {
      devices[unit] = new Device(place(unit), facts, (command) => send({ ...command, unit }));
    }
    const [turn, shake] = ["turn", "shake"].map((id) => document.getElementById(id));
    turn.hidden = hello.units.table?.kind !== "lcd";
    shake.hidden = !devices.table;
    watchControl(turn, () => devices.table.send({ do: "turn" }));
    watchControl(shake, () => devices.table.shake());
    document.body.dataset.table = hello.units.table?.kind ?? "none";
    onHello?.(hello);
  }

  function onUpdate({ hello, wording, state, patches, tones }) {
    if (hello) {
      if (greeting === null) build(hello);
      else if (greeting !== JSON.stringify(hello)) return location.reload();
      greeting = JSON.stringify(hello);
      lost.hidden = true;
    }
    for (const patch of patches) devices[patch.unit].paint(patch);
    document.body.classList.remove("out-of-touch");
    if (tones && performance.now() > tvPlaysUntil) speaker.play(tones);
    else if (tones) speaker.silence();
    if (wording) translate(wording.texts, wording.language);
    if (state || wording) {
      latest.state = state ?? latest.state;
      latest.wording = wording ?? latest.wording;
      for (const [unit, device] of Object.entries(devices)) device.show(latest.state[unit], latest.wording);
      onState?.(latest.state);
    }
  }

  function onSilence() {
    document.body.classList.add("out-of-touch");
    speaker.silence();
  }

  function onLost(stopped) {
    onSilence();
    lost.hidden = !stopped;
    for (const device of Object.values(devices)) device.wipe();
  }

  const send = connect(onUpdate, onLost, onSilence);
  return { send, speaker };
}
