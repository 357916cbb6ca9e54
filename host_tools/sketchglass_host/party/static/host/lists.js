// A pasted or dropped list, or a deck from the unit, as a draft to correct and put on the unit.
//
// The corrections are kept here, apart from the list. So they survive reading it again with other
// options, a new name, and a restart of Sketchglass.

import { add, find } from "./elements.js";
import { ask, counted, offer, oneAtATime, request, run, tell } from "./jobs.js";

const TERMS_SHOWN = 60;
const MOST_BYTES = 20_000_000;
const form = find("#options");
const nameBox = find("#deck-name");
let source = null; // { file, pasted } for a list, or { deck } for a deck on the unit
let original = null; // the draft as it was read
let draft = null; // the same with the corrections and the name
let corrections = new Map(); // from a term as it was read to its new text; "" removes it
let refused = false; // a correction has failed since the host last clicked to put the list on

const inTurn = oneAtATime();
const ownName = () => nameBox.value.trim();

function options() {
  const all = {};
  for (const { name, value, type, checked } of form.elements) {
    if (type === "checkbox" ? checked : value) all[name] = type === "text" ? value : JSON.parse(value);
  }
  return all;
}

/** Sets options in the form, where the host can see and undo them, and reads the list again. */
function choose(settings) {
  for (const [name, value] of Object.entries(settings)) {
    const field = form.elements[name];
    field.type === "checkbox" ? (field.checked = value) : (field.value = value);
  }
  inTurn(load);
}

/** Adds a button for each option that a message names. */
function offerOptions(place, buttons = []) {
  for (const { field, label, value } of source.file ? buttons : []) {
    offer(place, value === null ? `${label}…` : label, () => {
      if (value !== null) return choose({ [field]: value });
      form.parentNode.open = true;
      (form.elements[field] ?? nameBox).focus();
    });
  }
}

function asBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

/** Resolves to the list's draft. Otherwise it says what is wrong, and offers ways to settle that. */
async function readList(file) {
  const refuse = (why) => void tell("#list", why, "bad");
  if (file.size > MOST_BYTES) return refuse("The file is larger than 20 MB. Save only the words in a new file.");
  const data = await asBase64(file).catch(() => null);
  if (data === null) return refuse(`“${file.name}” cannot be read. Choose the file again.`);
  const answer = await request("#list", "read", { file: file.name, data, options: options() });
  if (answer.draft) return answer;
  const place = tell("#list", answer.doubt ?? answer.error, answer.doubt ? "doubt" : "bad");
  for (const [label, settings] of answer.choices ?? []) offer(place, label, () => choose(settings));
  if (!answer.choices?.length) offerOptions(place, answer.buttons);
}

/** Reads the source afresh, and applies the corrections and the name to it. */
async function load() {
  if (!source) return false;
  draft = original = await (source.file ? readList(source.file) : run("#decks", "open", { name: source.deck }));
  showDraft();
  return Boolean(original) && (corrections.size || ownName() ? revise(corrections) : true);
}

/** Resolves to whether these corrections were accepted. */
async function revise(wanted) {
  const answer = await request("#draft", "revise", { draft: original.draft, corrections: [...wanted], name: ownName() });
  if (answer.gone) return (await load()) && revise(wanted);
  if (answer.error) return false;
  [draft, corrections] = [answer, wanted];
  showDraft();
  return true;
}

/** Makes another list or deck the draft, after asking if that would discard corrections. */
async function open(next) {
  const lost = `You have made ${counted(corrections.size, "correction")} that the unit does not have yet.`;
  if (corrections.size && !(await ask(lost, "Discard and go on"))) return false;
  if (next.file && source?.file && !(next.pasted && source.pasted)) form.reset();
  if (next.deck || nameBox.value === source?.deck) nameBox.value = next.deck ?? "";
  [source, corrections] = [next, new Map()];
  find("#search").value = "";
  tell("#list", "");
  return load();
}

