// The Share dialog: a link, the puzzle in any format, a picture, or the save.

import { Refusal, ask, attempt } from "../api.js";
import { byId, download, html, onClicks, setText } from "../dom.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state } from "../state.js";
import { sentence, sizeName } from "../words.js";
import { toSave } from "../store/savefile.js";

const ENDINGS = { json: "jsonl" };

const nextSignal = latestOnly();
const say = (text) => setText(byId("share-note"), text && sentence(text));
const fileName = (ending) => `${state.board.kind}-${sizeName(state.board).replace("×", "x")}.${ending}`;

function run(work) {
  say("");
  return attempt(work, say);
}

function chosen() {
  const { board } = state;
  return byId("share-content").value === "marks"
    ? { puzzle: kindOf(board).toMarkedRecord(board) }
    : about(board);
}

/** Each format's text, or why it cannot hold this puzzle. */
let written = {};

function showText() {
  const { text = "", error = "" } = written[byId("share-format").value] ?? {};
  Object.assign(byId("share-text"), { value: text, placeholder: error && sentence(error) });
  byId("copy-text").disabled = byId("download-text").disabled = !text;
}

function showFormats(formats) {
  const select = byId("share-format");
  const wanted = select.value;
  written = formats;
  select.replaceChildren(...Object.keys(formats).map((name) => html("option", {}, name)));
  if (wanted in formats) select.value = wanted;
  showText();
}

/** A puzz.link address works for anyone. Where that cannot hold the puzzle, the link is to this app. */
function showLink(formats = {}) {
  const own = `${location.origin}/#puzzle=${encodeURIComponent(JSON.stringify(chosen().puzzle))}`;
  const common = byId("share-content").value !== "marks" && formats.puzzlink?.text;
  byId("share-link").value = common || own;
  setText(
    byId("link-note"),
    common ? "Opens on puzz.link, for anyone." : "Opens wherever Lampline runs on this port.",
  );
}

async function refresh() {
  showLink();
  written = {};
  showText();
  const formats = await ask("write", chosen(), nextSignal());
  showFormats(formats);
  showLink(formats);
}

async function copy(field) {
  field.select();
  await navigator.clipboard.writeText(field.value).catch(() => {
    throw new Refusal("the browser would not copy it; it is selected, so press Ctrl+C");
  });
  say("Copied");
}

async function downloadPicture(ending, plot = false) {
  const solve = byId("share-content").value === "solution";
  const subject = solve || plot ? "solve" : "position";
  download(fileName(ending), await ask("draw", { ...chosen(), ending, subject, look: { plot } }));
}

function downloadText() {
  const { value } = byId("share-format");
  download(fileName(ENDINGS[value] ?? "txt"), new Blob([`${written[value].text}\n`]));
}

function downloadSave() {
  download(fileName("lampline.json"), new Blob([`${JSON.stringify(toSave(state.sheet))}\n`]));
}

function showDialog() {
  if (!state.sheet) return;
  byId("share-dialog").showModal();
  run(refresh);
}

export function setUpShare() {
  byId("share-content").addEventListener("change", () => run(refresh));
  byId("share-format").addEventListener("change", showText);
  onClicks({
    "show-share": showDialog,
    "copy-link": () => run(() => copy(byId("share-link"))),
    "copy-text": () => run(() => copy(byId("share-text"))),
    "download-text": downloadText,
    "download-svg": () => run(() => downloadPicture("svg")),
    "download-png": () => run(() => downloadPicture("png")),
    "download-pdf": () => run(() => downloadPicture("pdf")),
    "download-plot": () => run(() => downloadPicture("svg", true)),
    "download-save": downloadSave,
    "rescue-save": downloadSave,
  });
}
