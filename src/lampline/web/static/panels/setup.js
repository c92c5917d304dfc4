// The setter's board as a whole: its size, its rules, a fresh start, and trying it out.

import { Refusal } from "../api.js";
import { byId, onClicks } from "../dom.js";
import { bare, carriedOver } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { attemptOrNotify, dismiss, notify } from "../notices.js";
import { state, watch } from "../state.js";
import { plural } from "../words.js";
import { move, undo } from "../store/actions.js";
import { checkSize, openAs, openBlank } from "../store/opening.js";

function showSetup() {
  const { width, height, doubles } = state.board;
  byId("width").value = width;
  byId("height").value = height;
  byId("doubles").checked = doubles;
  byId("symmetry").querySelector("[value=quarter-turn]").disabled = width !== height;
}

const countClues = (board) => board.clues.replaceAll(".", "").length;

/** Make a move, and say so if it takes clues away. */
function reshape(board, noun, fate) {
  const lost = countClues(state.board) - countClues(board);
  move(board);
  if (lost > 0)
    notify(`${plural(lost, noun)} ${lost > 1 ? "were" : "was"} ${fate}.`, "reshaped", ["Bring back", undo]);
}

/** Several resizes in a row all start from one board, so a board that grows again gets its clues back. */
function beforeResizing() {
  const { boards, at } = state.sheet;
  const isResized = (index) =>
    boards[index].width !== boards[index - 1].width || boards[index].height !== boards[index - 1].height;
  let index = at;
  while (index > 0 && isResized(index)) index--;
  return boards[index];
}

function resize() {
  const [width, height] = [byId("width").valueAsNumber, byId("height").valueAsNumber];
  if (![width, height].every((length) => Number.isInteger(length) && length > 0)) {
    throw new Refusal("a width or height is a whole number from 1");
  }
  checkSize(width, height);
  if (width === state.board.width && height === state.board.height) return;
  reshape(carriedOver(beforeResizing(), kindOf(state.board).blank(width, height)), "clue", "cut off");
}

function allowDoubles(doubles) {
  const { board } = state;
  const clues = doubles ? board.clues : board.clues.replace(/[78]/g, ".");
  reshape({ ...bare(board), doubles, clues }, "given double tile", "removed");
}

export function setUpSetup() {
  watch(["sheet", "board"], showSetup);
  watch(["sheet", "board"], () => dismiss("reshaped"));
  for (const id of ["width", "height"]) {
    byId(id).addEventListener("change", () => attemptOrNotify(resize).then(showSetup));
  }
  byId("doubles").addEventListener("change", ({ target }) => allowDoubles(target.checked));
  onClicks({
    "new-blank": () =>
      openBlank(state.sheet.genre, ...(state.sheet.at ? [state.board.width, state.board.height] : [])),
    "play-puzzle": () => openAs("play"),
  });
}
