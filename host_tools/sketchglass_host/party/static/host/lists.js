// From a pasted or dropped list, or a deck on the unit, to cards that can be mended and flashed.

import { add, find } from "./elements.js";
import { counted, flash, offer, run, tell } from "./jobs.js";

const TERMS_SHOWN = 60;
const MOST_BYTES = 20_000_000;
let file = null; // what was read last
let chosen = {}; // the options that doubts about it were settled with
let draft = null;
let mending = Promise.resolve();

function options() {
  const all = { ...chosen };
  if (find("#deck-name").value.trim()) all.name = find("#deck-name").value;
  for (const { name, value, type } of document.querySelectorAll("#options [name]")) {
    if (value) all[name] = type === "text" ? value : JSON.parse(value);
  }
  return all;
}

function asBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

async function read() {
  if (!file) return tell("#list", "Paste a list or choose a file first.", "bad");
  showDraft(null);
  if (file.size > MOST_BYTES) return tell("#list", "The file is larger than 20 MB. Save only the words in a new file.", "bad");
  const data = await asBase64(file).catch(() => null);
  if (data === null) return tell("#list", `“${file.name}” cannot be read. Choose a file, not a folder.`, "bad");
  const answer = await run("#list", "read", { file: file.name, data, options: options() });
  if (!answer?.doubt) return showDraft(answer);
  const place = tell("#list", answer.doubt, "doubt");
  for (const [label, settled] of answer.choices) {
    offer(place, label, () => {
      Object.assign(chosen, settled);
      read();
    });
  }
}

function take(newFile) {
  if (!newFile) return;
  [file, chosen] = [newFile, {}];
  find("#pasted").value = "";
  read();
}

function showDraft(answer) {
  draft = answer;
  find("#draft").hidden = !draft;
  if (!draft) return;
  tell("#draft", "");
  find("#draft-name").textContent = `${draft.name}: ${counted(draft.terms.length, "term")}`;
  find("#read-as").textContent = `Read as: ${draft.readAs}`;
  fill("#warnings", draft.warnings);
  find("#skipped").hidden = !draft.skips;
  find("#skipped summary").textContent = `${draft.skips} skipped`;
  fill("#skipped ul", draft.skipped.map(([where, text, why]) => `${where}, “${text}”: ${why}`));
  find("#cards").replaceChildren();
  for (const { text, picture } of draft.cards) add(find("#cards"), "img", { src: picture, alt: text });
  showTerms();
}

function fill(list, lines) {
  find(list).replaceChildren();
  for (const textContent of lines) add(find(list), "li", { textContent });
}

function showTerms() {
  const sought = find("#search").value.trim().toLowerCase();
  const found = draft.terms.filter((text) => text.toLowerCase().includes(sought));
  // One that is being typed in stays, while the mending of another comes back.
  const before = new Map([...find("#terms").children].map((input) => [input.defaultValue, input]));
  const shown = found.slice(0, TERMS_SHOWN).map((text) => before.get(text) ?? termInput(text));
  for (const input of before.values()) if (!shown.includes(input)) input.remove();
  shown.forEach((input, at) => {
    const there = find("#terms").children[at] ?? null;
    if (there !== input) find("#terms").insertBefore(input, there);
  });
  const rest = found.length - shown.length;
  find("#more-terms").textContent = rest ? `And ${rest.toLocaleString("en")} more: find them above.` : "";
}

function termInput(text) {
  const input = Object.assign(document.createElement("input"), { defaultValue: text, ariaLabel: text, dir: "auto" });
  input.onchange = () => (mending = mending.then(() => mend(input)));
  return input;
}

async function mend(input) {
  const facts = { draft: draft.draft, place: draft.terms.indexOf(input.defaultValue), text: input.value };
  const answer = await run("#draft", "mend", facts);
  input.value = input.defaultValue;
  if (!answer) return false;
  showDraft(answer);
  tell("#draft", "Mended here. Put it on the unit to play with it.");
  return true;
}

export async function openDeck(name) {
  const answer = await run("#decks", "open", { name });
  if (!answer) return;
  showDraft(answer);
  find("#search").focus();
}

find("#read").onclick = () => {
  if (find("#pasted").value.trim()) [file, chosen] = [new File([find("#pasted").value], "My words"), {}];
  read();
};
find("#choose").onclick = () => find("#file").click();
find("#file").onchange = ({ target }) => {
  take(target.files[0]);
  target.value = "";
};
for (const setting of ["#options", "#deck-name"]) find(setting).onchange = () => file && read();
find("#search").oninput = showTerms;
find("#flash").onclick = async () => {
  const mended = await mending;
  mending = Promise.resolve();
  if (mended !== false && draft) flash("#draft", "flash", { draft: draft.draft });
};
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]);
});
