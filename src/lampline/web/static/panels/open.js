// The ways in: the Open dialog, pasting, dropping a file, and a link.

import { Refusal, attempt, can } from "../api.js";
import { byId, html, onClicks, onSubmit, refill, setText } from "../dom.js";
import { GENRES, genreOf, kindOf } from "../kinds/index.js";
import { attemptOrNotify, dismiss, notify } from "../notices.js";
import { state } from "../state.js";
import { listed, plural, sentence, sizeName } from "../words.js";
import { textInLink } from "../store/link.js";
import { openRead, readInput } from "../store/opening.js";
import { boardButton, leaveLibrary, showLibrary } from "./library.js";
import { confirmReading } from "./reading.js";

const PATIENCE_MS = 400;

const dialog = () => byId("open-dialog");

function complain(cause) {
  setText(byId("open-note"), cause && sentence(cause));
  if (cause.includes("under Open")) byId("open-form").querySelector("details").open = true;
}

function openEntry(entry, mode) {
  if (entry.warnings.length || entry.format === "picture") return confirmReading(entry, mode);
  dialog().close();
  openRead(kindOf(entry.puzzle).fromRecord(entry.puzzle), entry.puzzle, mode);
}

function entryChoice(entry, mode) {
  const board = kindOf(entry.puzzle).fromRecord(entry.puzzle);
  const { title } = GENRES[genreOf(board)];
  const details = [title, sizeName(board), `line ${entry.line}`];
  return html(
    "li",
    {},
    boardButton(board, String(entry.puzzle.id ?? title), [details], () => openEntry(entry, mode)),
  );
}

/** Open what the library has read from `source`: its one puzzle, or a list to choose from. */
export function present({ entries, errors, more }, mode, source) {
  const leftOut = errors.length ? `Left out: ${listed(errors, 2)}` : "";
  if (entries.length === 1) {
    const [entry] = entries;
    const file = entry.format === "picture" ? source : undefined;
    return openEntry({ ...entry, file, warnings: [...entry.warnings, leftOut].filter(Boolean) }, mode);
  }
  leaveLibrary();
  setText(byId("choices-heading"), `${more ? "The first " : ""}${plural(entries.length, "puzzle")}`);
  refill(
    byId("choices"),
    entries.map((entry) => entryChoice(entry, mode)),
  );
  complain(leftOut);
  if (!dialog().open) dialog().showModal();
}

let takePhotograph = null;

/** On a meander, a picture goes to `handler`: at once in Set, and in Play if it shows no Light Up. */
export const onPicture = (handler) => (takePhotograph = handler);

async function take(blob, options, mode) {
  const mayBePhotograph = can("vision") && blob.type.startsWith("image/") && state.board?.kind === "meander";
  const asPhotograph = () => {
    dialog().close();
    takePhotograph(blob);
  };
  if (mayBePhotograph && state.sheet.mode === "set") return asPhotograph();
  const timer = setTimeout(() => notify("Reading it…", "reading"), PATIENCE_MS);
  try {
    const found = await readInput(blob, options, mode);
    if (found) present(found, mode, blob);
    else dialog().close();
  } catch (error) {
    if (!(mayBePhotograph && error instanceof Refusal)) throw error;
    asPhotograph();
  } finally {
    clearTimeout(timer);
    dismiss("reading");
  }
}

function dialogOptions() {
  const { kind, width, format, legend } = byId("open-form").elements;
  const typed = (field) => field.value.trim() || undefined;
  return {
    kind: typed(kind),
    width: width.valueAsNumber || undefined,
    format: typed(format),
    legend: typed(legend),
  };
}

const takeAnywhere = (blob) =>
  dialog().open ? attempt(() => take(blob, dialogOptions()), complain) : attemptOrNotify(() => take(blob));

/** Open the puzzle of a link, `#puzzle=TEXT`. A reload then shows the work on it, not the link again. */
export async function followLink() {
  if (textInLink(location.href) === null) return;
  await attempt(() => take(new Blob([location.href]), {}, "play"), notify);
  if (state.online) history.replaceState(null, "", location.pathname + location.search);
}

function receive(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  if (!file && (!text || event.target.closest?.("input:not([type=checkbox]), textarea"))) return;
  event.preventDefault();
  for (const other of document.querySelectorAll("dialog[open]:not(#open-dialog)")) other.close();
  takeAnywhere(file ?? new Blob([text]));
}

function showDialog() {
  byId("open-form").reset();
  showLibrary();
  complain("");
  dialog().showModal();
}

export function setUpOpen() {
  onClicks({ "show-open": showDialog, "choose-file": () => byId("file").click() });
  if (!can("engine")) return;
  onSubmit(byId("open-form"), ({ text }) => takeAnywhere(new Blob([text])));
  byId("file").addEventListener("change", async ({ target }) => {
    if (target.files.length) await takeAnywhere(target.files[0]);
    target.value = "";
  });
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("hashchange", followLink);
}
