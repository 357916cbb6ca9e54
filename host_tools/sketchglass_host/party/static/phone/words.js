// Adding words to the hat. The PC never gives a word out, so the phone itself remembers its own, each
// with the random receipt that can take it back.

import { add, find } from "./elements.js";
import { store, stored } from "./storage.js";

const input = find("#word");
let about; // the texts, the limits and the hat's id
let mine = []; // { word, receipt }, newest first

const say = (key) => about.texts[key].replace(/\{(\w+)\}/g, (_, name) => about[name]);

/** The list is kept under the hat's id, which changes when the host empties the hat. */
export async function loadHat() {
  const hatBefore = about?.hat;
  about = await (await fetch("about")).json();
  if (about.hat !== hatBefore) mine = [];
  mine = stored(about.hat) ?? mine;
  for (const element of document.querySelectorAll("[data-hat-text]")) element.textContent = say(element.dataset.hatText);
  find("#limits").textContent = say("limits");
  showMine();
}

function keep(words) {
  mine = words;
  showMine();
  store(about.hat, mine);
}

function showMine() {
  find("#words h2").hidden = !mine.length;
  find("#words ul").replaceChildren();
  for (const entry of mine) {
    const item = add(find("#words ul"), "li");
    add(item, "span", { textContent: entry.word, dir: "auto" });
    const label = `${say("take_back")}: ${entry.word}`;
    add(item, "button", { ariaLabel: label, title: label, onclick: () => takeBack(entry) });
  }
}

/** Runs a request. Resolves to its answer, or to null once it has shown why it was refused. */
async function attempt(request) {
  const answer = await request().catch(() => ({ refused: "closed" }));
  find("#words .refusal").textContent = answer.refused ? say(answer.refused) : "";
  return answer.refused ? null : answer;
}

async function post(action, receipt, body = "") {
  // Under "no-referrer", some browsers would not say where the request comes from.
  return (await fetch(`${action}?receipt=${receipt}`, { method: "POST", body, referrerPolicy: "origin" })).json();
}

async function send(text, receipt) {
  await loadHat();
  if (mine.some(({ word }) => word.toLowerCase() === text.toLowerCase())) return { refused: "twice" };
  if (text.length > 2 * about.longest) return { refused: "too_long" };
  return post("words", receipt, text);
}

/** The word returns to the field if that is empty, ready to be corrected. */
async function takeBack({ word, receipt }) {
  if (!(await attempt(() => post("take-back", receipt)))) return;
  keep(mine.filter((entry) => entry.receipt !== receipt));
  input.value ||= word;
}

find("#words form").onsubmit = async (event) => {
  event.preventDefault();
  find("#words form button").disabled = true;
  const typed = input.value;
  const receipt = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  const answer = await attempt(() => send(typed.trim(), receipt));
  find("#words form button").disabled = false;
  input.focus();
  if (!answer) return;
  if (input.value === typed) input.value = "";
  keep([{ word: answer.word, receipt }, ...mine]);
};
