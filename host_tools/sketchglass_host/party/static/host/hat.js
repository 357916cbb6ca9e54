// The guests' words: counting, checking them on purpose, and putting them on the unit.

import { add, find } from "./elements.js";
import { ask, counted, offer, oneAtATime, post, run, tell } from "./jobs.js";

const STALE_MS = 12 * 3600 * 1000;
const list = find("#hat-words");
let count = 0;
const inTurn = oneAtATime();

export function showGuests(guests) {
  const { waiting, changed, since, trouble } = guests;
  if (count !== guests.count && !list.hidden) inTurn(refreshWords);
  count = guests.count;
  find("#hat").textContent = `${counted(count, "word")} in the hat`;
  const progress = waiting ? `${waiting} not on the unit yet.` : changed ? "The unit does not have the latest changes." : "All are on the unit.";
  const day = new Date(1000 * since).toLocaleDateString("en", { day: "numeric", month: "long" });
  const old = since && Date.now() - 1000 * since > STALE_MS ? `The oldest is from ${day}.` : "";
  find("#hat-state").textContent = [(count || changed) && progress, old, trouble].filter(Boolean).join(" ");
  find("#flash-guests").disabled ||= !count && !changed;
  find("#hat-tools").hidden = !count && list.hidden;
}

async function refreshWords() {
  const answer = await post("show_hat");
  if (answer.words) showWords(answer);
}

/** Fields are reused, so that one which is being typed in keeps its text and the focus. */
function showWords({ words }) {
  if (list.hidden) return;
  const wanted = new Map(words.map(([card, text]) => [text, card]));
  for (const input of [...list.children]) if (!wanted.delete(input.defaultValue)) input.remove();
  for (const [text, card] of wanted) {
    const input = add(list, "input", { defaultValue: text, ariaLabel: text, dir: "auto" });
    input.onchange = () => inTurn(() => correct(card, input.value, input));
  }
}

async function correct(card, text, input = null) {
  const answer = await run("#guests", "correct_hat", { card, text });
  if (input) input.value = input.defaultValue;
  if (!answer) return;
  showWords(answer);
  if (text.trim()) return;
  const place = tell("#guests", `“${input.defaultValue}” is out of the hat.`);
  offer(place, "Undo", () => inTurn(() => correct("", input.defaultValue)));
}

function setChecking(on) {
  list.hidden = find("#hat-help").hidden = !on;
  list.replaceChildren();
  find("#check-hat").textContent = on ? "Hide the words" : "Check the words…";
  if (on) inTurn(refreshWords);
  else tell("#guests", "");
}

export const agreesToSee = () => ask("You will see the guests’ secret words, so you should not guess them later.", "Show the words");

async function putOnUnit(sure) {
  const answer = await run("#guests", "flash_guests", { sure });
  if (answer?.question) return (await ask(answer.question, "Replace it")) ? putOnUnit(true) : tell("#guests", "Nothing was written.", "doubt");
  if (!answer) return;
  const { name, earlier, removed, unusable } = answer;
  const lines = [
    `“${name}” is on the unit with ${counted(answer.count, "term")}.`,
    earlier && `It still has ${counted(earlier, "term")} that did not come from this hat.`,
    removed && `Left out, as you changed them in the deck: ${counted(removed, "word")}.`,
    unusable.length && `Still in the hat, as their letters do not fit with the rest: “${unusable.join("”, “")}”.`,
  ];
  tell("#guests", lines.filter(Boolean).join(" "), unusable.length ? "doubt" : "good");
}

find("#flash-guests").onclick = () => inTurn(() => putOnUnit(false));
find("#check-hat").onclick = async () => setChecking(list.hidden && Boolean(await agreesToSee()));
find("#empty-hat").onclick = async () => {
  const question = `Throw away the ${counted(count, "word")} in the hat? Any that are on the unit stay there until you put new ones on.`;
  if ((await ask(question, "Empty the hat")) && (await run("#guests", "empty_hat"))) setChecking(false);
};
