// The host's page: the connection, the unit's decks, the names and the drawings.

import { add, find } from "./elements.js";
import { agreesToSee, showGuests } from "./hat.js";
import { ask, counted, offer, removeDeck, run, tell } from "./jobs.js";
import { editDeck } from "./lists.js";
import { showPlayers } from "./players.js";
import { keepOpen } from "./socket.js";

const SAVE_EARLY = "Lines may still be on the pad. Saving restarts the table unit, which loses them if the next game has begun. Bring the pad closer first.";
const CABLE = {
  live: "Table unit connected",
  waiting: "Waiting for the table unit…",
  busy: "Working on the table unit…",
  missing: "No table unit",
  new: "Not set up yet",
  reconnecting: "Reconnecting…",
  stopped: "Sketchglass has stopped",
};
const FILES = { poster: "Poster", film: "Film", page: "Page", record: "Record" };
const groups = [...document.querySelectorAll("fieldset[data-group]")];
let contentsShown = "null";
let listed = []; // the names in the list of players
let lacksInk = false; // the last game's lines may still be on the pad

// A name field's `defaultValue` is the name that the unit was last known to have.
const isEdited = (input) => input.value !== input.defaultValue;
const editedNames = () => groups.flatMap((group) => [...group.elements].filter(isEdited));

function showCable(cable, trouble, percent = null) {
  find("#cable").dataset.state = cable;
  const text = percent === null ? CABLE[cable] : `Sending: ${percent}%`;
  if (find("#cable").textContent !== text) find("#cable").textContent = text;
  if (find("#trouble").textContent !== trouble) find("#trouble").textContent = trouble;
  for (const button of document.querySelectorAll(".at-unit")) button.disabled = cable === "busy";
}

function makeNameFields({ names, longestName }) {
  for (const group of groups) {
    for (let seat = group.elements.length; seat < names[group.dataset.group]; seat++) {
      const label = `${group.dataset.one} ${seat + 1}`;
      const input = add(group, "input", { placeholder: label, ariaLabel: label, maxLength: longestName, dir: "auto" });
      Object.assign(input, { group: group.dataset.group, seat });
    }
  }
}

function showNames(names) {
  find("#names-help").hidden = true;
  for (const input of groups.flatMap((group) => [...group.elements])) {
    const typed = isEdited(input) ? input.value : null;
    input.defaultValue = names[input.group][input.seat] ?? "";
    input.value = typed === null || typed.trim().normalize() === input.defaultValue ? input.defaultValue : typed;
  }
}

function showDecks({ decks, mostDecks, builtIn }) {
  const atUnit = (button) => button.classList.add("at-unit");
  find("#decks-name").textContent = `Decks on the unit: ${decks.length} of ${mostDecks}`;
  find("#decks ul").replaceChildren();
  for (const deck of decks) {
    const row = add(find("#decks ul"), "li", { className: "row" });
    add(row, "b", { textContent: deck.name, dir: "auto" });
    add(row, "p", { textContent: deck.damaged ? "damaged: put its list on again" : counted(deck.terms, "term") });
    const edit = async () => (!deck.secret || (await agreesToSee())) && editDeck(deck.name);
    if (!deck.damaged) atUnit(offer(row, deck.secret ? "Edit…" : "Edit", edit));
    atUnit(offer(row, "Remove…", () => removeDeck("#decks", deck)));
  }
  find("#built-in").hidden = !builtIn.length;
  find("#built-in").replaceChildren(find("#built-in p"));
  for (const name of builtIn) {
    const addIt = async () => (await run("#decks", "add_builtin", { name })) && tell("#decks", `“${name}” is on the unit.`);
    atUnit(offer(find("#built-in"), `Add ${name}`, addIt));
  }
}

function showLastGame({ ending, files }) {
  find("#lacks-ink").hidden = !lacksInk;
  const poster = `last/poster.png?${ending}`;
  find("#last").hidden = !files.length;
  if (files.length && find("#last img").getAttribute("src") !== poster) find("#last img").src = poster;
  for (const link of document.querySelectorAll("#last .pill")) link.hidden = !files.includes(link.href.split("/").pop());
}

/** While guests are invited, the program takes a restarted unit back to the game that it showed. */
function showWayBack({ guests, game, unfinished, last }) {
  const button = unfinished ? "Continue" : last.files.length && "Last game";
  const byHand = button ? `The game is saved: press ${button} afterwards.` : "";
  const text = guests.link && game.in_game ? "It then goes back to the game by itself." : byHand;
  for (const place of document.querySelectorAll(".after-restart")) place.textContent = text;
}

function onUpdate(status) {
  const { cable, trouble, percent, contents, guests, limits, practice } = status;
  showPlayers(status);
  listed = status.players.map(({ name }) => name);
  lacksInk = status.last.lacks_ink;
  showLastGame(status.last);
  showWayBack(status);
  makeNameFields(limits);
  if (contents && JSON.stringify(contents) !== contentsShown) {
    showDecks(contents);
    showNames(contents.names);
  }
  contentsShown = JSON.stringify(contents);
  const isNew = practice?.step === "new";
  find("#new-boards").hidden = !isNew;
  if (isNew) showCable("new", "");
  else showCable(cable, trouble, percent);
  showGuests(guests);
  if (status.saving && find("#drawings .answer").dataset.kind === "working") tell("#drawings", status.saving, "working");
}

find("#look").onclick = () => run("#decks", "look");

async function storeNames(job, facts) {
  let answer = await run("#names", job, { ...facts, sure: false });
  if (answer?.question) {
    if (!(await ask(answer.question, "Replace it"))) return tell("#names", "Nothing was written.", "doubt");
    answer = await run("#names", job, { ...facts, sure: true });
  }
  if (!answer) return;
  const unsaved = job === "keep_players" && editedNames().some(({ group, seat, value }) => group !== "players" || value.trim() !== listed[seat]);
  if (unsaved) tell("#names", "The list is on the unit. What you typed in the boxes is not, until you save it.", "doubt");
  else tell("#names", "The names are on the unit.");
}

find("#save-names").onclick = () => {
  const seats = editedNames().map(({ group, seat, defaultValue, value }) => [group, seat, defaultValue, value]);
  return seats.length ? storeNames("rename", { seats }) : tell("#names", "Type or change a name first.", "bad");
};
find("#keep-players").onclick = () => storeNames("keep_players", {});

find("#save-drawings").onclick = async () => {
  const early = lacksInk;
  if (early && !(await ask(SAVE_EARLY, "Save without them"))) return;
  const answer = await run("#drawings", "drawings");
  if (!answer) return;
  const place = tell("#drawings", answer.games.length ? "" : "There are no drawings yet.");
  if (early) add(place, "p", { textContent: "Lines that were still on the pad are not in these files." });
  for (const { folder, links, drawings, remark } of answer.games) {
    add(place, "p", { textContent: `${counted(drawings, "drawing")} in ${folder}` });
    if (remark) add(place, "p", { textContent: remark });
    for (const [kind, href] of Object.entries(links)) add(place, "a", { className: "pill", href, download: "", textContent: FILES[kind] });
  }
  if (answer.damaged) add(place, "p", { textContent: `${counted(answer.damaged, "game")} damaged, and only copied.` });
};

addEventListener("beforeunload", (event) => editedNames().length && event.preventDefault());
const onLost = (stopped) => (stopped ? showCable("stopped", "Start it again with: sketchglass play") : showCable("reconnecting", ""));
keepOpen("host-news", (data) => onUpdate(JSON.parse(data)), onLost);
