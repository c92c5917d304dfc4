// One gesture on the board, from a pointer or from Shift and the arrow keys. It makes one move.

import { EMPTY, sameBoard, withEntries } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { images } from "../kinds/symmetry.js";
import { state } from "../state.js";
import { revise } from "../store/actions.js";

export const PAN = "pan";

export const canEdit = () => !state.overlay?.frozen;

/** The board with a clue on each of these cells, and its image on theirs. */
export function withClue(board, cells, clue) {
  const { mirrored } = kindOf(board);
  const imaged = cells.flatMap((cell) => images(board, cell, state.symmetry));
  const mirrors = imaged.map(([cell, motion]) => [cell, mirrored(clue, board.clues[cell], motion)]);
  return withEntries(board, "clues", [...mirrors, ...cells.map((cell) => [cell, clue])]);
}

export class Stroke {
  #start = state.board;
  #sheet = state.sheet;
  #made = null;

  /** `other` asks for the tool's counterpart, as a right click does: a mark in play, the eraser in setting. */
  constructor(cell, { side = null, other = false } = {}) {
    Object.assign(this, { path: [cell], side, other });
  }

  get head() {
    return this.path.at(-1);
  }

  /** False once something else, such as an undo, has changed the board. */
  get live() {
    return state.sheet === this.#sheet && state.board === (this.#made ?? this.#start) && canEdit();
  }

  #outcome() {
    const { path, side, other } = this;
    const board = this.#start;
    const tool = state.tool === PAN ? null : state.tool;
    if (this.#sheet.mode === "play") {
      return kindOf(board).stroke(board, { path, side, marking: other !== (tool === "mark") });
    }
    return tool ? withClue(board, path, other || board.clues[path[0]] === tool ? EMPTY : tool) : board;
  }

  /** Show the stroke as far as it has come. */
  apply() {
    const board = this.live ? this.#outcome() : state.board;
    if (sameBoard(board, state.board)) return;
    const earlier = this.#made;
    this.#made = sameBoard(board, this.#start) ? null : board;
    revise((sheet) => {
      if (earlier) sheet.pop();
      if (this.#made) sheet.push(board);
    });
  }
}
