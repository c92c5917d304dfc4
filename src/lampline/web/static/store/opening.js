// The ways to a sheet: generated, blank, imported, loaded from a save, or taken up again.

import { Refusal, ask } from "../api.js";
import { MOST_CELLS, bare, sameBoard } from "../kinds/grid.js";
import { KINDS } from "../kinds/index.js";
import { notify } from "../notices.js";
import { state } from "../state.js";
import { show } from "./actions.js";
import { fromSave, isSave, toSave } from "./savefile.js";
import { Sheet } from "./sheet.js";
import { shelved } from "./shelf.js";

/** Encoded for a request, this much stays under the server's cap. */
const MOST_INPUT_BYTES = 5 << 20;
const MOST_SAVE_BYTES = 8 << 20;

export function checkSize(width, height) {
  if (width * height <= MOST_CELLS) return;
  const most = MOST_CELLS.toLocaleString("en");
  throw new Refusal(`the page shows up to ${most} cells; for ${width}×${height}, use the command line`);
}

export async function openGenerated(kind, options, signal) {
  const { grade, ...puzzle } = await ask("generate", { kind, ...options }, signal);
  show(new Sheet("play", KINDS[kind].fromRecord(puzzle), { grade }));
}

export function openBlank(kind, width = KINDS[kind].usualSize, height = width) {
  show(new Sheet("set", KINDS[kind].blank(width, height)));
}

/** A board that is on the shelf already is taken up where it was left, unless this one brings marks. */
export function openBoard(mode, board, details) {
  const wanted = mode === "set" ? bare(board) : board;
  const holdsIt = (sheet) => sameBoard(bare(sheet.board), wanted) || sameBoard(sheet.board, wanted);
  show(shelved().find((sheet) => sheet.mode === mode && holdsIt(sheet)) ?? new Sheet(mode, wanted, details));
}

export async function openLatest(kind, mode) {
  const latest = shelved().find((sheet) => sheet.board.kind === kind && sheet.mode === mode);
  if (latest) show(latest);
  else if (mode === "set") openBlank(kind);
  else await openGenerated(kind, { size: KINDS[kind].usualSize, grade: "easy" });
}

/** Open one of the puzzles that the server has read. */
export function openEntry({ puzzle, warnings }, mode = state.sheet?.mode ?? "play") {
  const title = puzzle.id === undefined ? null : String(puzzle.id);
  openBoard(mode, KINDS[puzzle.kind].fromRecord(puzzle), { title });
  if (warnings.length) notify(warnings.join("; "));
}

function openSave(save) {
  let loaded;
  try {
    loaded = fromSave(save);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`that save cannot be opened: ${error.message}`) : error;
  }
  const work = (sheet) => JSON.stringify({ ...toSave(sheet), stamp: null, touched: 0, seconds: 0 });
  show(shelved().find((sheet) => work(sheet) === work(loaded)) ?? Object.assign(loaded, { stamp: null }));
}

async function saveIn(blob) {
  try {
    const value = blob.size <= MOST_SAVE_BYTES && JSON.parse(await blob.text());
    return isSave(value) ? value : null;
  } catch {
    return null;
  }
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(",") + 1));
    reader.onerror = () => reject(new Refusal("that is not a file that can be read"));
    reader.readAsDataURL(blob);
  });
}

/** Open a save and give null, or have the server read any other input and give its puzzles. */
export async function readInput(blob, options = {}) {
  const save = await saveIn(blob);
  if (save) {
    openSave(save);
    return null;
  }
  if (blob.size > MOST_INPUT_BYTES) throw new Refusal("that is more than the 5M the page can open");
  return ask("read", { data: blob.size ? await base64(blob) : "", prefer: state.board?.kind, ...options });
}
