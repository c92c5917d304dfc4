// @ts-check
// Plays strokes with the page's own modules, and prints what the page makes of each position.
// Standard input is a JSON list of { puzzle, strokes, first }, where `first` is the first position to report.

import { readFileSync } from "node:fs";
import { cellAt, placeOf, sameBoard } from "../../src/lampline/web/static/kinds/grid.js";
import { kindOf } from "../../src/lampline/web/static/kinds/index.js";
import { boardOf, linkTo, recordOf, textInLink } from "../../src/lampline/web/static/store/link.js";

Object.assign(globalThis, { location: new URL("http://127.0.0.1/") });

/** @param {any} board */
function report(board) {
  const kind = kindOf(board);
  const { faults, filled, solved, readings } = kind.inspect(board);
  const reopened = boardOf(JSON.parse(textInLink(linkTo(recordOf(board, "A & B #1"))) ?? ""));
  return {
    readings,
    filled,
    solved,
    faults: faults.map((/** @type {any} */ { text, cells, loop }) => ({
      text,
      cells: (loop ?? cells).map((/** @type {any} */ pass) => placeOf(board, loop ? pass[0] : pass)),
    })),
    question: kind.position(board),
    reopens: reopened !== null && sameBoard(reopened, board),
  };
}

/** @param {{ puzzle: any, strokes: any[], first: number }} game */
function play({ puzzle, strokes, first }) {
  const kind = kindOf(puzzle);
  const boards = [kind.fromRecord(puzzle)];
  for (const stroke of strokes) {
    const path = stroke.path.map((/** @type {[number, number]} */ place) => cellAt(boards[0], place));
    boards.push(kind.stroke(boards.at(-1), { ...stroke, path }));
  }
  return boards.slice(first).map(report);
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
