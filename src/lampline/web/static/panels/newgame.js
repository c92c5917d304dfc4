// Ordering a puzzle, or a book of them.

import { Refusal, ask, attempt, can } from "../api.js";
import { button, byId, download, html, onClicks, onSubmit, setText } from "../dom.js";
import { GENRES } from "../kinds/index.js";
import { dismiss, notify } from "../notices.js";
import { latestOnly, state } from "../state.js";
import { sentence, spaced } from "../words.js";
import { show } from "../store/actions.js";
import { checkSize, generate, openGenerated } from "../store/opening.js";
import { inFolderOrder } from "../store/shelf.js";
import { showCard } from "./card.js";

/** A small size may have fewer puzzles than a book needs. */
const MOST_REPEATS = 30;

const form = () => byId("new-game");
const nextSignal = latestOnly();

/** The order that each generated sheet came from, so that the next can be like it in every way. */
const orders = new WeakMap();

function order() {
  const { genre, size: typed, blocks, doubles, ...fields } = Object.fromEntries(new FormData(form()));
  const match = /^\s*(\d+)\s*(?:[x×]\s*(\d+))?\s*$/i.exec(typed);
  if (!match) throw new Refusal("give a size such as 10 or 18x10");
  const size = [Number(match[1]), Number(match[2] ?? match[1])];
  checkSize(...size);
  const options = { size, ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) };
  if (blocks) options.blocks = Number(blocks);
  if (genre === "meander") options.doubles = Boolean(doubles);
  return [genre, options];
}

async function fulfil([genre, options], signal) {
  await openGenerated(genre, options, signal);
  orders.set(state.sheet, [genre, options]);
  byId("new-dialog").close();
  byId("cells").focus({ preventScroll: true });
}

function report(text, busy = false) {
  setText(byId("new-game-note"), text);
  byId("stop-generating").hidden = !busy;
}

/** The form's order outlasts a change of board, since the first board may arrive behind the dialog. */
let ordering = new AbortController();

function stop() {
  nextSignal();
  ordering.abort();
  report("");
}

function submit() {
  stop();
  ordering = new AbortController();
  report("Generating…", true);
  attempt(
    () => fulfil(order(), ordering.signal),
    (cause) => report(sentence(cause)),
  );
}

function orderLike({ board, genre, grade }) {
  const size = grade ? [board.width, board.height] : GENRES[genre].usualSize;
  return [
    genre,
    { size, grade: grade ?? "easy", ...(genre === "meander" && { doubles: board.doubles }) },
  ];
}

function nextInBook() {
  const sheets = inFolderOrder();
  const next = [...sheets.slice(sheets.indexOf(state.sheet)), ...sheets].find((sheet) => !sheet.solved);
  if (next) show(next);
}

export const hasAnother = () => can("engine") || inFolderOrder().some((sheet) => !sheet.solved);

export const GRADES = ["easy", "medium", "hard", "expert", "extreme"];

/** A smaller board has few extreme puzzles, or none. */
const LEAST_EXTREME_SIDE = 8;

/** The size and grade of the next puzzle up: the next grade, and after the last a larger board. */
export function harderThan({ genre, width, height, grade }) {
  const next = GRADES[GRADES.indexOf(grade) + 1];
  // Holes alone seldom make an extreme puzzle, so the generator refuses to try.
  if (!next || (next === "extreme" && genre === "simpleloop")) return { size: [width + 2, height + 2], grade };
  const least = next === "extreme" ? LEAST_EXTREME_SIDE : 1;
  return { size: [width, height].map((side) => Math.max(side, least)), grade: next };
}

/** Like the open puzzle, but for these options. */
export function anotherPuzzle(changes = {}) {
  if (!can("engine")) return nextInBook();
  const [genre, options] = orders.get(state.sheet) ?? orderLike(state.sheet);
  orderPuzzle(genre, { ...options, ...changes });
}

