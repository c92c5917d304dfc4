// What a player can see on the board: where light falls, and which rules are broken already.

import { cellName, plural } from "../../words.js";
import { BLOCK, EAST, EMPTY, SIDES, SOUTH, allCells, beside, neighbours, placeOf } from "../grid.js";
import { BULB, NO_BULB } from "./board.js";

/** The white cells that light from `cell` crosses on one side. */
export function beam(board, cell, side) {
  const cells = [];
  for (let next = beside(board, cell, side); board.clues[next] === EMPTY; next = beside(board, next, side)) {
    cells.push(next);
  }
  return cells;
}

function meetings(board, bulbs) {
  const name = (cell) => cellName(placeOf(board, cell));
  const meeting = (bulb, side) => {
    const other = beam(board, bulb, side).find((cell) => board.marks[cell] === BULB);
    if (other === undefined) return [];
    return { cells: [bulb, other], text: `The bulbs on ${name(bulb)} and ${name(other)} light each other.` };
  };
  return bulbs.flatMap((bulb) => [EAST, SOUTH].flatMap((side) => meeting(bulb, side)));
}

function tally(board, cell, lit) {
  const whites = neighbours(board, cell).filter((other) => board.clues[other] === EMPTY);
  const bulbs = whites.filter((other) => board.marks[other] === BULB).length;
  const room = whites.filter((other) => board.marks[other] === EMPTY && !lit.has(other)).length;
  return { cell, missing: Number(board.clues[cell]) - bulbs, bulbs, room };
}

/** A 0 is met from the start, but has its say until the cells beside it are lit or marked. */
const isFinished = ({ missing, bulbs, room }) => missing === 0 && (bulbs > 0 || room === 0);

function numberFaults(board, { cell, missing, bulbs, room }) {
  if (missing >= 0 && missing <= room) return [];
  const trouble = missing < 0 ? `touches ${plural(bulbs, "bulb")}` : "has no room left for its bulbs";
  return { cells: [cell], text: `The ${board.clues[cell]} on ${cellName(placeOf(board, cell))} ${trouble}.` };
}

function describe(board, cell, lit, finished) {
  const [clue, mark] = [board.clues[cell], board.marks[cell]];
  if (clue === BLOCK) return "block";
  if (clue !== EMPTY) return `block with ${clue}${finished.has(cell) ? ", finished" : ""}`;
  if (mark === BULB) return "bulb";
  return `${lit.has(cell) ? "lit" : "dark"}${mark === NO_BULB ? ", marked no bulb" : ""}`;
}

export function inspect(board) {
  const cells = allCells(board);
  const bulbs = cells.filter((cell) => board.marks[cell] === BULB);
  const lit = new Set(bulbs.flatMap((bulb) => [bulb, ...SIDES.flatMap((side) => beam(board, bulb, side))]));
  const tallies = cells.filter((cell) => /\d/.test(board.clues[cell])).map((cell) => tally(board, cell, lit));
  const finished = new Set(tallies.filter(isFinished).map(({ cell }) => cell));
  const dark = cells.filter((cell) => board.clues[cell] === EMPTY && !lit.has(cell)).length;
  const faults = [...meetings(board, bulbs), ...tallies.flatMap((count) => numberFaults(board, count))];
  return {
    bulbs,
    finished,
    faults,
    filled: dark === 0,
    solved: dark === 0 && faults.length === 0,
    progress: dark ? `${plural(dark, "cell")} still dark` : "Every cell is lit",
    describe: (cell) => describe(board, cell, lit, finished),
  };
}
