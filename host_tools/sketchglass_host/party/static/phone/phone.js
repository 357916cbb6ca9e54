// A player's phone. It shows what phones.py sends, and decides nothing about the game.

import { add, find, translate } from "./elements.js";
import { Pad } from "./pad.js";
import { paintPicture } from "./picture.js";
import { addGain, addSeat, paintSeat, showChips } from "./seats.js";
import { keepOpen } from "./socket.js";
import { stored, store } from "./storage.js";
import { Turn } from "./turn.js";
import { loadHat } from "./words.js";

const TIMED = ["clock", "paused"];
const AFTER_TIME = ["verdict", "foul", "result"];
const NUMBERED = ["read", ...TIMED, ...AFTER_TIME, "winner"]; // the view says which word it is about
const LATE_MS = 20000;

const known = { texts: {}, limits: {}, players: [], mine: [], view: {}, artist: null, pad: null };
let token = stored("token") ?? "";
let clock = { left: 0, total: 0, running: false, since: 0 };
let naming = null; // the form that was last sent
let kept = null; // the last word that had this phone's ink, and that ink, in case the program restarts
let wasAway = false; // and has yet to learn whether its word is still in play
let lateUntil = 0; // for so long the page says that ink came too late

const send = keepOpen(() => `phone-news?token=${token}`, (data) => onUpdate(JSON.parse(data)), onLost, onLost);
const pad = new Pad(send);
const turn = new Turn(send, show);

