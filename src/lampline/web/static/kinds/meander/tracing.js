// What a position means: where the line runs, and which rules are broken already.
//
// The picture, the rule checks, the questions to the library and all that is shared come from these readings.

import { cellName, cellNames, listed, plural } from "../../words.js";
import { BLOCK, EMPTY, allCells, beside, placeOf, sideTowards } from "../grid.js";
import { CROSSED, JOINED, sidesWith, turnsOf } from "./links.js";
import { ALL_SIDES, ARCS, SINGLES, arcNames, sideNames, sidesIn, singleWith } from "./tiles.js";

/** Follow the line from one arc, and tick off what it passes. Gives its [cell, entry, exit]s if it closes. */
function follow(board, waiting, start) {
  const passes = [];
  let [cell, entry] = [start, sidesIn(waiting[start][0])[0]];
  for (let arc; (arc = waiting[cell]?.find((sides) => sides & entry)); ) {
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

/** The length of a loop that has been everywhere. */
const wholeLength = (readings) =>
  readings.reduce((sum, read) => sum + (read.tile ? read.arcs.length : Infinity), 0);

/** The cells with two links that cannot become doubles. Each closes its other sides to its neighbours. */
function singleCells(board, joined, closed) {
  const hasPair = (cell) => board.clues[cell] === EMPTY && singleWith(joined[cell]);
  const isClosed = (cell) => !board.doubles || SINGLES.includes(board.marks[cell]) || closed[cell];
  const singles = new Set(allCells(board).filter((cell) => hasPair(cell) && isClosed(cell)));
  for (const cell of singles) {
    const beyond = sidesIn(ALL_SIDES ^ joined[cell]).map((side) => beside(board, cell, side));
    for (const other of beyond.filter(hasPair)) singles.add(other);
  }
  return singles;
}

function reading(board, cell, joined, isSingle) {
  const [clue, mark] = [board.clues[cell], board.marks[cell]];
  if (clue !== EMPTY) return { arcs: ARCS[clue] ?? [], loose: 0, tile: clue };
  if (isSingle && singleWith(joined)) return { arcs: [joined], loose: 0, tile: singleWith(joined) };
  const arcs = turnsOf(mark, joined);
  return {
    arcs,
    loose: arcs.reduce((sides, arc) => sides & ~arc, joined),
    tile: arcs.length === 2 ? mark : null,
  };
}

function read(board) {
  const [joined, closed] = [JOINED, CROSSED].map((value) =>
    allCells(board).map((cell) => sidesWith(board, cell, value)),
  );
  const readAll = (isSingle) =>
    joined.map((sides, cell) =>
      Object.assign(reading(board, cell, sides, isSingle(cell)), { joined: sides, closed: closed[cell] }),
    );
  // Links that make a solution as they stand need no joining by hand.
  const asTheyStand = readAll(() => true);
  const length = wholeLength(asTheyStand);
  if (length < Infinity && closedLoops(board, asTheyStand)[0]?.length === length) return asTheyStand;
  const singles = singleCells(board, joined, closed);
  return readAll((cell) => singles.has(cell));
}

const known = new WeakMap();

/**
 * For each cell: its `joined` and `closed` sides, the `arcs` that the line surely takes, the `loose` sides where
 * it only enters, and its `tile` once nothing can be added. An arc without a tile may yet be half of a double.
 */
export function readingsOf(board) {
  if (!known.has(board)) known.set(board, read(board));
  return known.get(board);
}

function cellTrouble(board, read) {
  const [joined, crossed] = [read.joined, read.closed].map((sides) => sidesIn(sides).length);
  if (joined > 2 && (crossed > 0 || !board.doubles)) return "The line branches on";
  return crossed > 2 ? "The line has no way through" : null;
}

function faults(board, readings, loops) {
  const name = (cell) => cellName(placeOf(board, cell));
  const local = allCells(board).flatMap((cell) => {
    const trouble = board.clues[cell] === EMPTY && cellTrouble(board, readings[cell]);
    return trouble ? { cells: [cell], text: `${trouble} ${name(cell)}.` } : [];
  });
  const length = wholeLength(readings);
  const early = loops.filter((loop) => loop.length < length).sort((one, other) => one.length - other.length);
  // Of several loops, the longest is the likeliest to be what the player is after.
  const blamed = early.slice(0, Math.max(1, early.length - 1));
  const tooShort = (loop) => ({
    cells: [loop[0][0]],
    loop,
    text: `The loop through ${name(loop[0][0])} closes before it has been everywhere.`,
  });
  return [...local, ...blamed.map(tooShort)];
}

function describe(board, cell, { arcs, loose, closed }) {
  const clue = board.clues[cell];
  if (clue !== EMPTY) return clue === BLOCK ? "hole" : `given tile ${clue}, ${arcNames(ARCS[clue])}`;
  const parts = [
    arcs.length ? `line ${arcNames(arcs)}` : loose ? "" : "empty",
    loose && `line from ${listed(sideNames(loose))}`,
    closed && `closed ${listed(sideNames(closed))}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** What to do where all the links are there, but not the way that the line takes between them. */
function advice(board, readings, open) {
  const names = (cells) => cellNames(cells.map((cell) => placeOf(board, cell)));
  const doubles = open.filter((cell) => readings[cell].loose === ALL_SIDES);
  if (doubles.length && board.doubles) {
    return `The line passes ${names(doubles)} twice. Tap the ? to choose its turns, and again to flip them.`;
  }
  if (open.length === 0 || !open.every((cell) => singleWith(readings[cell].loose))) return null;
  return `The ends on ${names(open)} are not joined. Tap to join them, unless the line must pass there twice.`;
}

export function inspect(board) {
  const readings = readingsOf(board);
  const loops = closedLoops(board, readings);
  const open = allCells(board).filter((cell) => !readings[cell].tile);
  const toGo = open.filter((cell) => readings[cell].loose || !readings[cell].arcs.length);
  return {
    readings,
    loops,
    faults: faults(board, readings, loops),
    filled: open.length === 0,
    solved: open.length === 0 && loops.length === 1 && loops[0].length === wholeLength(readings),
    progress: toGo.length ? `${plural(toGo.length, "cell")} to go` : "Every cell has a tile",
    advice: advice(board, readings, toGo),
    describe: (cell) => describe(board, cell, readings[cell]),
  };
}
