// A guest's phone. The PC never gives a word out, so the phone itself remembers its own.

import { add, find, translate } from "./elements.js";

const about = await (await fetch("about")).json();
const say = (key) => about.texts[key].replace(/\{(\w+)\}/g, (_, name) => about[name]);
const input = find("#word");
let mine = [];
try {
  mine = JSON.parse(localStorage.getItem(location.pathname)) ?? [];
} catch {} // a private tab may have no storage

function showMine() {
  find("h2").hidden = !mine.length;
  find("ul").replaceChildren();
  for (const word of mine) add(find("ul"), "li", { textContent: word, dir: "auto" });
}

async function send(text) {
  if (mine.some((word) => word.toLowerCase() === text.toLowerCase())) return { refused: "twice" };
  if (text.length > 2 * about.longest) return { refused: "too_long" };
  try {
    // Under "no-referrer", some browsers would not say where the request comes from.
    return await (await fetch("words", { method: "POST", body: text, referrerPolicy: "origin" })).json();
  } catch {
    return { refused: "closed" };
  }
}

find("form").onsubmit = async (event) => {
  event.preventDefault();
  find("button").disabled = true;
  const typed = input.value;
  const { word, refused } = await send(typed.trim());
  find("button").disabled = false;
  find("#refusal").textContent = refused ? say(refused) : "";
  input.focus();
  if (refused) return;
  if (input.value === typed) input.value = "";
  mine.unshift(word);
  showMine();
  try {
    localStorage.setItem(location.pathname, JSON.stringify(mine));
  } catch {}
};

document.documentElement.lang = about.language;
translate(about.texts);
find("#limits").textContent = say("limits");
showMine();
find("main").hidden = false;
