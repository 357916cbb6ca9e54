// The host's page: the cable, the guests, the names and the drawings. Lists are in lists.js.

import { add, find } from "./elements.js";
import { counted, flash, offer, run, tell } from "./jobs.js";
import { openDeck } from "./lists.js";
import { keepOpen } from "./socket.js";

const CABLE = {
  live: "Table unit connected",
  waiting: "Waiting for the table unit…",
  busy: "Working on the table unit…",
  missing: "No table unit",
  stopped: "Sketchglass has stopped",
};
const groups = [...document.querySelectorAll("fieldset[data-group]")];
const edited = new Set(); // the groups of names that have been typed in
let contentsShown = "null";

function showCable(cable, trouble, percent = null) {
  find("#cable").dataset.state = cable;
  const text = percent === null ? CABLE[cable] : `Sending: ${percent}%`;
  if (find("#cable").textContent !== text) find("#cable").textContent = text;
  if (find("#trouble").textContent !== trouble) find("#trouble").textContent = trouble;
  for (const button of document.querySelectorAll(".at-unit")) button.disabled = cable === "busy";
}

function showGuests({ link, qr, count }) {
  find("#invite").ariaChecked = Boolean(link);
  find("#code").hidden = !link;
  if (link && find("#code a").href !== link) {
    find("#code img").src = qr;
    Object.assign(find("#code a"), { href: link, textContent: link });
  }
  find("#hat").textContent = `${counted(count, "word")} in the hat`;
  find("#flash-guests").disabled ||= !count;
}

function makeNames({ names, longestName }) {
  for (const group of groups) {
    group.oninput = () => edited.add(group);
    for (let seat = group.elements.length + 1; seat <= names[group.dataset.group]; seat++) {
      const label = `${group.dataset.one} ${seat}`;
      add(group, "input", { placeholder: label, ariaLabel: label, maxLength: longestName, dir: "auto" });
    }
  }
}

function showContents({ decks, names }) {
  find("#decks ul").replaceChildren();
  for (const { name, terms, damaged } of decks) {
    const row = add(find("#decks ul"), "li", { className: "row" });
    add(row, "b", { textContent: name, dir: "auto" });
    add(row, "p", { textContent: damaged ? "damaged: put its list on again" : counted(terms, "term") });
    if (!damaged) offer(row, "Mend a word", () => openDeck(name));
  }
  for (const group of groups.filter((group) => !edited.has(group))) {
    [...group.elements].forEach((input, at) => (input.value = names[group.dataset.group][at] ?? ""));
  }
}

function onNews({ cable, trouble, percent, contents, guests, limits }) {
  showCable(cable, trouble, percent);
  showGuests(guests);
  makeNames(limits);
  if (contents && JSON.stringify(contents) !== contentsShown) showContents(contents);
  contentsShown = JSON.stringify(contents);
}

find("#invite").onclick = ({ target }) => run("#guests", "guests", { on: target.ariaChecked !== "true" });
find("#flash-guests").onclick = () => flash("#guests", "flash_guests", {});
find("#look").onclick = () => run("#decks", "look");

find("#save-names").onclick = async () => {
  if (!edited.size) return tell("#names", "Type a name first.", "bad");
  const listed = (group) => [...group.elements].map((input) => input.value);
  const names = Object.fromEntries([...edited].map((group) => [group.dataset.group, listed(group)]));
  if (await run("#names", "names", { names })) {
    edited.clear();
    tell("#names", "The names are on the unit.");
  }
};

find("#save-drawings").onclick = async () => {
  const answer = await run("#drawings", "drawings");
  if (!answer) return;
  const place = tell("#drawings", answer.games.length ? "" : "There are no drawings yet.");
  for (const { folder, link, drawings } of answer.games) {
    const line = add(place, "p", { textContent: `${counted(drawings, "drawing")} in ${folder} · ` });
    add(line, "a", { href: link, textContent: "Download the page" });
  }
  if (answer.damaged) add(place, "p", { textContent: `${counted(answer.damaged, "game")} damaged, and only copied.` });
};

const onLost = () => showCable("stopped", "Start it again with: sketchglass party");
keepOpen("host-news", (data) => onNews(JSON.parse(data)), onLost);
