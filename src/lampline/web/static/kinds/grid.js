// A board is an immutable value, whose layers are strings with a character for each cell in reading order:
//
//   { kind: "lightup", width: 3, height: 1, doubles: true, clues: ".1.", marks: "*.+", links: "" }
//
// A cell is its index in a layer. The server's cells are places: [row, column].

/**
 * @typedef {{ kind: "lightup" | "meander", width: number, height: number, doubles: boolean, clues: string,
 *   marks: string, links: string }} Board
 * @typedef {[number, number]} Place
 *
 * One thing that a player's marks assert. Two claims `about` the same thing agree if each `says` the same.
 * @typedef {{ about: string, says: string, places: Place[], words: string, isTurn?: boolean }} Claim
 */

export const EMPTY = ".";
export const BLOCK = "#";

/** The page draws every cell, which a browser cannot do briskly for many more than this. */
export const MOST_CELLS = 40_000;

export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 4;
export const WEST = 8;
export const SIDES = [NORTH, EAST, SOUTH, WEST];
export const STEPS = { [NORTH]: [-1, 0], [EAST]: [0, 1], [SOUTH]: [1, 0], [WEST]: [0, -1] };

/** @type {(board: { width: number }, cell: number) => Place} */
export const placeOf = (board, cell) => [Math.floor(cell / board.width), cell % board.width];

export const cellAt = (board, [row, column]) => row * board.width + column;

export const allCells = (board) => Array.from({ length: board.clues.length }, (_, cell) => cell);

/** The cell on that side, or null past the rim. */
export function beside(board, cell, side) {
  const row = Math.floor(cell / board.width) + STEPS[side][0];
  const column = (cell % board.width) + STEPS[side][1];
  const inside = row >= 0 && row < board.height && column >= 0 && column < board.width;
  return inside ? row * board.width + column : null;
}

export const neighbours = (board, cell) =>
  SIDES.map((side) => beside(board, cell, side)).filter((other) => other !== null);

export const sideTowards = (board, cell, other) => SIDES.find((side) => beside(board, cell, side) === other);

export const rowsOf = (board, cells) =>
  Array.from({ length: board.height }, (_, row) => cells.slice(row * board.width, (row + 1) * board.width));

/** The board with some `[index, character]` entries of one layer replaced. */
export function withEntries(board, layer, entries) {
  const characters = [...board[layer]];
  for (const [index, character] of entries) characters[index] = character;
  return { ...board, [layer]: characters.join("") };
}

export const sameBoard = (one, other) => Object.keys(one).every((field) => one[field] === other[field]);

export function bare(board) {
  const wiped = (layer) => EMPTY.repeat(layer.length);
  return { ...board, marks: wiped(board.marks), links: wiped(board.links) };
}

export const hasMarks = (board) => /[^.]/.test(board.marks + board.links);

export const samePuzzle = (one, other) =>
  ["kind", "width", "doubles", "clues"].every((field) => one[field] === other[field]);

/** A blank board of another size, with as many of this board's clues as fit. */
export function carriedOver(board, blank) {
  const rows = rowsOf(board, board.clues);
  const fitted = (_, row) => (rows[row] ?? "").slice(0, blank.width).padEnd(blank.width, EMPTY);
  return { ...blank, doubles: board.doubles, clues: rowsOf(blank, blank.clues).map(fitted).join("") };
}
