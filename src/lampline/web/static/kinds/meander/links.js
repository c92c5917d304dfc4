// A player draws links between cells, and tiles follow from them.
//
// `links` has two characters a cell, for its east and its south side. `marks` holds a single tile where the
// player has settled on one. A 7 or 8 there says which way the line turns, and is a tile only once all four
// links are drawn.

import { BLOCK, EMPTY, NORTH, SIDES, SOUTH, WEST, beside } from "../grid.js";
import { ALL_SIDES, ARCS, DOUBLES, SINGLES, sidesIn, sidesOf, singleWith } from "./tiles.js";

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

/**
 * A cell as drawn: its whole `arcs`, the `loose` sides where a line only enters, the `tile` that it shows if
 * any, and whether that tile is `settled`, so that no further link could make another of it.
 */
export function reading(board, cell) {
  const [clue, mark] = [board.clues[cell], board.marks[cell]];
  if (clue !== EMPTY) return { arcs: ARCS[clue] ?? [], loose: 0, tile: clue, settled: true };
  const joined = sidesWith(board, cell, JOINED);
  const single = singleWith(joined);
  if (single) {
    const settled = !board.doubles || SINGLES.includes(mark) || sidesWith(board, cell, CROSSED) !== 0;
    return { arcs: [joined], loose: 0, tile: single, settled };
  }
  const arcs = DOUBLES.includes(mark) ? ARCS[mark].filter((arc) => (arc & joined) === arc) : [];
  const loose = arcs.reduce((sides, arc) => sides & ~arc, joined);
  return { arcs, loose, tile: arcs.length === 2 ? mark : null, settled: arcs.length === 2 };
}

/** Edit a board through a draft, whose layers are arrays. */
export function drafted(board, edit) {
  const draft = { ...board, marks: [...board.marks], links: [...board.links] };
  edit(draft);
  return { ...board, marks: draft.marks.join(""), links: draft.links.join("") };
}

/** Change a link of a draft, and drop the marks on either side that no longer fit. */
export function setLink(draft, cell, side, value) {
  if (givenLink(draft, cell, side) || linkAt(draft, cell, side) === value) return;
  const lineChanges = value === JOINED || linkAt(draft, cell, side) === JOINED;
  draft.links[linkIndex(draft, cell, side)] = value;
  for (const end of lineChanges ? [cell, beside(draft, cell, side)] : []) {
    const turns = DOUBLES.includes(draft.marks[end]) && sidesIn(sidesWith(draft, end, JOINED)).length > 1;
    if (!turns) draft.marks[end] = EMPTY;
  }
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
