// The big screen. It shows what the table unit reports, and decides nothing about the game.

import { INKS, sheetOf, showArtists } from "./all_play.js";
import { showBoard } from "./board.js";
import { isFreshWin } from "./cheers.js";
import { add, find, translate } from "./elements.js";
import { showFinale } from "./finale.js";
import { holdClock, setClock } from "./hourglass.js";
import { showOnPaper } from "./on_paper.js";
import { paintPicture } from "./picture.js";
import { Wall, addDie, fit, showCollection, showStandings, throwConfetti } from "./pieces.js";
import { paintSeat, showChips } from "./seats.js";
import { Sheet } from "./sheet.js";
import { keepOpen } from "./socket.js";
import { playTune } from "./sound.js";

const WITH_SAND = ["clock", "paused", "verdict", "foul"];
const ABOUT_NOBODY = ["verdict", "foul", "scores", "paused", "winner"]; // their titles
const GUESSES_SHOWN = 4;

const sheet = new Sheet(find("#paper canvas"), 3);
const wall = new Wall(find("#wall"));
const known = { cable: "missing", texts: {}, view: {}, guests: null, players: [], gallery: [], credits: [] };
for (const name of INKS) known[name] = [];
let moment = ""; // identifies the unit's screen, so that a replay starts only once
let onSheet = null; // the gallery's picture, in place of the live ink
let silence = ""; // why no news comes: "reconnecting" or "stopped"

function chooseStage({ view, ink, gallery }) {
  const { screen, standings = [], track = [] } = view;
  if (screen === "gallery") return "paper";
  if (screen === "timer") return "timer";
  if (screen === "die") return "dice";
  if (screen === "collection") return "collection";
  if (screen === "winner") return gallery.length ? "wall" : "finale";
  if (!standings.length) return "lobby";
  if (view.on_pad && view.artists?.length > 1) {
    const drawn = view.artists.some((_, place) => known[INKS[place]].length);
    if (WITH_SAND.includes(screen) || (screen === "result" && drawn)) return "all-play";
  }
  const inked = view.on_pad && ink.length;
  if (screen === "result") return inked ? "paper" : "card";
  if (WITH_SAND.includes(screen) ? view.on_pad : screen === "read" && inked) return "paper";
  if (track.length) return WITH_SAND.includes(screen) || (screen === "read" && view.artists?.length > 1) ? "on-paper" : "board";
  if (WITH_SAND.includes(screen)) return "timer";
  return screen === "read" ? "turn" : "ranking";
}

function say(selector, text) {
  find(selector).textContent = text ?? "";
}

/** Puts a dot between two texts, unless the first ends a sentence. */
function joined(lines) {
  return lines.map((line, at) => (at && !/[.!?]$/.test(lines[at - 1]) ? `· ${line}` : line)).join(" ");
}

function showView() {
  const { view, texts } = known;
  const stage = (document.body.dataset.stage = chooseStage(known));
  const lobby = stage === "lobby";
  const seated = Number.isInteger(view.who) && !lobby;
  Object.assign(document.body.dataset, { screen: view.screen ?? "", outcome: view.outcome ?? "" });
  document.documentElement.lang = view.language ?? "en";

  find("#who").hidden = !seated || stage === "turn" || ABOUT_NOBODY.includes(view.screen);
  for (const seat of seated ? ["#who", "#turn .seat"] : []) paintSeat(find(seat), view.who);
  say("#title", lobby ? "" : view.title);
  say("#caption", lobby || stage === "collection" || view.caption === view.title ? "" : view.caption);
  const welcome = view.task ? texts.welcome_back : known.guests && !known.players.length ? texts.welcome_guests : texts.welcome;
  say("#lobby-text", view.screen === "home" ? welcome : view.title || texts[known.cable]);
  showChips(find("#players"), known.players);
  say("#how-to-play", known.guests && known.players.some((player) => player.watches) ? texts.ask_to_play : "");
  showCollection(find("#collection"), stage === "collection" ? view.title : "");
  showArtists(view, known.players.length ? "" : texts.on_paper, texts.is_out);
  showOnPaper(stage === "on-paper" ? view : {}, texts, !known.players.length);
  find("#veil").hidden = !known.veiled || view.screen === "gallery";
  say("#turn p", view.task);
  say("#card b", view.word);
  say("#word", ["paper", "all-play"].includes(stage) ? view.word : "");
  say("#initial", ["paper", "timer"].includes(stage) && view.initial ? `${view.initial}…` : "");
  showExtras(view, stage);
  showChoices(view.screen === "verdict" ? (view.choices ?? []) : []);
  const inWord = view.screen === "read" || WITH_SAND.includes(view.screen);
  const warnings = [...(view.phone_notes ?? []), ...(view.notices ?? [])];
  const hint = (view.screen === "gallery" && known.credits[view.number]) || view.hint;
  const lines = [inWord ? !["turn", "on-paper"].includes(stage) && view.task : hint, ...warnings];
  find("#hint").classList.toggle("urgent", warnings.length > 0);
  say("#hint", lobby ? "" : joined(lines.filter((line) => line && line !== view.title)));

  const home = find({ timer: "#timer", "on-paper": "#sand" }[stage] ?? "aside");
  if (find("#hourglass").parentNode !== home) home.prepend(find("#hourglass"));
  find("#hourglass").hidden = !["timer", "on-paper"].includes(stage) && !WITH_SAND.includes(view.screen);
  for (const place of ["#roll", "#dice"]) find(place).replaceChildren();
  if (view.die) addDie(find(stage === "dice" ? "#dice" : "#roll"), view.die);
  showStandings(find("#standings"), ["lobby", "ranking", "finale", "wall"].includes(stage) ? {} : view, false, stage === "board" ? view.teams : []);
  showFinale(find("#finale"), find("#awards"), view.screen === "winner" ? view : {});
  showStandings(find("#ranking"), stage === "ranking" ? view : {}, true);
  showBoard(find("#board"), stage === "board" ? view : {});
  showGuesses(view.word ? [] : (view.guesses ?? []));
  fitAll();
}