const say = (key, facts = known.limits) => (known.texts[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => facts[name]);

function chooseStage({ mine, view, artist }) {
  if (!mine.length) return "join";
  if (!view.in_game) return "lobby";
  if (artist === null) return "watch";
  if (view.screen === "read") return turn.leadingIn ? "pad" : "turn";
  return view.on_pad && (TIMED.includes(view.screen) || (AFTER_TIME.includes(view.screen) && pad.inked)) ? "pad" : "watch";
}

/** The scoreboard row that a seat counts for: its own, or its team's. */
const rowOf = (seat) => (known.view.members ? known.view.members.findIndex((seats) => seats.includes(seat)) : seat);

function show() {
  const { view, players, mine, artist } = known;
  const own = players.filter(({ id }) => mine.includes(id));
  const me = own.find(({ seat }) => seat === artist) ?? own[0];
  const stage = me ? chooseStage(known) : "join";
  if (stage === "turn" && document.body.dataset.stage !== stage && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.([120, 80, 120]);
  }
  if (stage !== document.body.dataset.stage) {
    scrollTo(0, 0);
    // Waiting for the game is the time to think of words. One that is being typed stays in view.
    find("#words").open = stage === "lobby" || Boolean(find("#word").value);
  }
  document.body.dataset.stage = stage;
  showChips(find("#mine"), stage === "lobby" && own.length < 2 ? [] : own);
  showPoster(known);
  if (me && stored("seated_at") !== location.pathname) store("seated_at", location.pathname);
  find("#unseated").hidden = stored("seated_at") !== location.pathname;
  if (!me) return;
  showRenaming(own);
  paintSeat(document.body, rowOf(me.seat) < 0 ? me.seat : rowOf(me.seat), null);
  paintSeat(find("#lobby > .seat"), me.seat);
  find("#lobby h1").textContent = me.watches ? view.title : say("welcome", me);
  showChips(find("#lobby .chips"), players);
  showWhoPlays(players, own);
  find("#turn h1").textContent = say(known.borrowed ? "borrowed" : "your_turn", { name: known.artist_name });
  showSecondLook(stage === "turn" && known.pad?.mode === "locked" && (pad.inked || known.pad.erased));
  find("#pad").classList.toggle("seen", Boolean(view.track?.length));
  find("#pad").dataset.mode = known.pad?.mode;
  const padText = (known.pad?.text ?? "").replace(/\p{Co} ?/gu, "");
  find("#pad-text").textContent = padText || (view.screen === "paused" ? view.title : "");
  find("#clue").hidden = !view.initial;
  find("#initial").textContent = view.initial ? `${view.initial}…` : "";
  paintPicture(find("#clue canvas"), view.clue ?? "");
  showGame(view, own.map(({ seat }) => rowOf(seat)));
}

/** If the game being set up has too few seats, those without one may ask for one. */
function showWhoPlays(players, own) {
  const names = players.filter((player) => !player.watches).map((player) => player.name);
  find("#lobby p").textContent = names.length < players.length ? say("next_to_play", { names: names.join(", ") }) : say("welcome_hint");
  const offers = own.filter((player) => player.watches).map((player) => [player.id, say(own.length > 1 ? "let_them_play" : "let_me_play", player)]);
  const place = find("#play-next");
  if (place.dataset.offers === (place.dataset.offers = JSON.stringify(offers))) return;
  place.replaceChildren();
  for (const [player, label] of offers) add(place, "button", { className: "big", textContent: label, onclick: () => send({ do: "play_next", player }) });
}

/** Before a second try, the artist may keep or erase the drawing. */
function showSecondLook(shown) {
  find("#turn").classList.toggle("again", shown);
  find("#look").hidden = !shown;
  if (!shown) return;
  pad.showPreview();
  find("#look button").textContent = say(pad.inked ? "erase" : "restore");
}

function showRenaming(own) {
  const whose = find("#rename select"), names = JSON.stringify(own.map(({ id, name }) => [id, name]));
  Object.assign(whose, { hidden: own.length < 2, ariaLabel: say("whose_name") });
  if (whose.dataset.names === names) return;
  whose.dataset.names = names;
  whose.replaceChildren(...own.map(({ id, name }) => new Option(name, id)));
}

/** The last game's poster stays until the next game begins. */
function showPoster({ ending, view }) {
  const link = find("#poster"), address = `poster.png?${ending}`;
  link.hidden = !ending || (view.in_game && view.unfinished);
  if (!link.hidden && link.getAttribute("href") !== address) link.href = link.firstChild.src = address;
}

function showGame({ screen, title = "", caption = "", word = "", standings = [], track = [], teams = [], away = [], phone_notes: notes = [] }, ownRows) {
  find("#caption").textContent = caption === title ? "" : caption;
  if (find("#watch h1").textContent !== title) find("#watch h1").textContent = title;
  find("#answer").textContent = AFTER_TIME.includes(screen) ? word : "";
  Object.assign(find("#phone-notes"), { hidden: !notes.length, textContent: notes.join(" ") });
  find("#time").hidden = !TIMED.includes(screen);
  const forBothTeams = known.view.members?.flat().length === 2; // the third of three is in no team
  find("#not-seated").textContent = say(forBothTeams ? "both_teams" : known.view.kit_guesses ? "watching" : "not_seated");
  find("#not-seated").hidden = (screen === "winner" && !known.view.kit_guesses) || !standings.length || ownRows.every((row) => standings.some(([number]) => number === row));
  find("#standings").replaceChildren();
  for (const [number, name, total, gained] of [...standings].sort((one, other) => other[4] - one[4] || other[2] - one[2])) {
    const row = paintSeat(add(find("#standings"), "li", { className: ownRows.includes(number) ? "own" : "" }), number, null);
    row.classList.toggle("away", away.includes(number));
    addSeat(row, number);
    const label = add(row, "span", { className: "name", textContent: name, dir: "auto" });
    if (teams[number]?.length) add(label, "small", { textContent: teams[number].join(", ") });
    addGain(row, gained);
    add(row, "b", { textContent: track.length ? `${total + 1}/${track.length}` : total });
  }
}

function showTime() {
  const left = Math.max(0, clock.left - (clock.running ? performance.now() - clock.since : 0));
  for (const sand of document.querySelectorAll(".sand")) sand.style.setProperty("--left", left / (clock.total || 1));
  const seconds = `${Math.ceil(left / 1000)}`;
  if (find("#time b").textContent !== seconds) find("#time b").textContent = seconds;
  pad.open = known.pad?.mode === "draw" && left > 0;
}

const wordInPlay = () => `${known.view.number} ${known.artist}`;

function onUpdate({ ink, receipt, second, clock: time, token: given, refused, ...facts }) {
  if (known.pad && known.pad.mode !== "free" && !known.pad.lost) kept = { word: wordInPlay(), points: pad.points };
  Object.assign(known, facts);
  if (given) {
    store("token", (token = given));
    naming?.reset();
    document.activeElement.blur();
    find("#share").open = find("#rename").open = false;
  }
  if (naming && (given || refused)) naming.querySelector(".refusal").textContent = say(refused);
  if (facts.texts) {
    document.documentElement.lang = known.language;
    translate(facts.texts);
    loadHat().catch(() => {}); // adding a word tries again, and says what is wrong
  }
  if (time) clock = { ...time, since: performance.now() };
  showTime();
  turn.second = second ?? turn.second;
  if (wasAway && NUMBERED.includes(known.view.screen)) {
    if (pad.dropInkBefore(known.view.number)) lateUntil = performance.now() + LATE_MS;
    wasAway = false;
  }
  pad.linked = Boolean(known.pad) && known.pad.mode !== "free";
  if (pad.linked) pad.turnTo(known.pad.mode === "ready" || known.pad.lost ? null : known.view.number);
  if (receipt) pad.confirm(receipt);
  if (ink) pad.replace(ink);
  if (facts.pad?.lost && kept?.word === wordInPlay()) pad.giveBack(kept.points);
  if (ink || Object.keys(facts).length) {
    turn.show(known);
    show();
  }
  if ("secret" in facts) turn.showSecret(facts.secret);
  const late = performance.now() < lateUntil && !pad.open ? say("ink_late") : "";
  find("#trouble").textContent = known.live || !known.mine.length ? late : say("waiting");
}

function onLost() {
  wasAway = true;
  turn.release();
  find("#trouble").textContent = say(pad.open ? "draw_on" : "lost");
}

for (const form of document.querySelectorAll(".naming")) {
  form.onsubmit = (event) => {
    event.preventDefault();
    naming = form;
    const name = form.querySelector("input").value.slice(0, 200), whose = form.querySelector("select");
    send(whose ? { do: "rename", player: Number(whose.value), name } : { do: "join", name });
  };
}
find("#look button").onclick = () => {
  pad.change(pad.inked ? "erase" : "restore");
  show();
};
setInterval(() => clock.running && showTime(), 200);
