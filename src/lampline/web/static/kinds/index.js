// The two kinds, as the rest of the page sees them. Each folder's index.js offers the same names.

import * as lightup from "./lightup/index.js";
import * as meander from "./meander/index.js";

export const KINDS = { lightup, meander };

export const kindOf = (board) => KINDS[board.kind];

/**
 * The puzzles as a player knows them. A Simple Loop is a meander without doubles whose clues are holes.
 * @type {Record<string, { title: string, kind: string, usualSize: number, doubles: boolean }>}
 */
export const GENRES = {
  lightup: { title: "Light Up", kind: "lightup", usualSize: 10, doubles: true },
  meander: { title: "Meander", kind: "meander", usualSize: 6, doubles: true },
  simpleloop: { title: "Simple Loop", kind: "meander", usualSize: 8, doubles: false },
};

export const genreOf = (board) =>
  board.kind === "meander" && !board.doubles && !/\d/.test(board.clues) ? "simpleloop" : board.kind;

/** The body of a question about the puzzle alone. */
export const about = (board, options = {}) => ({ puzzle: kindOf(board).toRecord(board), ...options });
