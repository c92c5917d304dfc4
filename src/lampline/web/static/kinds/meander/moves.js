// What a player's taps, drags and keys do in a meander.

import { EMPTY, beside, sideTowards } from "../grid.js";
import { CROSSED, JOINED, drafted, givenLink, linkAt, setLink, setTile, sidesWith } from "./links.js";
import { ALL_SIDES, DOUBLES, SINGLES, doubleWith } from "./tiles.js";

/** Remember which way the line turns in a cell, in case it comes through again. */
function noteTurn(draft, cell, arc) {
  const turn = draft.doubles && draft.clues[cell] === EMPTY && doubleWith(arc);
  if (turn && (sidesWith(draft, cell, JOINED) & arc) === arc) draft.marks[cell] = turn;
}

function drawLink(draft, cell, side, value) {
  const joins = value === JOINED && linkAt(draft, cell, side) !== JOINED;
  for (const end of joins ? [cell, beside(draft, cell, side)] : []) {
    noteTurn(draft, end, sidesWith(draft, end, JOINED));
  }
  setLink(draft, cell, side, value);
}

/** The path up to each cell, less every step that was taken back. */
function withoutReturns(path) {
  const kept = [];
  for (const cell of path) {
    if (cell === kept.at(-2)) kept.pop();
    else kept.push(cell);
  }
  return kept;
}

/** The first link that is the player's decides whether the drag draws or erases. */
function drag(draft, path, drawn) {
  const moves = path.slice(1).map((next, step) => [path[step], sideTowards(draft, path[step], next)]);
  const free = moves.filter(([cell, side]) => !givenLink(draft, cell, side));
  const erases = free.length > 0 && linkAt(draft, ...free[0]) === drawn;
  for (const [cell, side] of free) {
    if (!erases) drawLink(draft, cell, side, drawn);
    else if (linkAt(draft, cell, side) === drawn) setLink(draft, cell, side, EMPTY);
  }
  if (erases || drawn !== JOINED) return;
  moves.slice(1).forEach(([cell, side], step) => {
    noteTurn(draft, cell, side | sideTowards(draft, cell, path[step]));
  });
}

function tap(draft, cell, side, drawn) {
  const flips = draft.doubles && draft.clues[cell] === EMPTY && sidesWith(draft, cell, JOINED) === ALL_SIDES;
  if (flips && drawn === JOINED) draft.marks[cell] = DOUBLES.find((tile) => tile !== draft.marks[cell]);
  else if (side && !givenLink(draft, cell, side)) drag(draft, [cell, beside(draft, cell, side)], drawn);
}

/** `side` is the edge of the first cell that the pointer came down near, if any. */
export function stroke(board, { path, side, marking }) {
  const drawn = marking ? CROSSED : JOINED;
  return drafted(board, (draft) => {
    if (path.length === 1) tap(draft, path[0], side, drawn);
    else drag(draft, withoutReturns(path), drawn);
  });
}

export function put(board, cell, symbol) {
  const allowed = [EMPTY, ...SINGLES, ...(board.doubles ? DOUBLES : [])].includes(symbol);
  return allowed ? drafted(board, (draft) => setTile(draft, cell, symbol)) : board;
}
