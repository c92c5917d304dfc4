// @ts-check
// The library of boards, under Open: each with its picture, name and state. A deleted one waits in the bin.

import { can } from "../api.js";
import { smallPicture } from "../board/picture.js";
import { dressDialog } from "../dialogs.js";
import { button, byId, html, onClicks, onSubmit, setText } from "../dom.js";
import { icon } from "../icons.js";
import { hasMarks } from "../kinds/grid.js";
import { GENRES } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { state, watch } from "../state.js";
import { catchUp, recent, revise, show } from "../store/actions.js";
import { openBlank } from "../store/opening.js";
import { BIN_DAYS, binned, discard, inFolderOrder, named, shelved } from "../store/shelf.js";
import { cameSolved } from "../store/solves.js";
import { clock, hintCount, plural, sizeName } from "../words.js";

/** @import { Board } from "../kinds/grid.js" */

/** Other browsers cannot say that they have changed the folder, so it is read this often while the list shows. */
const POLL_MS = 2000;

/** @type {Record<string, string>} */
const VERDICTS = { unique: "one solution", multiple: "several solutions", none: "no solution" };

/** Whether the dialog lists the library, and not the puzzles of some input. */
let listing = false;

/** The names in the list. A board that is deleted keeps its row until the list is closed, so nothing moves. */
let rowNames = new Set();

/** Each row by all that it shows, so that one that has not changed keeps its place and its focus. */
let rows = new Map();

/** @type {WeakMap<Element, Board>} */
const unpainted = new WeakMap();

const painter = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    target.append(smallPicture(/** @type {Board} */ (unpainted.get(target))));
    painter.unobserve(target);
  }
});

/**
 * A button with a board's picture, which is drawn once it is in view.
 * @param {Board} board @param {string} name @param {any[][]} lines @param {() => void} open
 */
export function boardButton(board, name, lines, open) {
  const thumbnail = html("span", { class: "thumbnail" });
  unpainted.set(thumbnail, board);
  painter.observe(thumbnail);
  const details = lines.flatMap((parts) => [" ", html("small", {}, parts.filter(Boolean).join(" · "))]);
  const words = html("span", { class: "about" }, html("strong", {}, name), ...details);
  return html("button", { type: "button", class: "choice", onclick: open }, thumbnail, words);
}

/** @param {any} sheet */
function standing(sheet) {
  const { mode, solved, seconds, hints, moves, verdict, board } = sheet;
  if (mode === "set") return ["being set", VERDICTS[verdict]];
  const progress = hasMarks(board) ? `${plural(moves, "move")} in ${clock(seconds)}` : "not begun";
  const result = cameSolved(sheet)
    ? ["came solved"]
    : [`✓ solved in ${clock(seconds)}`, hints !== null && hintCount(hints)];
  return [...(solved ? result : [progress]), verdict !== "unique" && VERDICTS[verdict]];
}

/** @param {any} sheet */
function linesOf(sheet) {
  const date = new Date(sheet.touched);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const when = date.toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year,
    hour: "numeric",
    minute: "2-digit",
  });
  const { title } = GENRES[sheet.genre];
  const what = [!sheet.label.startsWith(title) && title, sizeName(sheet.board), sheet.grade];
  return [[...what, can("engine") && when], standing(sheet)];
}

/**
 * Change a board as the folder has it now, which another window may have moved on.
 * @param {string} name @param {object} fields
 */
async function amend(name, fields) {
  await catchUp();
  const sheet = named(name) ?? (name === state.sheet.name && state.sheet);
  if (sheet) revise(() => Object.assign(sheet, fields), sheet);
}

/** @param {any} sheet */
async function remove({ name }) {
  await amend(name, { deleted: Date.now() });
  if (!state.sheet.deleted) return;
  if (recent().length) show(recent()[0]);
  else openBlank(state.sheet.genre);
}

/** @param {any} sheet */
function askName(sheet) {
  const form = byId("rename-form");
  form.dataset.sheet = sheet.name;
  form.elements.title.value = sheet.label;
  byId("rename-dialog").showModal();
  form.elements.title.select();
}

/**
 * The bin's place stays empty in a deleted row, so a double click neither undoes nor does more.
 * @param {any} sheet
 */
