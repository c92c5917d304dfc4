// The setter's board as a whole: its size, its rules, a fresh start, and trying it out.

import { Refusal } from "../api.js";
import { byId, onClicks } from "../dom.js";
import { carriedOver } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { state, watch } from "../state.js";
import { move } from "../store/actions.js";
import { checkSize, openBlank, openBoard } from "../store/opening.js";

function showSetup() {
  const { width, height, doubles } = state.board;
  byId("width").value = width;
  byId("height").value = height;
  byId("doubles").checked = doubles;
  byId("symmetry").querySelector("[value=quarter-turn]").disabled = width !== height;
}

function resize() {
  const [width, height] = [byId("width").valueAsNumber, byId("height").valueAsNumber];
  if (![width, height].every((length) => Number.isInteger(length) && length > 0)) {
    throw new Refusal("a width or height is a whole number from 1");
  }
  checkSize(width, height);
  move(carriedOver(state.board, kindOf(state.board).blank(width, height)));
}

function allowDoubles(doubles) {
  const { board } = state;
  move({ ...board, doubles, clues: doubles ? board.clues : board.clues.replace(/[78]/g, ".") });
}

export function setUpSetup() {
  watch(["sheet", "board"], showSetup);
  for (const id of ["width", "height"]) {
    byId(id).addEventListener("change", () => attemptOrNotify(resize).then(showSetup));
  }
  byId("doubles").addEventListener("change", ({ target }) => allowDoubles(target.checked));
  onClicks({
    "new-blank": () => openBlank(state.board.kind, state.board.width, state.board.height),
    "play-puzzle": () => openBoard("play", state.board, { title: state.sheet.title }),
  });
}