export function orderPuzzle(genre, options) {
  const giveUp = (lines) => {
    nextSignal();
    showCard("coach", {
      tone: "doubt",
      headline: "No new puzzle",
      lines,
      actions: [button("Choose another", showDialog)],
    });
  };
  const headline = state.loading ? "Loading the solver…" : "Generating…";
  showCard("coach", { tone: "busy", headline, actions: [button("Stop", () => giveUp([]))] });
  attempt(
    () => fulfil([genre, options], nextSignal()),
    (cause) => giveUp([sentence(cause)]),
  );
}

let bookMaking = new AbortController();

/** In points. */
const SHEETS = { A4: [595.28, 841.89], Letter: [612, 792] };

function bookDesign() {
  const { value } = byId("book-form");
  if (value === "worksheet") return { worksheet: true, trim: SHEETS[byId("sheet-paper").control.value] };
  return value ? { [value]: true } : {};
}

function offerSheets({ target }) {
  byId("sheet-paper").hidden = target.value !== "worksheet";
  if (target.value === "worksheet") byId("book-count").value = 6;
}

async function bookOf([genre, options], count, design, signal, tell) {
  const puzzles = new Map();
  for (let tries = 0; puzzles.size < count; tries++) {
    if (tries - puzzles.size > MOST_REPEATS)
      throw new Refusal(`only ${puzzles.size} different puzzles were found; try a larger size`);
    tell(`Making the book: puzzle ${puzzles.size + 1} of ${count}.`);
    const puzzle = await generate(genre, options, signal);
    puzzles.set(JSON.stringify(puzzle.grid), puzzle);
  }
  tell("Making the book: its pages.");
  return ask("book", { puzzles: [...puzzles.values()], ...design }, signal);
}

/** A book is made in the background. Only its own Stop ends it. */
async function makeBook() {
  const [wanted, count, design] = [order(), Number(byId("book-count").value), bookDesign()];
  const name = design.worksheet ? "lampline-worksheet.pdf" : "lampline-book.pdf";
  byId("new-dialog").close();
  byId("make-book").disabled = true;
  bookMaking = new AbortController();
  const tell = (text) => notify(text, "book", ["Stop", () => bookMaking.abort()]);
  const work = async () =>
    download(name, await bookOf(wanted, count, design, bookMaking.signal, tell));
  await attempt(work, (cause) => notify(`No book was made: ${cause}`));
  dismiss("book");
  byId("make-book").disabled = false;
}

let techniques = null;

async function offerOptions() {
  const { genre, technique } = form().elements;
  for (const part of form().querySelectorAll("[data-for]"))
    part.hidden = part.disabled = part.dataset.for !== genre.value;
  if (technique.dataset.genre === genre.value) return;
  technique.replaceChildren(html("option", { value: "" }, "none in particular"));
  techniques ??= await ask("techniques", {});
  const option = ([name, level]) =>
    html("option", { value: name, "data-level": level }, `${spaced(name)} (${level})`);
  technique.replaceChildren(
    technique.firstChild,
    ...Object.entries(techniques[genre.value]).map(option),
  );
  technique.dataset.genre = genre.value;
}

/** The next puzzle is like the open one, if that is a proper puzzle. */
function showDialog() {
  report("");
  const { elements } = form();
  if (state.sheet) {
    const [genre, { size, grade, doubles }] = orderLike(state.sheet);
    elements.genre.value = genre;
    elements.size.value = [...new Set([size].flat())].join("x");
    elements.grade.value = grade;
    elements.doubles.checked = genre !== "meander" || doubles;
  }
  attempt(offerOptions);
  byId("new-dialog").showModal();
}

export function setUpNewGame() {
  const { genre, grade, technique } = form().elements;
  genre.addEventListener("change", () => attempt(offerOptions));
  technique.addEventListener(
    "change",
    () => (grade.value = technique.selectedOptions[0].dataset.level ?? grade.value),
  );
  byId("new-dialog").addEventListener("close", () => byId("stop-generating").hidden || stop());
  byId("book-form").addEventListener("change", offerSheets);
  onSubmit(form(), submit);
  onClicks({
    "show-new": showDialog,
    "make-book": () => attempt(makeBook, (cause) => report(sentence(cause))),
    "stop-generating": stop,
  });
}
