// Light Up boards to and from the server's records.

import { cellName } from "../../words.js";
import { EMPTY, allCells, cellAt, placeOf, rowsOf, withEntries } from "../grid.js";

export const BULB = "*";
export const NO_BULB = "+";

export function blank(width, height) {
  const cells = EMPTY.repeat(width * height);
  return { kind: "lightup", width, height, doubles: true, clues: cells, marks: cells, links: "" };
}

export function fromRecord({ grid }) {
  const clues = grid.join("").replace(/[*+]/g, EMPTY);
  return withGrid({ ...blank(grid[0].length, grid.length), clues }, grid);
}

/** The board with the marks of a solution, or of what all solutions share. */
export const withGrid = (board, grid) => ({ ...board, marks: grid.join("").replace(/[^*+]/g, EMPTY) });

export const toRecord = (board) => ({ kind: board.kind, grid: rowsOf(board, board.clues) });

export function toMarkedRecord(board) {
  const symbol = (cell) => (board.clues[cell] === EMPTY ? board.marks[cell] : board.clues[cell]);
  return { kind: board.kind, grid: rowsOf(board, allCells(board).map(symbol).join("")) };
}

/** The body of a question about the player's position. */
export const position = (board) => ({ puzzle: toMarkedRecord(board) });

export const pictured = position;

const entries = (board, edits) => edits.map((edit) => [cellAt(board, edit), edit[2]]);

export const withStep = (board, step) => withEntries(board, "marks", entries(board, step.sets));

export const withFix = (board, fix) => withEntries(board, "clues", entries(board, fix));

export const withoutMistakes = (board, { mistakes }) =>
  withEntries(
    board,
    "marks",
    mistakes.map((place) => [cellAt(board, place), EMPTY]),
  );

/** All that the player has put on a cell, as a value to compare. */
export const marksOn = (board, cell) => board.marks[cell];

export function claims(board) {
  return allCells(board).flatMap((cell) => {
    const [says, place] = [board.marks[cell], placeOf(board, cell)];
    const words = `${cellName(place)} ${says === BULB ? "holds a bulb" : "has no bulb"}`;
    return says === EMPTY ? [] : { about: String(cell), says, places: [place], words };
  });
}

export const countPieces = (board) => board.marks.split(BULB).length - 1;
