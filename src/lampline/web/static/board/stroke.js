// One gesture on the board, from a pointer or from Shift and the arrow keys. It makes one move.

import { BLOCK, EMPTY, bare, sameBoard, withEntries } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { images } from "../kinds/symmetry.js";
import { state } from "../state.js";
import { canEdit, revise } from "../store/actions.js";

/** What the setter can put on the open board. */
export function clueTools() {
  const tools = kindOf(state.board).clueTools(state.board);
  return state.sheet.genre === "simpleloop" ? tools.filter(({ value }) => value === BLOCK) : tools;
}

/** The board with a clue on each of these cells, and its image on theirs. A solution on show goes. */
export function withClue(board, cells, clue) {
  const { mirrored } = kindOf(board);
  const imaged = cells.flatMap((cell) => images(board, cell, state.symmetry));
  const mirrors = imaged.map(([cell, motion]) => [cell, mirrored(clue, board.clues[cell], motion)]);
  const edited = withEntries(board, "clues", [...mirrors, ...cells.map((cell) => [cell, clue])]);
  return edited.clues === board.clues ? board : bare(edited);
}

export class Stroke {
  #start = state.board;
  #sheet = state.sheet;
  #history = state.sheet.history;
  #made = null;

  /** `other` asks for the tool's counterpart, as a right click does: a mark in play, the eraser in setting. */
  constructor(cell, { side = null, middle = true, other = false } = {}) {
    Object.assign(this, { path: [cell], side, middle, other });
  }

  get head() {
    return this.path.at(-1);
  }

  /** False once something else, such as an undo, has changed the board. */
  get live() {
    return state.sheet === this.#sheet && state.board === (this.#made ?? this.#start) && canEdit();
  }

  #outcome() {
    const { path, side, middle, other } = this;
    const [board, { tool }] = [this.#start, state];
    if (this.#sheet.mode === "set")
      return withClue(board, path, other || board.clues[path[0]] === tool ? EMPTY : tool);
    return kindOf(board).stroke(board, { path, side, middle, marking: other || tool === "mark" });
  }

  #show(board) {
    if (sameBoard(board, state.board)) return;
    this.#made = sameBoard(board, this.#start) ? null : board;
    revise((sheet) => {
      Object.assign(sheet, this.#history);
      if (this.#made) sheet.push(board);
    });
  }

  /** Show the stroke as far as it has come. */
  apply() {
    if (this.live) this.#show(this.#outcome());
  }

  cancel() {
    if (this.live) this.#show(this.#start);
  }
}
