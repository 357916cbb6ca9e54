// Asks the PC for one of host.py's jobs, and says in a section what came of it.

import { add, find } from "./elements.js";

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function tell(section, text, kind = "good") {
  const place = find(`${section} .answer`);
  place.replaceChildren();
  place.dataset.kind = kind;
  if (text) add(place, "p", { textContent: text });
  return place;
}

export function offer(place, label, onclick) {
  add(place, "button", { className: "pill", textContent: label, onclick });
}

/** Null if it failed, which it has then said. */
export async function run(section, job, facts = {}) {
  tell(section, "Working…", "working");
  let answer;
  try {
    // Under "no-referrer", some browsers would not say where the request comes from.
    const request = { method: "POST", body: JSON.stringify(facts), referrerPolicy: "origin" };
    const response = await fetch(`do/${job}`, request);
    answer = response.ok ? await response.json() : { error: await response.text() };
  } catch {
    answer = { error: "Sketchglass does not answer. Start it again with: sketchglass party" };
  }
  tell(section, answer.error, "bad");
  return answer.error ? null : answer;
}

/** Asks first if a far larger deck would be replaced. */
export async function flash(section, job, facts, sure = false) {
  const answer = await run(section, job, { ...facts, sure });
  if (answer?.question) {
    const place = tell(section, answer.question, "doubt");
    offer(place, "Replace it", () => flash(section, job, facts, true));
    offer(place, "Keep the old one", () => tell(section, "Nothing was written."));
  } else if (answer) {
    const rest = answer.leftOut ? ` ${answer.leftOut} left out, as repeats or for their letters.` : "";
    tell(section, `“${answer.name}” is on the unit with ${counted(answer.count, "term")}.${rest}`);
  }
}