/** The answer's picture and hint, or on the second try the top strip of that picture. */
function showExtras({ picture, clue, card_hint: hint, screen }, stage) {
  const extras = find("#extras");
  if (stage === "card") find("#card").append(extras);
  else find("#choices").before(extras);
  extras.hidden = ![...WITH_SAND, "read", "result"].includes(screen) || !(picture || clue || hint);
  extras.classList.toggle("clue", Boolean(clue && !picture));
  paintPicture(find("#extras canvas"), picture || clue || "");
  say("#extras figcaption", hint);
}

/** The answers that a player picks from, lettered as on the e-ink unit. */
function showChoices(labels) {
  find("#choices").replaceChildren();
  labels.forEach((label, at) => {
    const row = add(find("#choices"), "li");
    add(row, "span", { className: "seat", textContent: String.fromCharCode(65 + at) });
    add(row, "b", { className: "fitted", textContent: label, dir: "auto" });
  });
}

function showGuesses(guesses) {
  const shown = guesses.slice(-GUESSES_SHOWN);
  const root = find("#guesses");
  if (shown.join() === [...root.children].map((bubble) => bubble.textContent).join()) return;
  root.replaceChildren();
  for (const guess of shown) add(root, "span", { textContent: guess, dir: "auto" });
}

function fitAll() {
  document.querySelectorAll("#title, #hint, #word, #card b, .fitted").forEach(fit);
}

function showInk(keep) {
  const { view, ink, gallery } = known;
  const picture = view.screen === "gallery" ? (gallery[view.number]?.points ?? []) : null;
  const now = [view.screen, view.number, view.outcome].join();
  if (picture !== onSheet) sheet.show(picture ?? ink);
  else if (!picture && keep !== undefined) sheet.show(ink, keep);
  if (now !== moment || picture !== onSheet) {
    if (picture || view.screen === "result") sheet.replay();
    else sheet.finish();
    INKS.forEach((_, place) => (view.screen === "result" && view.artists?.length > 1 ? sheetOf(place).replay() : sheetOf(place).finish()));
  }
  [moment, onSheet] = [now, picture];
}

function showGuests({ guests }) {
  find("#guests").hidden = !guests;
  if (!guests) return;
  if (find("#guests img").src !== guests.qr) find("#guests img").src = guests.qr;
  say("#count", guests.count);
  find("#guests .count").hidden = !guests.count;
}

function showTrouble() {
  const state = silence || known.cable;
  const said = state === "live" || (!silence && !known.view.screen);
  const inGame = known.view.standings?.length && ["missing", "waiting"].includes(state);
  say("#trouble", said ? "" : known.texts[inGame ? `${state}_in_game` : state]);
  if (state !== "live") holdClock();
}

function onUpdate({ gallery, clock, tune, ...facts }) {
  const stage = chooseStage(known);
  const { ink } = facts;
  if (facts.view && facts.view.screen !== known.view.screen) find("#confetti").replaceChildren(); // as after Undo
  INKS.forEach((name, place) => {
    if (!facts[name]) return;
    const { keep, add: points } = facts[name];
    facts[name] = known[name].slice(0, keep).concat(points);
    sheetOf(place).show(facts[name], keep);
  });
  Object.assign(known, facts);
  playTune(tune);
  if (gallery) known.gallery = known.gallery.slice(0, gallery.keep).concat(gallery.add);
  if (facts.texts) translate(facts.texts);
  if (clock) setClock(clock);
  if ("guests" in facts) showGuests(known);
  if (["view", "cable", "players", "guests", "veiled", "credits"].some((name) => name in facts) || stage !== chooseStage(known)) showView();
  if (facts.view || ink || gallery) showInk(ink?.keep);
  if (facts.view && isFreshWin(facts.view)) throwConfetti(find("#confetti"));
  if (facts.view || gallery || facts.credits) wall.show(chooseStage(known) === "wall" ? known.gallery : [], known.credits, known.view.awards);
  silence = "";
  showTrouble();
}

function onLost(stopped) {
  silence = stopped ? "stopped" : "reconnecting";
  showTrouble();
}

keepOpen("tv-news", (data) => onUpdate(JSON.parse(data)), onLost, onLost);
addEventListener("resize", fitAll);

find("#full-screen").onclick = () => document.documentElement.requestFullscreen();
let stillSince;
addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(stillSince);
  stillSince = setTimeout(() => document.body.classList.remove("pointing"), 3000);
});
// Keeps the display on, as nobody touches this PC all evening. The lock is lost whenever the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