function buttonsOf(sheet) {
  /** @type {(name: string, verb: string, act: (sheet: any) => void) => HTMLElement} */
  const tool = (name, verb, act) =>
    button(icon(name), () => act(sheet), {
      class: "plain",
      title: verb,
      "aria-label": `${verb} ${sheet.label}`,
    });
  if (!can("engine")) return [];
  if (!sheet.deleted) return [tool("pencil", "Rename", askName), tool("trash", "Delete", remove)];
  const restore = async () => {
    await amend(sheet.name, { deleted: null });
    byId("choices").children[[...rowNames].indexOf(sheet.name)]?.querySelector("button").focus();
  };
  return [button("Restore", restore, { class: "restore", "aria-label": `Restore ${sheet.label}` })];
}

/** @param {any} sheet */
function rowOf(sheet) {
  const open = () => {
    byId("open-dialog").close();
    if (sheet !== state.sheet) show(named(sheet.name) ?? sheet);
  };
  const choice = boardButton(sheet.board, sheet.label, sheet.deleted ? [["deleted"]] : linesOf(sheet), open);
  choice.disabled = Boolean(sheet.deleted);
  return html("li", { "aria-current": sheet === state.sheet }, choice, ...buttonsOf(sheet));
}

/** @param {HTMLElement} list @param {any[]} sheets @param {Map<string, HTMLElement>} before */
function fill(list, sheets, before) {
  const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
  const wanted = sheets.map((sheet) => {
    const key = JSON.stringify([sheet.name, sheet.stamp, sheet === state.sheet, linesOf(sheet)]);
    return rows.set(key, before.get(key) ?? rowOf(sheet)).get(key);
  });
  for (const row of [...list.children]) if (!wanted.includes(row)) row.remove();
  for (const [index, row] of wanted.entries()) {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  }
  if (!list.contains(document.activeElement)) wanted[focused]?.querySelector("button:enabled").focus();
}

function showList() {
  if (!listing) return;
  const current = (can("engine") ? shelved() : inFolderOrder()).map(({ name }) => name);
  rowNames = new Set([...current.filter((name) => !rowNames.has(name)), ...rowNames]);
  const inBin = binned().filter(({ name }) => !rowNames.has(name));
  const before = rows;
  rows = new Map();
  fill(byId("choices"), [...rowNames].map(named).filter(Boolean), before);
  fill(byId("binned"), inBin, before);
  byId("bin").hidden = inBin.length === 0;
}

export function showLibrary() {
  [listing, rowNames] = [true, new Set()];
  setText(byId("choices-heading"), can("engine") ? "Your boards" : "The puzzles");
  showList();
  catchUp();
}

export function leaveLibrary() {
  listing = false;
  byId("bin").hidden = true;
}

/** Delete those of the named boards that no window has restored meanwhile. @param {string[]} names */
async function deleteForGood(names) {
  await catchUp();
  for (const sheet of binned().filter(({ name }) => names.includes(name))) await discard(sheet);
}

function askToEmptyBin() {
  const names = binned()
    .map(({ name }) => name)
    .filter((name) => !rowNames.has(name));
  const boards = plural(names.length, "board");
  const agree = () => {
    dialog.close();
    attemptOrNotify(() => deleteForGood(names));
  };
  const dialog = html(
    "dialog",
    { "aria-label": "Delete for good?", onclose: () => dialog.remove() },
    html("p", {}, `${boards} will be deleted. This cannot be undone.`),
    html(
      "div",
      { class: "row even" },
      button("Cancel", () => dialog.close(), { autofocus: "" }),
      button(`Delete ${boards}`, agree, { class: "danger" }),
    ),
  );
  dressDialog(dialog);
  document.body.append(dialog);
  dialog.showModal();
}

export function setUpLibrary() {
  watch(["shelf", "sheet"], showList);
  setInterval(() => listing && !document.hidden && can("server") && catchUp(), POLL_MS);
  setText(byId("bin-note"), `A deleted board is kept for ${BIN_DAYS} days.`);
  byId("open-dialog").addEventListener("close", () => byId("open-dialog").open || leaveLibrary());
  byId("bin").addEventListener("toggle", () => byId("bin").scrollIntoView({ block: "nearest" }));
  onClicks({ rename: () => askName(state.sheet), "empty-bin": askToEmptyBin });
  onSubmit(byId("rename-form"), (/** @type {{ title: string }} */ { title }) => {
    byId("rename-dialog").close();
    amend(byId("rename-form").dataset.sheet, { title: title.trim() || null });
  });
}
