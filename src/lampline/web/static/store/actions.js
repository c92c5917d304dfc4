// Every change to the open sheet goes through here, and so is shown and saved.

import { attempt } from "../api.js";
import { sameBoard } from "../kinds/grid.js";
import { state, update } from "../state.js";
import { inTab } from "../storage.js";
import { keep, refresh, shelved } from "./shelf.js";

export function show(sheet) {
  sheet.touched = Date.now();
  keep(sheet, false);
  update({ sheet, board: sheet.board, cursor: 0 });
}

/** Change the open sheet in any way. */
export function revise(change) {
  const { sheet } = state;
  change(sheet);
  sheet.touched = Date.now();
  keep(sheet);
  const cursor = Math.min(state.cursor, sheet.board.clues.length - 1);
  update({ board: sheet.board, cursor, revision: state.revision + 1 });
}

export function move(board) {
  if (!sameBoard(board, state.board)) revise((sheet) => sheet.push(board));
}

export function goTo(index) {
  if (index in state.sheet.boards && index !== state.sheet.at) revise((sheet) => sheet.goTo(index));
}

export const undo = () => goTo(state.sheet.at - 1);
export const redo = () => goTo(state.sheet.at + 1);

export const noteOpen = () => inTab.set("open", state.sheet.name);

/** The sheet that this tab had open before a reload, or else the one last worked on. */
export const lastOpen = () => shelved().find((sheet) => sheet.name === inTab.get("open")) ?? shelved()[0];

/** Take over what other tabs have done since this one last looked. */
export function catchUp() {
  const work = async () => {
    await refresh();
    const latest = shelved().find((sheet) => sheet.name === state.sheet.name);
    if (latest && latest !== state.sheet) show(latest);
  };
  return attempt(work);
}
