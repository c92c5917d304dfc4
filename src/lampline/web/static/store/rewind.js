// @ts-check
// The way back from a mistake to a position that has none.

import { Refusal } from "../api.js";
import { cellAt, sameBoard } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { state } from "../state.js";
import { goTo, move } from "./actions.js";

/**
 * @import { Board, Place } from "../kinds/grid.js"
 * @typedef {{ mistakes: Place[] }} Advice
 * @typedef {(board: Board) => Promise<Advice>} Judge
 */

/**
 * The index of the last position without a mistake, or -1. It asks only where the marks at fault change.
 * @param {Advice} advice @param {Judge} judge
 */
async function lastSound({ mistakes }, judge) {
  const { boards, at } = state.sheet;
  const { marksOn } = kindOf(state.board);
  let index = at;
  while (mistakes.length) {
    const faulty = boards[index];
    const cells = mistakes.map((place) => cellAt(faulty, place));
    while (index >= 0 && cells.every((cell) => marksOn(boards[index], cell) === marksOn(faulty, cell)))
      index--;
    if (index < 0) break;
    ({ mistakes } = await judge(boards[index]));
  }
  return index;
}

/** The present position without its wrong marks. @param {Advice} advice @param {Judge} judge */
async function corrected(advice, judge) {
  let { board } = state;
  for (let left = advice; left.mistakes.length; left = await judge(board)) {
    const next = kindOf(board).withoutMistakes(board, left);
    if (sameBoard(next, board)) throw new Refusal("the wrong marks could not be taken away");
    board = next;
  }
  return board;
}

/**
 * Go back to the last position without a mistake, and give the number of moves taken back. A board that came
 * with a mistake may have no such position. Then a move takes the wrong marks away, and this gives null.
 * @param {Advice} advice What `judge` says of the present position.
 * @param {Judge} judge
 */
export async function rewind(advice, judge) {
  const index = await lastSound(advice, judge);
  if (index < 0) {
    move(await corrected(advice, judge));
    return null;
  }
  /** @type {Board[]} */
  const passed = state.sheet.boards.slice(index, state.sheet.at + 1);
  goTo(index);
  return passed.slice(1).filter((board, before) => !sameBoard(board, passed[before])).length;
}
