// The ways to a sheet: generated, blank, imported, loaded from a save, or taken up again.

import { Refusal, ask } from "../api.js";
import { isWhole } from "../board/scene.js";
import { MOST_CELLS, bare, hasMarks, sameBoard } from "../kinds/grid.js";
import { GENRES, KINDS, genreOf } from "../kinds/index.js";
import { notify } from "../notices.js";
import { state } from "../state.js";
import { numeral } from "../words.js";
import { recent, show } from "./actions.js";
import { isBackup, restore } from "./backup.js";
import { boardOf, seemsCutOff, textInLink } from "./link.js";
import { fromSave, isSave, toSave } from "./savefile.js";
import { Sheet } from "./sheet.js";
import { binned, shelved } from "./shelf.js";
import { encoded } from "./uploads.js";

const MOST_SAVE_BYTES = 64 << 20;

/** Small enough to learn on. */
const FIRST_SIZE = 6;

export function checkSize(width, height) {
  if (width * height <= MOST_CELLS) return;
  const most = numeral(MOST_CELLS);
  throw new Refusal(`the page shows up to ${most} cells; for ${width}×${height}, use the command line`);
}

/** "Light Up 7", with the first number that is higher than any in use. */
function freshTitle(genre) {
  const { title } = GENRES[genre];
  const numberIn = (sheet) => Number(new RegExp(`^${title} (\\d{1,6})$`).exec(sheet.title)?.[1] ?? 0);
  return `${title} ${1 + Math.max(0, ...[...shelved(), ...binned()].map(numberIn))}`;
}

export function newSheet(mode, board, { genre = genreOf(board), title, ...details } = {}) {
  return new Sheet(mode, board, { genre, title: title ?? freshTitle(genre), ...details });
}

export const generate = (genre, options, signal) => ask("generate", { genre, ...options }, signal);

export async function openGenerated(genre, options, signal) {
  const { grade, ...puzzle } = await generate(genre, options, signal);
  show(newSheet("play", KINDS[puzzle.kind].fromRecord(puzzle), { genre, grade, verdict: "unique" }));
}

export function openBlank(genre, width = GENRES[genre].usualSize, height = width) {
  const { kind, doubles } = GENRES[genre];
  show(newSheet("set", { ...KINDS[kind].blank(width, height), doubles }, { genre }), { isScratch: true });
}

/** A board that is on the shelf already is taken up where it was left, unless this one brings marks. */
export function openBoard(mode, board, details, how) {
  const holdsIt = (sheet) => sameBoard(bare(sheet.board), board) || sameBoard(sheet.board, board);
  const held = recent().find((sheet) => sheet.mode === mode && holdsIt(sheet));
  show(held ?? newSheet(mode, board, details), how);
}

/** The puzzle on show, in the other mode. */
export function openAs(mode) {
  const { genre, title, grade, verdict } = state.sheet;
  openBoard(mode, bare(state.board), { genre, title, grade, verdict }, { isScratch: mode === "set" });
}

export async function openLatest(genre, mode, signal) {
  const latest = recent().find((sheet) => sheet.genre === genre && sheet.mode === mode);
  if (latest) show(latest);
  else if (mode === "set") openBlank(genre);
  else await openGenerated(genre, { size: FIRST_SIZE, grade: "easy" }, signal);
}

const titleOf = (record) => (["string", "number"].includes(typeof record.id) ? String(record.id) : null);

/** Open a board that has come from outside, with the title of its record. One that is half played is a game. */
export function openRead(board, record, mode = state.sheet?.mode === "set" ? "set" : "play") {
  const isGame = hasMarks(board) && !isWhole(board);
  openBoard(isGame ? "play" : mode, board, { title: titleOf(record) }, { unveiled: hasMarks(board) });
}

function openSave(save) {
  let loaded;
  try {
    loaded = fromSave(save);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`that save cannot be opened: ${error.message}`) : error;
  }
  const work = (sheet) => JSON.stringify({ ...toSave(sheet), stamp: null, touched: 0, seconds: 0 });
  show(
    shelved().find((sheet) => work(sheet) === work(loaded)) ??
      Object.assign(loaded, { stamp: null, deleted: null }),
  );
}

export function jsonIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Open what the page itself has written and give null, or have the library read any other input and give its puzzles. */
export async function readInput(blob, options = {}, mode = undefined) {
  const text = blob.size <= MOST_SAVE_BYTES ? await blob.text().catch(() => "") : "";
  const linked = textInLink(text);
  if (linked !== null && seemsCutOff(linked))
    throw new Refusal("this link seems cut off: copy the whole of it, or ask for it again");
  if (linked !== null) return readInput(new Blob([linked]), options, mode);
  const value = jsonIn(text);
  const board = !options.kind && boardOf(value);
  if (isSave(value)) openSave(value);
  else if (isBackup(value)) notify(await restore(value));
  else if (board) openRead(board, value, mode);
  else return ask("read", { data: await encoded(blob), on_show: state.board?.kind, ...options });
  return null;
}
