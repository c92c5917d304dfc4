// The Open dialog, and the other ways in: pasting, dropping a file, and a link.

import { attempt } from "../api.js";
import { button, byId, html, onClicks, onSubmit, refill, setText } from "../dom.js";
import { icon } from "../icons.js";
import { KINDS } from "../kinds/index.js";
import { attemptOrNotify, notify } from "../notices.js";
import { state } from "../state.js";
import { clock, listed, plural, sentence, sizeName } from "../words.js";
import { show } from "../store/actions.js";
import { openEntry, readInput } from "../store/opening.js";
import { discard, shelved } from "../store/shelf.js";
import { sheetName } from "./header.js";

const dialog = () => byId("open-dialog");
const complain = (cause) => setText(byId("open-note"), cause && sentence(cause));

function choice(name, details, open, ...extras) {
  const chosen = () => {
    dialog().close();
    open();
  };
  const label = html(
    "span",
    {},
    html("strong", {}, name),
    " ",
    html("small", {}, details.filter(Boolean).join(" · ")),
  );
  return html("li", {}, button(label, chosen, { class: "choice" }), ...extras);
}

function deleteButton(sheet) {
  const remove = () => attempt(() => discard(sheet).then(listShelf), complain);
  const confirm = () => {
    const sure = button("Delete for good", remove, { class: "danger" });
    node.replaceWith(sure);
    sure.focus();
  };
  const node = button(icon("trash"), confirm, { class: "plain", "aria-label": `Delete ${sheetName(sheet)}` });
  return node;
}

function shelfChoice(sheet) {
  const stage =
    sheet.mode === "set" ? "setting" : `${sheet.solved ? "solved in" : "playing,"} ${clock(sheet.seconds)}`;
  const when = new Date(sheet.touched).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const extra = sheet === state.sheet ? html("span", { class: "chip" }, "open") : deleteButton(sheet);
  return choice(
    `${sheetName(sheet)} ${sizeName(sheet.board)}`,
    [sheet.grade, stage, when],
    () => show(sheet),
    extra,
  );
}

function listChoices(heading, choices) {
  setText(byId("choices-heading"), heading);
  refill(byId("choices"), choices);
}

const listShelf = () => listChoices("Your boards", shelved().map(shelfChoice));

function entryChoice(entry, mode) {
  const { id, kind, grid } = entry.puzzle;
  const size = sizeName({ width: grid[0].length, height: grid.length });
  const details = [KINDS[kind].title, size, `line ${entry.line}`];
  return choice(String(id ?? KINDS[kind].title), details, () => openEntry(entry, mode));
}

/** Open what the server has read: its one puzzle, or a list to choose from. */
export function present({ entries, errors, more }, mode) {
  if (entries.length === 1) {
    dialog().close();
    openEntry(entries[0], mode);
    if (errors.length) notify(`Left out: ${listed(errors, 2)}`);
    return;
  }
  const heading = `${more ? "The first " : ""}${plural(entries.length, "puzzle")}`;
  listChoices(
    heading,
    entries.map((entry) => entryChoice(entry, mode)),
  );
  complain(errors.length ? `Left out: ${listed(errors, 2)}` : "");
  if (!dialog().open) dialog().showModal();
}

async function take(blob, options, mode) {
  const found = await readInput(blob, options);
  if (found) present(found, mode);
  else dialog().close();
}

function dialogOptions() {
  const { kind, width } = byId("open-form").elements;
  return { kind: kind.value || undefined, width: width.valueAsNumber || undefined };
}

const takeAnywhere = (blob) =>
  dialog().open ? attempt(() => take(blob, dialogOptions()), complain) : attemptOrNotify(() => take(blob));

/** Open the puzzle of a link, `/#puzzle=TEXT`. A reload then shows the work on it, not the link again. */
export async function followLink() {
  const text = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("puzzle");
  if (text === null) return;
  await attemptOrNotify(() => take(new Blob([text]), {}, "play"));
  if (state.online) history.replaceState(null, "", "/");
}

function receive(event, transfer) {
  const [file] = transfer.files;
  const text = transfer.getData("text/plain");
  if (!file && (!text || event.target.closest?.("input:not([type=checkbox]), textarea"))) return;
  event.preventDefault();
  takeAnywhere(file ?? new Blob([text]));
}

function showDialog() {
  listShelf();
  complain("");
  dialog().showModal();
}

export function setUpOpen() {
  onClicks({ "show-open": showDialog, "choose-file": () => byId("file").click() });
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
