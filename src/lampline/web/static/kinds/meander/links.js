// A position is what the player has committed to, and no more.
//
// `links` has two characters a cell, for its east and its south side: joined, crossed out or open. Two joined
// sides alone do not say how the line runs in a cell, since they may belong to different turns of a double.
// `marks` says so: 1 to 6 is a single tile, and 7 or 8 holds those of that double's turns whose links are
// joined. One such turn may stay single or become the double.

import { BLOCK, EMPTY, NORTH, SIDES, SOUTH, WEST, beside } from "../grid.js";
import { ALL_SIDES, ARCS, DOUBLES, SINGLES, doubleWith, sidesOf } from "./tiles.js";

export const JOINED = "-";
export const CROSSED = "x";

const opposite = (side) => ((side << 2) | (side >> 2)) & ALL_SIDES;

export function linkIndex(board, cell, side) {
  const owner = side & (NORTH | WEST) ? beside(board, cell, side) : cell;
  return 2 * owner + (side & (NORTH | SOUTH) ? 1 : 0);
}

/** What the rim, a hole or a given tile makes of a link, or null where it is the player's to draw. */
export function givenLink(board, cell, side) {
  const [here, there] = [board.clues[cell], board.clues[beside(board, cell, side)] ?? BLOCK];
  if (here === BLOCK || there === BLOCK) return CROSSED;
  if (here !== EMPTY) return sidesOf(here) & side ? JOINED : CROSSED;
  if (there !== EMPTY) return sidesOf(there) & opposite(side) ? JOINED : CROSSED;
  return null;
}

export const linkAt = (board, cell, side) =>
  givenLink(board, cell, side) ?? board.links[linkIndex(board, cell, side)];

export const sidesWith = (board, cell, value) =>
  SIDES.reduce((sides, side) => (linkAt(board, cell, side) === value ? sides | side : sides), 0);

/** The turns that a mark holds, given the cell's joined sides. */
export const turnsOf = (mark, joined) =>
  DOUBLES.includes(mark) ? ARCS[mark].filter((arc) => (arc & joined) === arc) : [];

/** Edit a board through a draft, whose layers are arrays. */
export function drafted(board, edit) {
  const draft = { ...board, marks: [...board.marks], links: [...board.links] };
  edit(draft);
  return { ...board, marks: draft.marks.join(""), links: draft.links.join("") };
}

/** A mark lasts while it holds a piece of the line. A single turn that gains a link is half of a double. */
function markAfter(draft, cell, before) {
  const [mark, joined] = [draft.marks[cell], sidesWith(draft, cell, JOINED)];
  if (joined === before) return mark;
  const double = SINGLES.includes(mark) && draft.doubles ? doubleWith(sidesOf(mark)) : mark;
  return turnsOf(double, before & joined).length ? double : EMPTY;
}

export function setLink(draft, cell, side, value) {
  if (givenLink(draft, cell, side)) return;
  const ends = [cell, beside(draft, cell, side)].map((end) => [end, sidesWith(draft, end, JOINED)]);
  draft.links[linkIndex(draft, cell, side)] = value;
  for (const [end, before] of ends) draft.marks[end] = markAfter(draft, end, before);
}

/** Lay a tile on a cell of a draft, or with EMPTY clear it. A clue beside it may hold a link as it is. */
export function setTile(draft, cell, tile) {
  if (draft.clues[cell] !== EMPTY) return;
  for (const side of SIDES) {
    if (sidesOf(tile) & side) setLink(draft, cell, side, JOINED);
    else if (tile === EMPTY || linkAt(draft, cell, side) === JOINED) setLink(draft, cell, side, EMPTY);
  }
  draft.marks[cell] = sidesWith(draft, cell, JOINED) === sidesOf(tile) ? tile : EMPTY;
}
