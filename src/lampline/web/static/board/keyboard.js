// The keys of the board. Letters act only while it has the focus.

import { byId } from "../dom.js";
import { EAST, EMPTY, NORTH, SOUTH, WEST, beside, placeOf } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { announce } from "../notices.js";
import { state, update } from "../state.js";
import { canEdit, move } from "../store/actions.js";
import { layout, reveal } from "./layout.js";
import { factsOf } from "./scene.js";
import { Stroke, clueTools, withClue } from "./stroke.js";

const CLOCKWISE = [NORTH, EAST, SOUTH, WEST];
const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const LEAPS = ["PageUp", "End", "PageDown", "Home"];
const SYMBOLS = { Delete: EMPTY, Backspace: EMPTY, b: "#" };

/** The stroke that goes on for as long as Shift is held. */
let held = null;

/** The board's side that lies in one of the screen's directions. */
const sideOf = (direction) => CLOCKWISE.at(direction - (layout.turned ? 1 : 0));

function step(side, drawing) {
  const next = beside(state.board, state.cursor, side);
  if (next === null) return false;
  if (drawing) {
    if (!held?.live || held.head !== state.cursor) held = new Stroke(state.cursor);
    held.path.push(next);
    held.apply();
  }
  update({ cursor: next });
  return true;
}

function put(symbol) {
  const { board, cursor, sheet } = state;
  const isClue = symbol === EMPTY || clueTools().some((tool) => tool.value === symbol);
  if (sheet.mode !== "set") move(kindOf(board).put(board, cursor, symbol));
  else if (isClue) move(withClue(board, [cursor], symbol));
}

/** Gives whether the key means anything here. */
function edit(key) {
  if (key === " " || key === "Enter" || key === "x") new Stroke(state.cursor, { other: key === "x" }).apply();
  else if (key in SYMBOLS || /^[\d#*+.]$/.test(key)) put(SYMBOLS[key] ?? key);
  else return false;
  announce(factsOf(state.board).describe(state.cursor));
  return true;
}

function navigate({ key, shiftKey }) {
  if (ARROWS.includes(key)) step(sideOf(ARROWS.indexOf(key)), shiftKey);
  else if (LEAPS.includes(key)) while (step(sideOf(LEAPS.indexOf(key)), shiftKey));
  else return false;
  reveal([placeOf(state.board, state.cursor)]);
  return true;
}

/** `shortcuts` maps further letters to what they do. */
export function setUpKeyboard(shortcuts) {
  const cells = byId("cells");
  cells.addEventListener("keydown", (event) => {
    if (event.metaKey || event.ctrlKey !== event.altKey) return; // Both together are AltGr.
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    cells.classList.add("keyed");
    shortcuts[key]?.();
    if (key in shortcuts || navigate(event) || (canEdit() && edit(key))) event.preventDefault();
  });
  cells.addEventListener("keyup", (event) => event.key === "Shift" && (held = null));
  cells.addEventListener("pointerdown", () => cells.classList.remove("keyed"));
}
