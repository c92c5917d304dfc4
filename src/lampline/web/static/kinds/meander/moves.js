// What a player's taps, drags and keys do in a meander.
//
// A drag draws the links that it crosses, and the way the line goes in each cell that it passes through.
// It says nothing of the cells where it starts and ends.

import { EMPTY, beside, sideTowards } from "../grid.js";
import { CROSSED, JOINED, drafted, givenLink, linkAt, setLink, setTile, sidesWith } from "./links.js";
import { ALL_SIDES, DOUBLES, SINGLES, doubleWith, sidesIn, singleWith } from "./tiles.js";
import { readingsOf } from "./tracing.js";

/** The path up to each cell, less every step that was taken back. */
function withoutReturns(path) {
  const kept = [];
  for (const cell of path) {
    if (cell === kept.at(-2)) kept.pop();
    else kept.push(cell);
  }
  return kept;
}

/** What a path crosses, in order: { cell, side } for a link, and { cell, arc } for the way through a cell. */
function piecesOf(board, path, drawn) {
  const pieces = path.slice(0, -1).flatMap((cell, step) => {
    const side = sideTowards(board, cell, path[step + 1]);
    const arc = step > 0 && side | sideTowards(board, cell, path[step - 1]);
    return [
      arc && drawn === JOINED && board.doubles && board.clues[cell] === EMPTY && { cell, arc },
      !givenLink(board, cell, side) && { cell, side },
    ];
  });
  return pieces.filter(Boolean);
}

function drawArc(draft, { cell, arc }) {
  const joined = sidesWith(draft, cell, JOINED);
  if ((joined & arc) !== arc || draft.marks[cell] === singleWith(arc)) return;
  draft.marks[cell] = doubleWith(arc) ?? (joined === arc ? singleWith(arc) : draft.marks[cell]);
}

function draw(draft, pieces, drawn) {
  for (const { cell, side } of pieces) if (side) setLink(draft, cell, side, drawn);
  for (const piece of pieces) if (piece.arc) drawArc(draft, piece);
}

function erase(draft, pieces, drawn) {
  for (const { cell, side, arc } of pieces) {
    if (side && linkAt(draft, cell, side) === drawn) setLink(draft, cell, side, EMPTY);
    if (arc === sidesWith(draft, cell, JOINED)) draft.marks[cell] = EMPTY;
  }
}

/** A drag erases if it adds nothing in its first two links. So it can start one cell back, to go on. */
function drag(board, path, drawn) {
  const pieces = piecesOf(board, path, drawn);
  const isThere = ({ cell, side, arc }) =>
    side ? linkAt(board, cell, side) === drawn : readingsOf(board)[cell].arcs.includes(arc);
  const second = pieces.filter((piece) => piece.side)[1];
  const erases = (second ? pieces.slice(0, pieces.indexOf(second) + 1) : pieces).every(isThere);
  return drafted(board, (draft) => (erases ? erase : draw)(draft, pieces, drawn));
}

/** The ways to join the links of a cell, in the order in which taps go through them. */
function joinings(joined) {
  if (joined === ALL_SIDES) return DOUBLES;
  if (sidesIn(joined).length === 3) return [...DOUBLES, EMPTY];
  return singleWith(joined) ? [doubleWith(joined) ?? singleWith(joined), EMPTY] : [];
}

/** The board with the line in a cell joined another way, or null if there is none. */
function rejoined(board, cell) {
  const ways = board.doubles && board.clues[cell] === EMPTY ? joinings(sidesWith(board, cell, JOINED)) : [];
  if (ways.length === 0) return null;
  const way = ways[(ways.indexOf(board.marks[cell]) + 1) % ways.length];
  const next = drafted(board, (draft) => (draft.marks[cell] = way));
  return String(readingsOf(next)[cell].arcs) === String(readingsOf(board)[cell].arcs) ? null : next;
}

/** A tap came down near a `side` of its cell, in its `middle`, or where the two overlap. */
export function stroke(board, { path, side, middle, marking }) {
  const drawn = marking ? CROSSED : JOINED;
  if (path.length > 1) return drag(board, withoutReturns(path), drawn);
  const [cell] = path;
  const joined = middle && !marking && rejoined(board, cell);
  if (joined) return joined;
  return side && !givenLink(board, cell, side)
    ? drag(board, [cell, beside(board, cell, side)], drawn)
    : board;
}

export function put(board, cell, symbol) {
  const allowed = [EMPTY, ...SINGLES, ...(board.doubles ? DOUBLES : [])].includes(symbol);
  return allowed ? drafted(board, (draft) => setTile(draft, cell, symbol)) : board;
}
