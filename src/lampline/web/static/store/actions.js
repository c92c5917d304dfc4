// Every change to a sheet goes through here, and so is shown and saved.

import { attempt } from "../api.js";
import { hasMarks, sameBoard, samePuzzle } from "../kinds/grid.js";
import { dismiss, notify } from "../notices.js";
import { state, update } from "../state.js";
import { inBrowser, inTab } from "../storage.js";
import { fromSave, toSave } from "./savefile.js";
import { distinctTitle, keep, named, onChangeElsewhere, refresh, shelved } from "./shelf.js";

/** The names of the sheets that this tab has shown, the latest last. */
const seen = [];

/** Looking changes nothing. A scratch sheet, such as a blank board, is stored only once it is changed. */
export function show(sheet, { isScratch = false, unveiled = false } = {}) {
  if (!sheet.stamp) sheet.title = distinctTitle(sheet);
  if (!sheet.stamp && !isScratch) keep(sheet);
  seen.push(sheet.name);
  dismiss("deleted");
  update({ sheet, board: sheet.board, cursor: 0, unveiled });
  noteOpen();
}

/** Change a sheet in any way. That also takes it out of the bin. */
export function revise(change, sheet = state.sheet) {
  const before = sheet.board;
  if (sheet === state.sheet) dismiss("deleted");
  sheet.deleted = null;
  change(sheet);
  if (!samePuzzle(before, sheet.board)) Object.assign(sheet, { verdict: null, grade: null });
  if (before !== sheet.board) sheet.touched = Date.now();
  keep(sheet);
  const { board } = state.sheet;
  update({ board, cursor: Math.min(state.cursor, board.clues.length - 1), revision: state.revision + 1 });
}

/** Store what has been found out about the open puzzle. That is no edit. */
export function note(findings) {
  const { sheet } = state;
  if (Object.entries(findings).every(([field, value]) => sheet[field] === value)) return;
  Object.assign(sheet, findings);
  if (sheet.stamp) keep(sheet, false);
  update({ revision: state.revision + 1 });
}

export function move(board) {
  if (!sameBoard(board, state.board)) revise((sheet) => sheet.push(board));
}

export const canEdit = () => !state.overlay?.frozen;

export function goTo(index) {
  if (canEdit() && index in state.sheet.boards && index !== state.sheet.at)
    revise((sheet) => sheet.goTo(index));
}

export const undo = () => goTo(state.sheet.at - 1);
export const redo = () => goTo(state.sheet.at + 1);

export function tryIdea() {
  if (canEdit() && !state.sheet.trying) revise((sheet) => sheet.tryIdea());
}

export function keepIdea() {
  if (canEdit() && state.sheet.trying) revise((sheet) => sheet.keepIdea());
}

export function dropIdea() {
  if (canEdit() && state.sheet.trying) revise((sheet) => sheet.dropIdea());
}

export function restart() {
  if (canEdit() && hasMarks(state.board)) revise((sheet) => sheet.restart());
}

const solveListeners = [];

/** @param {(sheet: any) => void} react */
export const onFirstSolve = (react) => solveListeners.push(react);

export function recordSolve() {
  const { sheet } = state;
  const isFirst = !sheet.solved;
  if (!sheet.attempt.solved || sheet.trying) revise(() => sheet.recordSolve());
  if (isFirst) for (const react of solveListeners) react(sheet);
}

const helped = new WeakSet();

/** Count a hint, a check or a walk-through, but only one for each position. */
export function noteHelp() {
  const { sheet, board } = state;
  if (sheet.mode !== "play" || sheet.solved || helped.has(board)) return;
  helped.add(board);
  note({ hints: sheet.hints + 1 });
}

/** Whether the setter's solution stays hidden, as a game of this board or an earlier form of it is under way. */
export function spoilsAGame() {
  const isSpoilt = (game) =>
    game.mode === "play" &&
    !game.attempt.solved &&
    state.sheet.boards.some((board) => samePuzzle(game.board, board));
  return !state.unveiled && shelved().some(isSpoilt);
}

/** The same for a solution that was put on the board. One of several gives no game away. */
export const hidesSolution = () =>
  hasMarks(state.board) && state.sheet.verdict !== "multiple" && spoilsAGame();

function noteOpen() {
  const { sheet } = state;
  if (!sheet || sheet.mode === "learn") return;
  for (const storage of [inTab, inBrowser]) storage.set("open", sheet.name);
  inTab.set("scratch", sheet.stamp ? null : toSave(sheet));
}

/** The sheets that this tab has shown, the latest first, and then the rest. */
export const recent = () =>
  shelved().sort((one, other) => seen.lastIndexOf(other.name) - seen.lastIndexOf(one.name));

/** The sheet that this tab had open before a reload, even if it is in the bin now, or else the one last seen. */
export function lastOpen() {
  if (inTab.get("scratch")) return fromSave(inTab.get("scratch"));
  return (
    named(inTab.get("open")) ?? shelved().find(({ name }) => name === inBrowser.get("open")) ?? shelved()[0]
  );
}

export function warnIfBinned() {
  if (!state.sheet.deleted) return;
  notify("This board was deleted in another window.", "deleted", ["Keep it", () => revise(() => {})]);
}

/** Take over what other windows have done since this one last looked. */
export function catchUp() {
  const work = async () => {
    await refresh();
    const latest = named(state.sheet?.name);
    if (!latest || latest === state.sheet) return;
    show(latest);
    warnIfBinned();
  };
  return attempt(work);
}

export function keepUp() {
  const look = () => document.hidden || catchUp();
  onChangeElsewhere(look);
  addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
  addEventListener("pagehide", noteOpen);
}
