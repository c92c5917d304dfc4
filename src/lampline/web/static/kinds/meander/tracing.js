// What a player can see on the board: where the line runs, and which rules are broken already.

import { cellName, listed, plural } from "../../words.js";
import { BLOCK, EMPTY, allCells, beside, placeOf, sideTowards } from "../grid.js";
import { CROSSED, JOINED, givenLink, reading, sidesWith } from "./links.js";
import { ARCS, arcNames, doubleWith, sideNames, sidesIn } from "./tiles.js";

/** Follow the line from one arc, and tick off what it passes. Gives its [cell, entry, exit]s if it closes. */
function follow(board, waiting, start) {
  const passes = [];
  let [cell, entry] = [start, sidesIn(waiting[start][0])[0]];
  for (let arc; (arc = waiting[cell]?.find((sides) => sides & entry));) {
    waiting[cell] = waiting[cell].filter((other) => other !== arc);
    passes.push([cell, entry, arc ^ entry]);
    const next = beside(board, cell, arc ^ entry);
    [cell, entry] = [next, next === null ? 0 : sideTowards(board, next, cell)];
  }
  return cell === start && entry === passes[0][1] ? passes : null;
}

function closedLoops(board, readings) {
  const waiting = readings.map((read) => read.arcs);
  const loops = [];
  for (const cell of allCells(board)) {
    while (waiting[cell].length) loops.push(follow(board, waiting, cell));
  }
  return loops.filter(Boolean);
}

/** The loops that close before they have been everywhere. */
function ringsAmong(loops, readings) {
  const arcs = readings.reduce((sum, read) => sum + (read.tile ? read.arcs.length : Infinity), 0);
  return loops.filter((loop) => loop.length < arcs);
}

function cellTrouble(board, cell) {
  const [joined, crossed] = [JOINED, CROSSED].map((value) => sidesIn(sidesWith(board, cell, value)).length);
  if (joined > 2 && (crossed > 0 || !board.doubles)) return "The line branches on";
  return crossed > 2 ? "The line has no way through" : null;
}

function faults(board, readings, rings) {
  const name = (cell) => cellName(placeOf(board, cell));
  const local = allCells(board).flatMap((cell) => {
    const trouble = board.clues[cell] === EMPTY && cellTrouble(board, cell);
    return trouble ? { cells: [cell], text: `${trouble} ${name(cell)}.` } : [];
  });
  // Two links that the player did not draw as a turn may yet belong to different arcs of a double.
  const meant = ([cell, entry, exit]) =>
    readings[cell].settled || [undefined, board.marks[cell]].includes(doubleWith(entry | exit));
  const early = rings.filter((ring) => ring.every(meant));
  // Of several loops, the longest is the likeliest to be what the player is after.
  const blamed = early
    .sort((one, other) => one.length - other.length)
    .slice(0, Math.max(1, early.length - 1));
  const tooShort = (loop) => ({
    cells: loop.map(([cell]) => cell),
    text: `The loop through ${name(loop[0][0])} closes before it has been everywhere.`,
  });
  return [...local, ...blamed.map(tooShort)];
}

/** Given tiles alone never show a closed ring: a cell that they enter twice may yet become a double. */
function withRingsOpened(board, readings, rings) {
  const shown = [...readings];
  const isGiven = ([cell, entry, exit]) => givenLink(board, cell, entry) && givenLink(board, cell, exit);
  for (const [cell, entry, exit] of rings.filter((ring) => ring.every(isGiven)).flat()) {
    if (readings[cell].settled || board.marks[cell] !== EMPTY) continue;
    shown[cell] = { arcs: [], loose: entry | exit, tile: null, settled: false };
  }
  return shown;
}

function describe(board, cell, { arcs, loose }) {
  const clue = board.clues[cell];
  if (clue !== EMPTY) return clue === BLOCK ? "hole" : `given tile ${clue}, ${arcNames(ARCS[clue])}`;
  const closed = sidesWith(board, cell, CROSSED);
  const parts = [
    arcs.length ? `line ${arcNames(arcs)}` : loose ? "" : "empty",
    loose && `line from ${listed(sideNames(loose))}`,
    closed && `closed ${listed(sideNames(closed))}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function inspect(board) {
  const joined = allCells(board).map((cell) => reading(board, cell));
  const loops = closedLoops(board, joined);
  const rings = ringsAmong(loops, joined);
  const readings = withRingsOpened(board, joined, rings);
  const open = readings.filter((read) => !read.tile).length;
  return {
    readings,
    loops,
    faults: faults(board, joined, rings),
    filled: open === 0,
    progress: open ? `${plural(open, "cell")} to go` : "Every cell has a tile",
    describe: (cell) => describe(board, cell, readings[cell]),
  };
}
