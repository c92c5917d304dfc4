// The two kinds, as the rest of the page sees them. Each folder's index.js offers the same names.

import * as lightup from "./lightup/index.js";
import * as meander from "./meander/index.js";

export const KINDS = { lightup, meander };

export const kindOf = (board) => KINDS[board.kind];

/** The body of a question about the puzzle alone. */
export const about = (board, options = {}) => ({ puzzle: kindOf(board).toRecord(board), ...options });
