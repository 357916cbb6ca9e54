// The board of a race: a road of coloured squares that winds to and fro, as on the unit.

import { add } from "./elements.js";
import { addSeat } from "./seats.js";

const ROWS = 5;
const CATEGORIES = ["P", "O", "A", "D", "AP"];
const HOP_MS = 220;
let shown = "";

export function showBoard(board, { track = [], standings = [], who, screen, signs = [] }) {
  const now = JSON.stringify([track, standings, who, screen, signs]);
  if (now === shown) return;
  shown = now;
  board.replaceChildren();
  const [start = "", finish = "", ...legend] = signs;
  const columns = Math.ceil(track.length / ROWS);
  board.style.setProperty("--columns", columns);
  const squares = track.map((category, at) => {
    const [row, step] = [Math.floor(at / columns), at % columns];
    const square = add(board, "div", { className: "square" });
    const last = at === track.length - 1;
    const side = row % 2 ? "left" : "right";
    const bend = last ? "finish" : step === columns - 1 ? `into-${side}` : at && !step ? `out-${side}` : "";
    Object.assign(square.dataset, { category, bend: at ? bend : "start" });
    square.style.gridArea = `${row + 1} / ${row % 2 ? columns - step : step + 1}`;
    add(square, "b", { textContent: category });
    if (last || !at) add(square, "em", { textContent: last ? finish : start });
    add(square, "div", { className: "markers" });
    return square;
  });
  for (const [number, , place, moved] of standings) {
    if (!squares[place]) continue;
    const marker = addSeat(squares[place].lastChild, number);
    marker.classList.toggle("moving", number === who);
    if (screen === "move" && moved) hop(marker, squares.slice(place - moved, place + 1));
  }
  const list = add(board, "ul", { className: "legend" });
  legend.forEach((name, at) => {
    const item = add(list, "li");
    item.dataset.category = CATEGORIES[at];
    add(item, "b", { textContent: CATEGORIES[at] });
    add(item, "span", { textContent: name });
  });
}

/** Brings a marker to the last of these squares by way of the others. */
function hop(marker, squares) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const end = squares.at(-1);
  const frames = squares.flatMap(({ offsetLeft, offsetTop }) => {
    const translate = `${offsetLeft - end.offsetLeft}px ${offsetTop - end.offsetTop}px`;
    return [{ translate, scale: 1.3 }, { translate, scale: 1 }];
  });
  marker.animate(frames, { duration: HOP_MS * squares.length, delay: 600, fill: "backwards" });
}
