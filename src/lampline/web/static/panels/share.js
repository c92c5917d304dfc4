// The Share dialog. Its picture shows one position, and every link, text and picture holds that very position.

import { Refusal, ask, attempt, can } from "../api.js";
import { smallPicture } from "../board/picture.js";
import { isWhole } from "../board/scene.js";
import { byId, download, html, onClicks, setText } from "../dom.js";
import { bare, hasMarks } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state } from "../state.js";
import { listed, sentence } from "../words.js";
import { linkTo, recordOf } from "../store/link.js";
import { toSave } from "../store/savefile.js";

const ENDINGS = { json: "jsonl" };
const DOWNLOADS = ["svg", "png", "pdf", "plot"];

const nextSignal = latestOnly();
const say = (text) => setText(byId("share-note"), text && sentence(text));
const fileName = (ending) =>
  `${state.sheet.label
    .replace(/[\\/:*?"<>|\p{C}]+/gu, " ")
    .trim()
    .slice(0, 80)}.${ending}`;

function run(work) {
  const note = byId("share-note");
  say("");
  note.classList.remove("refused");
  return attempt(work, (cause) => {
    say(cause);
    note.classList.add("refused");
    note.scrollIntoView({ block: "nearest" });
  });
}

/** The position that is shared, or null while it is sought. */
let subject = null;

/** Each format's text and what it `drops`, or the `error` that says why it cannot hold this puzzle. */
let written = {};
let preferredFormat = null;

const record = () => recordOf(subject, state.sheet.title);

/** With the marks of a hint or a walk-through, but never the clues of a fix that is only pointed at. */
function onShow() {
  const { marks, links } = state.overlay?.board ?? state.board;
  return { ...state.board, marks, links };
}

/** A solution that is on the board already is the one that counts. */
async function solved(signal) {
  if (isWhole(onShow())) return onShow();
  const { solution, status, limit } = await ask("solve", about(state.board), signal);
  if (!solution) throw new Refusal(limit ?? "the puzzle has no solution");
  if (status !== "unique") say("This is one solution, and not known to be the only one.");
  return kindOf(state.board).withGrid(state.board, solution);
}

const SUBJECTS = { shown: onShow, puzzle: () => bare(state.board), solution: solved };

/** To ask for a plot is to ask for a line, so the puzzle alone gives way to the line on show. */
const plotted = () => (hasMarks(subject) ? subject : onShow());

function showText() {
  const { text = "", drops = [] } = written[byId("share-format").value] ?? {};
  byId("share-text").value = text;
  setText(byId("format-note"), drops.length ? `This format leaves out ${listed(drops)}.` : "");
  byId("copy-text").disabled = byId("download-text").disabled = !text;
}

function showFormats(formats) {
  const isPartial = record().drawn && !isWhole(subject);
  for (const { drops } of Object.values(formats)) {
    if (isPartial && drops && !drops.includes("the marks")) drops.push("whatever is not a whole tile");
  }
  written = { ...formats, json: { text: JSON.stringify(record()) } };
  const able = Object.keys(written).filter((name) => written[name].text);
  const keepsMarks = (name) => !written[name].drops?.some((part) => part !== "the title");
  byId("share-format").replaceChildren(...able.map((name) => html("option", {}, name)));
  byId("share-format").value = able.includes(preferredFormat)
    ? preferredFormat
    : ["puzzlink", ...able].find((name) => able.includes(name) && keepsMarks(name));
  showText();
}

function showSubject(board) {
  subject = board;
  byId("share-picture").replaceChildren(...(board ? [smallPicture(board)] : []));
  byId("share-link").value = board ? linkTo(record()) : "";
  byId("copy-link").disabled = !board;
  for (const name of DOWNLOADS) byId(`download-${name}`).disabled = !board;
  byId("download-plot").hidden = state.board.kind !== "meander";
  byId("plot-options").hidden = !(board?.kind === "meander" && isWhole(plotted()));
  written = {};
  showText();
}

async function refresh() {
  const signal = nextSignal();
  showSubject(null);
  showSubject(await SUBJECTS[byId("share-content").value](signal));
  if (!hasMarks(subject) && hasMarks(onShow()))
    say("The marks are left out. To send them too, choose “What is on show”.");
  if (state.loading) byId("share-text").placeholder = "Loading the solver…";
  showFormats(await ask("write", { puzzle: record() }, signal));
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    throw new Refusal("the browser would not copy it; it is selected, so press Ctrl+C");
  }
  say("Copied");
}

function printStyle() {
  const cell = byId("print-cell").control.valueAsNumber || undefined;
  return byId("print-style").checked ? { print: true, cell } : {};
}

async function downloadPicture(ending, plot = false) {
  const board = plot ? plotted() : subject;
  if (plot && !isWhole(board))
    throw new Refusal("a plot is one closed line: finish it, or choose “The puzzle, solved”");
  const { puzzle, ...drawn } = kindOf(board).pictured(board);
  const body = {
    puzzle,
    title: record().id ?? "",
    ending,
    ...(plot
      ? { plot, paper: byId("plot-paper").value, pen: byId("plot-pen").valueAsNumber || undefined }
      : { ...drawn, ...printStyle() }),
  };
  download(fileName(plot ? "plot.svg" : ending), await ask("draw", body));
}

function downloadText() {
  const { value } = byId("share-format");
  download(fileName(ENDINGS[value] ?? "txt"), new Blob([`${written[value].text}\n`]));
}

async function downloadPlayable() {
  download(
    fileName("html"),
    await ask("playable", { puzzle: recordOf(bare(state.board), state.sheet.title) }),
  );
  if (subject && hasMarks(subject)) say("The playable page has the puzzle alone, without the marks on show.");
}

function downloadSave() {
  download(fileName("lampline.json"), new Blob([`${JSON.stringify(toSave(state.sheet))}\n`]));
  if (state.sheet.boards.some(hasMarks)) say("The save file has every move, so it may give the solution away.");
}

/** `content` is a key of SUBJECTS. Marks may give the solution away, so they go out only if they are asked for. */
export function showShare(content = "puzzle") {
  if (!state.sheet) return;
  byId("share-content").value = content;
  byId("share-dialog").showModal();
  run(refresh);
}

export function setUpShare() {
  const reach = can("server")
    ? "Paste it into Lampline, on any port. For someone without Lampline, download the playable page."
    : "Opens for anyone.";
  setText(byId("link-note"), reach);
  byId("share-content").addEventListener("change", () => run(refresh));
  byId("print-style").addEventListener("change", ({ target }) => (byId("print-cell").hidden = !target.checked));
  byId("share-format").addEventListener("change", ({ target }) => {
    preferredFormat = target.value;
    showText();
  });
  onClicks({
    "show-share": showShare,
    "copy-link": () => run(() => copy(byId("share-link"))),
    "copy-text": () => run(() => copy(byId("share-text"))),
    "download-text": downloadText,
    "download-svg": () => run(() => downloadPicture("svg")),
    "download-png": () => run(() => downloadPicture("png")),
    "download-pdf": () => run(() => downloadPicture("pdf")),
    "download-plot": () => run(() => downloadPicture("svg", true)),
    "download-playable": () => run(downloadPlayable),
    "download-save": downloadSave,
    "rescue-save": downloadSave,
  });
}
