// Meander boards to and from the server's records.

import { cellName } from "../../words.js";
import { BLOCK, EAST, EMPTY, SIDES, SOUTH, allCells, bare, beside, cellAt } from "../grid.js";
import { hasMarks, placeOf, rowsOf, sideTowards, withEntries } from "../grid.js";
import { CROSSED, JOINED, drafted, givenLink, linkAt, setLink, setTile } from "./links.js";
import { DOUBLES, sideNames, sidesIn, singleWith } from "./tiles.js";
import { readingsOf } from "./tracing.js";

const symbolOf = (tile) => (tile < 0 ? BLOCK : tile === 0 ? EMPTY : String(tile));
const tileOf = (symbol) => (symbol === BLOCK ? -1 : Number(symbol) || 0);

export function blank(width, height) {
  const cells = EMPTY.repeat(width * height);
  return { kind: "meander", width, height, doubles: true, clues: cells, marks: cells, links: cells + cells };
}

export function fromRecord({ grid, doubles = true, marks }) {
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

/** The puzzle with the tiles that are settled. */
export function toMarkedRecord(board) {
  const mark = ({ tile }, cell) => (board.clues[cell] === EMPTY ? tileOf(tile) : 0);
  return { ...toRecord(board), marks: rowsOf(board, readingsOf(board).map(mark)) };
}

/** The body of a question about the player's position: its tiles, its links, and the turns that are no tile yet. */
export function position(board) {
  const link = (cell, side) => {
    const [other, value] = [beside(board, cell, side), linkAt(board, cell, side)];
    if (givenLink(board, cell, side) || value === EMPTY) return [];
    return [[placeOf(board, cell), placeOf(board, other), value === JOINED]];
  };
  const links = allCells(board).flatMap((cell) => [...link(cell, EAST), ...link(cell, SOUTH)]);
  const turns = readingsOf(board).flatMap(({ arcs, tile }, cell) =>
    tile ? [] : arcs.map((arc) => [...placeOf(board, cell), tileOf(singleWith(arc))]),
  );
  return { puzzle: toMarkedRecord(board), links, turns };
}

/** The same for a picture, which needs the links that given tiles make as well. */
export function pictured(board) {
  const { puzzle, links, turns } = position(board);
  const given = readingsOf(board).flatMap(({ loose }, cell) =>
    SIDES.filter((side) => loose & side && givenLink(board, cell, side)).map((side) => {
      const ends = [cell, beside(board, cell, side)].sort((one, other) => one - other);
      return [...ends.map((end) => placeOf(board, end)), true];
    }),
  );
  if (!hasMarks(board)) return { puzzle: toRecord(board) };
  return readingsOf(board).every(({ tile }) => tile)
    ? { puzzle }
    : { puzzle, links: [...links, ...given], turns };
}

function setLinkBetween(draft, [one, other], value) {
  const ends = [cellAt(draft, one), cellAt(draft, other)];
  setLink(draft, ends[0], sideTowards(draft, ...ends), value);
}

export function withStep(board, step) {
  return drafted(board, (draft) => {
    for (const link of step.links ?? []) setLinkBetween(draft, link, link[2] ? JOINED : CROSSED);
    for (const edit of step.sets) setTile(draft, cellAt(board, edit), symbolOf(edit[2]));
  });
}

export const withFix = (board, fix) =>
  withEntries(
    board,
    "clues",
    fix.map((edit) => [cellAt(board, edit), symbolOf(edit[2])]),
  );

/** Takes away as little as may do: the wrong links, else the way that a cell's ends are joined, else its line. */
export function withoutMistakes(board, { mistakes, wrong_links: links = [] }) {
  const cells = mistakes.map((place) => cellAt(board, place));
  const joined = cells.filter((cell) => board.marks[cell] !== EMPTY);
  return drafted(board, (draft) => {
    if (links.length) for (const link of links) setLinkBetween(draft, link, EMPTY);
    else if (joined.length) for (const cell of joined) draft.marks[cell] = EMPTY;
    else for (const cell of cells) setTile(draft, cell, EMPTY);
  });
}

/** All that the player has put on a cell, as a value to compare. */
export const marksOn = (board, cell) =>
  board.marks[cell] + SIDES.map((side) => linkAt(board, cell, side)).join("");

/** Each link, and each end of each turn. */
export function claims(board) {
  const links = position(board).links.map(([one, other, joined]) => ({
    about: String([one, other]),
    says: joined ? JOINED : CROSSED,
    places: [one, other],
    words: `${cellName(one)} and ${cellName(other)} are ${joined ? "joined" : "not joined"}`,
  }));
  const turns = readingsOf(board).flatMap(({ arcs }, cell) => {
    const place = placeOf(board, cell);
    const ends = (arc) => {
      const words = `the line in ${cellName(place)} goes from ${sideNames(arc).join(" to ")}`;
      const turn = { says: String(arc), places: [place], words, isTurn: true };
      return sidesIn(arc).map((side) => ({ about: `${cell} ${side}`, ...turn }));
    };
    return board.clues[cell] === EMPTY ? arcs.flatMap(ends) : [];
  });
  return [...links, ...turns];
}

export const countPieces = (board) =>
  [...board.marks, ...board.clues].filter((tile) => DOUBLES.includes(tile)).length;
