// Meander boards to and from the server's records.

import { BLOCK, EAST, EMPTY, SIDES, SOUTH, allCells, bare, beside, cellAt } from "../grid.js";
import { placeOf, rowsOf, sideTowards, withEntries } from "../grid.js";
import { CROSSED, JOINED, drafted, givenLink, linkAt, reading, setLink, setTile } from "./links.js";
import { DOUBLES } from "./tiles.js";

const symbolOf = (tile) => (tile < 0 ? BLOCK : tile === 0 ? EMPTY : String(tile));
const tileOf = (symbol) => (symbol === BLOCK ? -1 : Number(symbol) || 0);

export function blank(width, height) {
  const cells = EMPTY.repeat(width * height);
  return { kind: "meander", width, height, doubles: true, clues: cells, marks: cells, links: cells + cells };
}

export function fromRecord({ grid, doubles, marks }) {
  const board = { ...blank(grid[0].length, grid.length), doubles, clues: grid.flat().map(symbolOf).join("") };
  return marks ? withGrid(board, marks) : board;
}

/** The board with the tiles of a solution, or of what all solutions share. */
export function withGrid(board, grid) {
  return drafted(bare(board), (draft) => {
    grid.flat().forEach((tile, cell) => tile > 0 && setTile(draft, cell, symbolOf(tile)));
  });
}

export const toRecord = (board) => ({
  kind: board.kind,
  grid: rowsOf(board, [...board.clues].map(tileOf)),
  doubles: board.doubles,
});

export function toMarkedRecord(board, counts = () => true) {
  const mark = (cell) => {
    const read = reading(board, cell);
    const allowed = board.doubles || !DOUBLES.includes(read.tile);
    return board.clues[cell] === EMPTY && allowed && counts(read) ? tileOf(read.tile) : 0;
  };
  return { ...toRecord(board), marks: rowsOf(board, allCells(board).map(mark)) };
}

/** The body of a question about the player's position. A line that may yet become a double is no tile. */
export function position(board) {
  const link = (cell, side) => {
    const [other, value] = [beside(board, cell, side), linkAt(board, cell, side)];
    if (givenLink(board, cell, side) || value === EMPTY) return [];
    return [[placeOf(board, cell), placeOf(board, other), value === JOINED]];
  };
  const links = allCells(board).flatMap((cell) => [...link(cell, EAST), ...link(cell, SOUTH)]);
  return { puzzle: toMarkedRecord(board, (read) => read.settled), links };
}

export function withStep(board, step) {
  return drafted(board, (draft) => {
    for (const [one, other, joined] of step.links ?? []) {
      const ends = [cellAt(board, one), cellAt(board, other)];
      // A step that joins two cells says nothing of the way the line turns in them.
      for (const end of ends) if (joined && !reading(draft, end).settled) draft.marks[end] = EMPTY;
      setLink(draft, ends[0], sideTowards(board, ...ends), joined ? JOINED : CROSSED);
    }
    for (const edit of step.sets) setTile(draft, cellAt(board, edit), symbolOf(edit[2]));
  });
}

export const withFix = (board, fix) =>
  withEntries(
    board,
    "clues",
    fix.map((edit) => [cellAt(board, edit), symbolOf(edit[2])]),
  );

/** All that the player has put on a cell, as a value to compare. */
export const marksOn = (board, cell) =>
  board.marks[cell] + SIDES.map((side) => linkAt(board, cell, side)).join("");

export const countPieces = (grid) => grid.flat().filter((tile) => DOUBLES.includes(symbolOf(tile))).length;