function showDraft() {
  find("#draft").hidden = !draft;
  if (!draft) return;
  const unused = [...corrections.keys()].filter((text) => !original.terms.includes(text));
  const notes = unused.length ? [`Read this way, the list has no “${unused.join("”, “")}” to correct.`] : [];
  tell("#draft", corrections.size ? `${counted(corrections.size, "correction")}, not on the unit yet.` : "", "doubt");
  find("#draft-name").textContent = `${draft.name}: ${counted(draft.terms.length, "term")}`;
  find("#read-as").textContent = `Read as: ${original.readAs}`;
  fill("#warnings", [...notes, ...draft.warnings]);
  find("#other-readings").replaceChildren();
  offerOptions(find("#other-readings"), original.buttons);
  find("#skipped").hidden = !original.skips;
  find("#skipped summary").textContent = `${original.skips} skipped`;
  fill("#skipped ul", original.skipped.map(([where, text, why]) => `${where}, “${text}”: ${why}`));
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
  const found = original.terms.filter((text) => `${text}\n${corrections.get(text) ?? ""}`.toLowerCase().includes(sought));
  // Fields are reused, so that one which is being typed in keeps its text and the focus.
  const before = new Map([...find("#terms").children].map((input) => [input.placeholder, input]));
  const shown = found.slice(0, TERMS_SHOWN).map((text) => before.get(text) ?? termInput(text));
  for (const input of before.values()) if (!shown.includes(input)) input.remove();
  shown.forEach((input, at) => {
    const there = find("#terms").children[at] ?? null;
    if (there !== input) find("#terms").insertBefore(input, there);
    const text = corrections.get(input.placeholder) ?? input.placeholder;
    if (input.defaultValue !== text) input.value = input.defaultValue = text;
    input.classList.toggle("corrected", text !== input.placeholder);
  });
  const rest = found.length - shown.length;
  find("#more-terms").textContent = rest ? `And ${rest.toLocaleString("en")} more: find them above.` : "";
}

/** An emptied field shows its term struck out, so that it can be typed in again. */
function termInput(text) {
  const input = Object.assign(document.createElement("input"), { placeholder: text, ariaLabel: text, dir: "auto" });
  input.onchange = () => {
    const [typed, from] = [input.value.trim(), source];
    inTurn(async () => {
      if (source !== from || !original) return;
      const wanted = new Map(corrections);
      wanted.delete(text);
      if (typed !== text) wanted.set(text, typed);
      refused = !(await revise(wanted));
      if (refused) input.value = input.defaultValue;
    });
  };
  return input;
}

async function putOnUnit() {
  if (!draft || !(await revise(corrections))) return;
  let answer = await run("#draft", "put", { draft: draft.draft, sure: false });
  if (answer?.question) {
    const [addTo, both] = ["Add these terms to it", `Keep both, and call this one “${answer.freeName}”`];
    const choice = await ask(answer.question, ...(source.file ? [addTo, both] : []), "Replace it");
    if (!choice) return tell("#draft", "Nothing was written.", "doubt");
    if (choice === both) {
      nameBox.value = answer.freeName;
      return putOnUnit();
    }
    const facts = { draft: draft.draft };
    answer = await (choice === addTo ? run("#draft", "add_to_deck", facts) : run("#draft", "put", { ...facts, sure: true }));
  }
  if (!answer) return;
  // The next list starts afresh. Text that was pasted meanwhile stays.
  if (find("#pasted").value === source.pasted) find("#pasted").value = "";
  if (source.file) form.reset();
  if (nameBox.value.trim() === answer.name) nameBox.value = "";
  [source, original, draft, corrections] = [null, null, null, new Map()];
  showDraft();
  tell("#list", `“${answer.name}” is on the unit with ${counted(answer.count, "term")}.`);
}

export function editDeck(deck) {
  inTurn(async () => (await open({ deck })) && find("#search").focus());
}

find("#read").onclick = () =>
  inTurn(() => {
    const pasted = find("#pasted").value;
    if (pasted.trim() && pasted !== source?.pasted) return open({ file: new File([pasted], "My words"), pasted });
    return source?.file ? load() : tell("#list", "Paste a list or choose a file first.", "bad");
  });
find("#choose").onclick = () => find("#file").click();
find("#file").onchange = ({ target }) => {
  const [file] = target.files;
  if (file) inTurn(() => open({ file }));
  target.value = "";
};
form.onchange = () => inTurn(() => source?.file && load());
form.onsubmit = (event) => event.preventDefault();
nameBox.onchange = () => inTurn(() => original && revise(corrections));
find("#search").oninput = showTerms;
// A correction that this very click has ended may be refused. Then the host must see that first.
for (const press of ["pointerdown", "keydown"]) find("#flash").addEventListener(press, () => (refused = false));
find("#flash").onclick = () => inTurn(() => (refused ? (refused = false) : putOnUnit()));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  inTurn(() => open({ file }));
});
addEventListener("beforeunload", (event) => corrections.size && event.preventDefault());
