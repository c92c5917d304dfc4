// What a player's taps, drags and keys do in Light Up.

import { EMPTY, withEntries } from "../grid.js";
import { BULB, NO_BULB } from "./board.js";

function withMark(board, cells, mark) {
  const whites = cells.filter((cell) => board.clues[cell] === EMPTY);
  return withEntries(
    board,
    "marks",
    whites.map((cell) => [cell, mark]),
  );
}

/** A tap puts down or takes away one thing. A drag marks or unmarks cells, and spares their bulbs. */
export function stroke(board, { path, marking }) {
  const tapped = path.length === 1;
  const mark = tapped && !marking ? BULB : NO_BULB;
  const cells = tapped ? path : path.filter((cell) => board.marks[cell] !== BULB);
  return withMark(board, cells, board.marks[path[0]] === mark ? EMPTY : mark);
}

export const put = (board, cell, symbol) =>
  [BULB, NO_BULB, EMPTY].includes(symbol) ? withMark(board, [cell], symbol) : board;
