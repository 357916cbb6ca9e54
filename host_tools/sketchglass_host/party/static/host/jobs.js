// Runs one of host.py's jobs, shows the result in a section, and puts questions to the host.

import { add, find } from "./elements.js";

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Shows a message in a section, and returns its box. `kind` is good, bad, doubt or working. */
export function tell(section, text, kind = "good") {
  const place = find(`${section} .answer`);
  place.replaceChildren();
  place.dataset.kind = kind;
  if (text) add(place, "p", { textContent: text });
  return place;
}

export function offer(place, label, onclick) {
  return add(place, "button", { className: "pill", textContent: label, onclick });
}

/** Opens a dialog. Resolves to the label that was chosen, or to null for Cancel or Escape. */
export function ask(question, ...labels) {
  const dialog = find("#question");
  dialog.querySelector("p").textContent = question;
  const row = dialog.querySelector("div");
  row.replaceChildren();
  for (const label of labels) offer(row, label, () => dialog.close(label));
  offer(row, "Cancel", () => dialog.close()).autofocus = true;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || null)));
}

/** Returns a function that queues steps, so a click waits for the correction typed before it. */
export function oneAtATime() {
  let queue = Promise.resolve();
  return (step) => (queue = queue.then(step).catch(reportError));
}

/** Resolves to the job's answer, which has an `error` if it failed. */
export async function post(job, facts = {}) {
  try {
    // Under "no-referrer", some browsers would not say where the request comes from.
    const response = await fetch(`do/${job}`, { method: "POST", body: JSON.stringify(facts), referrerPolicy: "origin" });
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "Sketchglass does not answer. Start it again with: sketchglass play" };
  }
}

/** Like `post`, and the section shows that the job is running, and then any error. */
export async function request(section, job, facts) {
  tell(section, "Working…", "working");
  const answer = await post(job, facts);
  tell(section, answer.error, "bad");
  return answer;
}

/** Like `request`, but null on an error. If the unit is full, it offers to remove a deck first. */
export async function run(section, job, facts = {}) {
  const answer = await request(section, job, facts);
  if (answer.removable?.length) {
    const labels = answer.removable.map(({ name, size }) => `Remove “${name}” (${size})`);
    const deck = answer.removable[labels.indexOf(await ask(`${answer.error} Make room?`, ...labels))];
    if (deck && (await removeDeck(section, deck))) return run(section, job, facts);
  }
  return answer.error ? null : answer;
}

/** Asks first. Resolves to whether the deck was removed. */
export async function removeDeck(section, { name, terms, damaged, file }) {
  const what = damaged ? `the damaged file “${name}”` : `“${name}” and its ${counted(terms, "term")}`;
  const question = `Remove ${what} from the unit? To get it back, you must put it on again.`;
  if (!(await ask(question, "Remove it")) || !(await run(section, "remove", { file }))) return false;
  for (const place of document.querySelectorAll(".answer")) {
    if (place.textContent.startsWith(`“${name}” is on the unit`)) place.replaceChildren();
  }
  tell(section, `“${name}” is no longer on the unit.`);
  return true;
}
