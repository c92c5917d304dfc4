// The form that generates a puzzle, or a book of them.

import { Refusal, ask, attempt } from "../api.js";
import { byId, download, onClicks, onSubmit, setText } from "../dom.js";
import { kindOf } from "../kinds/index.js";
import { state, watch } from "../state.js";
import { sentence } from "../words.js";
import { checkSize, openGenerated } from "../store/opening.js";

let running = new AbortController();

function options() {
  const fields = Object.fromEntries(new FormData(byId("new-game")));
  const match = /^\s*(\d+)\s*(?:[x×]\s*(\d+))?\s*$/i.exec(fields.size);
  if (!match) throw new Refusal("give a size such as 10 or 18x10");
  const size = [Number(match[1]), Number(match[2] ?? match[1])];
  checkSize(...size);
  return { size, grade: fields.grade, ...kindOf(state.board).generatorOptions(fields) };
}

function report(text, busy = false) {
  setText(byId("new-game-note"), text);
  byId("stop-generating").hidden = !busy;
}

/** Play may go on meanwhile: a move does not withdraw the work. */
function run(note, work) {
  running.abort();
  running = Object.assign(new AbortController(), { work });
  report(note, true);
  const { signal } = running;
  return attempt(
    () => work(signal).then(() => report("")),
    (cause) => report(sentence(cause)),
  );
}

function stop() {
  running.abort();
  report("");
}

async function generate(signal) {
  await openGenerated(state.board.kind, options(), signal);
  scrollTo({ top: 0 });
  byId("cells").focus({ preventScroll: true });
}

async function makeBook(signal) {
  const body = { kind: state.board.kind, count: Number(byId("book-count").value), ...options() };
  download("lampline-book.pdf", await ask("book", body, signal));
}

/** The next puzzle is like the open one, if that is a proper puzzle. */
function suggest({ size, grade }) {
  const { board, sheet } = state;
  const ownSize = board.width === board.height ? board.width : `${board.width}x${board.height}`;
  size.value = sheet.grade ? ownSize : kindOf(board).usualSize;
  grade.value = sheet.grade ?? "medium";
}

export function setUpNewGame() {
  const form = byId("new-game");
  watch(["sheet"], () => {
    if (running.work === generate) stop();
    suggest(form.elements);
  });
  onSubmit(form, () => run("Generating…", generate));
  onClicks({ "make-book": () => run("Making the book…", makeBook), "stop-generating": stop });
}
