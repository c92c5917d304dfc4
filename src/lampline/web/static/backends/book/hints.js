// @ts-check
// Hints with no solver: marks are held against the stored solution, and the next steps are the first of the
// stored explanation that tell the player something new. So all that they rest on is on the board.

import { cellAt, EAST, neighbours, SIDES, SOUTH } from "../../kinds/grid.js";
import { BULB, fromRecord, NO_BULB, withStep } from "../../kinds/lightup/board.js";
import { beam } from "../../kinds/lightup/lighting.js";
import { ARCS, sidesOf } from "../../kinds/meander/tiles.js";
import { cellNames } from "../../words.js";

/**
 * @import { Link, Page, Place, Step } from "./contents.js"
 * @typedef {{ puzzle: any, links?: Link[], turns?: number[][], mistakes_only?: boolean }} Position
 *
 * @typedef {object} Player What one kind makes of a position.
 * @property {Place[]} mistakes
 * @property {(step: Step) => boolean} knows
 * @property {(step: Step) => boolean} learn Takes in a step, and says whether a hint ends with it.
 */

/** @type {(grid: any[], holds: (value: any, row: number, column: number) => unknown) => Place[]} */
const placesWhere = (grid, holds) =>
  grid.flatMap((line, row) =>
    [...line].flatMap((value, column) => (holds(value, row, column) ? [[row, column]] : [])),
  );

/** @type {(position: Position, solution: string[]) => Player} */
function lightup({ puzzle }, solution) {
  let board = fromRecord(puzzle);
  /** @type {(cell: number) => boolean} */
  const isLit = (cell) =>
    [cell, ...SIDES.flatMap((side) => beam(board, cell, side))].some((other) => board.marks[other] === BULB);
  /** @type {(cell: number) => boolean} */
  const isFull = (cell) =>
    board.clues[cell] ===
    String(neighbours(board, cell).filter((other) => board.marks[other] === BULB).length);
  /** @type {(cell: number) => boolean} */
  const isSettled = (cell) =>
    board.marks[cell] === NO_BULB || isLit(cell) || neighbours(board, cell).some(isFull);
  return {
    mistakes: placesWhere(
      puzzle.grid,
      (mark, row, column) => mark === (solution[row][column] === BULB ? NO_BULB : BULB),
    ),
    knows: ({ sets }) => sets.every(([row, column]) => isSettled(cellAt(board, [row, column]))),
    learn(step) {
      const placesBulb = step.sets.some(
        ([row, column, mark]) => mark === BULB && !isLit(cellAt(board, [row, column])),
      );
      board = withStep(board, step);
      return placesBulb;
    },
  };
}

/** @type {(position: Position, solution: number[][]) => Player} */
function meander({ puzzle, links = [], turns = [] }, solution) {
  /** @type {(link: Link) => string} */
  const nameOf = ([one, other]) => String([one, other].sort());
  /** @type {(link: Link) => boolean} */
  const isWrong = ([[row, column], [farRow], joined]) =>
    Boolean(sidesOf(solution[row][column]) & (farRow > row ? SOUTH : EAST)) !== joined;
  /** @type {(turn: number[]) => boolean} */
  const isWrongTurn = ([row, column, tile]) => !arcsOf(solution[row][column]).includes(arcsOf(tile)[0]);
  /** @type {(place: Place) => boolean} */
  const hasTile = ([row, column]) => Boolean(puzzle.grid[row][column] || puzzle.marks[row][column]);
  const drawn = new Set(links.map(nameOf));
  const tiles = new Set(placesWhere(puzzle.grid, (_, row, column) => hasTile([row, column])).map(String));
  return {
    mistakes: [
      ...placesWhere(puzzle.marks, (tile, row, column) => tile > 0 && tile !== solution[row][column]),
      ...links.filter(isWrong).flatMap((link) => [link[0], link[1]]),
      ...turns.filter(isWrongTurn).map(([row, column]) => /** @type {Place} */ ([row, column])),
    ],
    knows: ({ sets, links = [] }) =>
      sets.every(([row, column]) => tiles.has(String([row, column]))) &&
      links.every(
        (link) => drawn.has(nameOf(link)) || tiles.has(String(link[0])) || tiles.has(String(link[1])),
      ),
    learn({ sets, links = [] }) {
      const before = tiles.size;
      for (const link of links) drawn.add(nameOf(link));
      for (const [row, column] of sets) tiles.add(String([row, column]));
      return tiles.size > before;
    },
  };
}

/** @type {(tile: number) => number[]} */
const arcsOf = (tile) => /** @type {Record<number, number[]>} */ (ARCS)[tile] ?? [];

/** @type {(steps: Step[], player: Player, toTheEnd?: boolean) => Step[]} */
function nextSteps(steps, player, toTheEnd = false) {
  const news = [];
  for (const step of steps) {
    if (player.knows(step)) continue;
    news.push(step);
    if (player.learn(step) && !toTheEnd) break;
  }
  return news;
}

/** @type {(page: Page, position: Position) => Player} */
const playerAt = ({ puzzle, solution }, position) => ({ lightup, meander })[puzzle.kind](position, solution);

/** @type {(page: Page, position: Position) => Step[]} */
export const stepsLeft = (page, position) => nextSteps(page.steps, playerAt(page, position), true);

/**
 * The reply that the library would give to the question "hint".
 * @type {(page: Page, position: Position) => object}
 */
export function hint(page, position) {
  const [{ steps }, player] = [page, playerAt(page, position)];
  const mistakes = [...new Map(player.mistakes.map((place) => [String(place), place])).values()];
  mistakes.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  if (mistakes.length)
    return { mistakes, step: null, text: `What you have put on ${cellNames(mistakes)} is wrong.` };
  if (position.mistakes_only) return { mistakes, step: null, text: "There is no mistake so far." };
  const [step = null, ...further] = nextSteps(steps, player);
  const noStep = steps.length ? "The puzzle is solved." : "This puzzle is too hard to come with hints.";
  return { mistakes, step, further, text: step?.text ?? noStep };
}
