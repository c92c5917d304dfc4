// @ts-check
// Everything in one file, and back. Restoring only ever adds: no work that is here is replaced by less.

import { can, Refusal } from "../api.js";
import { branchName, originalName } from "../backends/saves.js";
import { sameBoard } from "../kinds/grid.js";
import { inBrowser } from "../storage.js";
import { plural } from "../words.js";
import { catchUp, revise } from "./actions.js";
import { fromSave, toSave } from "./savefile.js";
import { binned, distinctTitle, keep, keepSolve, named, shelved, storedSolves } from "./shelf.js";
import { checkedSolve, isStoredSolve } from "./solves.js";

const FORMAT = "lampline-backup";
const VERSION = 1;

/** What else the browser keeps for a player, by the start of its keys. */
const SETTINGS = ["preference:", "learnt:"];

/** A book's saves and the app's are kept apart, and so are their backups. */
const source = () => (can("engine") ? "app" : "book");

const allSheets = () => [...shelved(), ...binned()];

/** @param {any} value */
export const isBackup = (value) => value?.format === FORMAT;

export async function backup() {
  await catchUp();
  const sheets = allSheets().filter(({ touched }) => touched > 0);
  const saves = Object.fromEntries([
    ...sheets.map((sheet) => [sheet.name, toSave(sheet)]),
    ...storedSolves(),
  ]);
  const keys = SETTINGS.flatMap((prefix) => inBrowser.keys(prefix));
  const settings = Object.fromEntries(keys.map((key) => [key, inBrowser.get(key)]));
  return { format: FORMAT, version: VERSION, of: source(), saves, settings };
}

/** Whether a sheet has all the work of another. @param {any} sheet @param {any} other */
const covers = (sheet, other) =>
  sheet.boards.length >= other.boards.length &&
  (sheet.solved || !other.solved) &&
  other.boards.every((/** @type {any} */ board, /** @type {number} */ at) =>
    sameBoard(board, sheet.boards[at]),
  );

/** Gives whether it brought anything new. @param {string} name @param {any} sheet */
function restoreSheet(name, sheet) {
  const held = allSheets().find((one) => originalName(one.name) === originalName(name) && covers(one, sheet));
  if (held) {
    const isWanted = Boolean(held.deleted && !sheet.deleted);
    if (isWanted) revise(() => {}, held);
    return isWanted;
  }
  const rival = named(name);
  if (rival && covers(sheet, rival)) {
    const { storedStamp } = rival;
    revise(() => Object.assign(rival, sheet, { name, storedStamp }), rival);
  } else {
    Object.assign(sheet, { name: rival ? branchName(name) : name });
    keep(Object.assign(sheet, { title: distinctTitle(sheet) }));
  }
  return true;
}

/** Every entry is read before any is stored. @param {any} file @returns {[string, any][]} */
function entriesOf(file) {
  if (!isBackup(file)) throw new Refusal("that is not a Lampline backup, or it is cut short");
  if (file.version > VERSION)
    throw new Refusal(`it is a version ${file.version} backup, from a newer Lampline`);
  if (file.version !== VERSION || !(file.saves instanceof Object))
    throw new Refusal("that backup is damaged");
  if (file.of !== source())
    throw new Refusal(`that backup is of ${file.of === "book" ? "a book" : "the app"}; restore it there`);
  return Object.entries(file.saves).map(([name, save]) => {
    try {
      return [name, isStoredSolve(save) ? checkedSolve(save) : fromSave(save)];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(`nothing was restored, as “${name}” cannot be read: ${error.message}`);
    }
  });
}

/** Gives a sentence on what it did. @param {any} file */
export async function restore(file) {
  const entries = entriesOf(file);
  await catchUp();
  let [boards, solves] = [0, 0];
  for (const [name, entry] of entries) {
    if (!isStoredSolve(entry)) boards += Number(restoreSheet(name, entry));
    else if (!storedSolves().has(name)) {
      await keepSolve(name, entry);
      solves++;
    }
  }
  for (const [key, value] of Object.entries(file.settings ?? {})) {
    if (SETTINGS.some((prefix) => key.startsWith(prefix)) && inBrowser.get(key) === null)
      inBrowser.set(key, value);
  }
  await catchUp();
  const others = solves ? `, and the record of ${plural(solves, "deleted board")}` : "";
  return boards + solves
    ? `Restored ${plural(boards, "board")}${others}.`
    : "All of that backup is here already.";
}
