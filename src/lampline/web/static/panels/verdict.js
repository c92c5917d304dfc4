// The setter's verdict. It is asked afresh after every edit, and shown part by part as it arrives.

import { ask, attempt } from "../api.js";
import { button, byId, html } from "../dom.js";
import { bare, cellAt, hasMarks, samePuzzle } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { state, update, watch } from "../state.js";
import { cellName, cellNames, listed, numeral, plural, sentence, spaced } from "../words.js";
import { hidesSolution, move, note, spoilsAGame } from "../store/actions.js";
import { showCard } from "./card.js";
import { stripOf } from "./strip.js";

const FEW_FIXES = 6;
const MOST_FIXES = 200;
const MOST_NAMED = 6;
const PATIENCE_MS = 60;

/** The sheet and the puzzle that the questions under way are about, and their means of withdrawal. */
let asked = { withdrawal: new AbortController() };

/** What is known of the present board: the fields of a report, with `grade`, `pending` and `trouble`. */
let known = {};

const showsForced = () => state.showForced && !spoilsAGame();

function overlay(fix = []) {
  const board = kindOf(state.board).withFix(bare(state.board), fix);
  const shades = {
    doubt: (!isUntouched() && known.doubtful) || [],
    wrong: known.clash ?? [],
    spare: known.redundant ?? [],
    target: fix,
  };
  const shown = showsForced() && known.forced ? kindOf(board).withGrid(board, known.forced) : board;
  return { board: { ...shown, marks: shown.marks.replaceAll("+", ".") }, shades, faint: true };
}

/** A walk-through, or a solution that was asked for, keeps the board until it is put away. */
function showOnBoard(fix) {
  if (state.sheet.mode !== "set") return;
  byId("show-forced").checked = showsForced();
  if (state.overlay && !state.overlay.faint) return;
  update({ overlay: hasMarks(state.board) && !hidesSolution() ? null : overlay(fix) });
}

/** Like edits are named together: "new block on r1c2 and r3c4; 2 on r5c5". */
function fixName(fix) {
  const { board } = state;
  const nameOf = (edit) => kindOf(board).editName(edit[2], board.clues[cellAt(board, edit)]);
  const named = fix.slice(0, MOST_NAMED);
  const parts = [...Map.groupBy(named, nameOf)].map(
    ([name, edits]) => `${name} on ${listed(edits.map(cellName), MOST_NAMED)}`,
  );
  return [...parts, ...(fix.length > named.length ? [`and ${numeral(fix.length - named.length)} more`] : [])].join(
    "; ",
  );
}

export function fixButton(fix, outcome = "") {
  const kind = kindOf(state.board);
  const [point, unpoint] = [() => showOnBoard(fix), () => showOnBoard()];
  const events = { onpointerenter: point, onfocus: point, onpointerleave: unpoint, onblur: unpoint };
  return button(fixName(fix) + outcome, () => move(kind.withFix(bare(state.board), fix)), { class: "fix", ...events });
}

function fixButtons({ fixes, allFixes }) {
  const shown = fixes.slice(0, allFixes ? MOST_FIXES : FEW_FIXES);
  const rest = fixes.length - shown.length;
  const more = allFixes
    ? html("span", {}, `and ${rest} more`)
    : button(`${rest} more…`, () => learn({ allFixes: true }));
  return [...shown.map((fix) => fixButton(fix)), rest > 0 && more];
}

function spareClues(redundant, isPartial) {
  if (redundant.length === 0) return !isPartial && "No clue can be spared.";
  const clues = redundant.length === 1 ? "The clue" : `Any one of the ${redundant.length} clues`;
  return `${clues} in a dashed frame can go${isPartial ? ", and perhaps others" : ""}: ${cellNames(redundant)}.`;
}

function techniques({ techniques: uses, score }) {
  const names = Object.entries(uses).map(([name, count]) => `${spaced(name)} ×${count}`);
  return html("p", { class: "fine" }, [`Score ${Number(score.toFixed(1))}`, ...names].join(" · "));
}

const fixLines = ({ fixes }) =>
  fixes?.length
    ? [
        `${fixes.length > 1 ? "Each of these fixes" : "This fix"} leaves exactly one:`,
        html("div", { class: "row" }, ...fixButtons(known)),
      ]
    : [];

/** `partial` names the fields that the library had not finished. */
const CARDS = {
  unique: ({ grade, redundant, partial }) => ({
    tone: "good",
    headline: "One solution",
    chip: grade?.grade,
    lines: [
      grade && stripOf(grade),
      redundant && spareClues(redundant, partial?.redundant),
      grade && techniques(grade),
    ],
  }),
  multiple: ({ doubtful, partial }) => ({
    tone: "doubt",
    headline: "Several solutions",
    lines: [
      doubtful?.length &&
        `They differ on ${partial?.doubtful ? "at least " : ""}${plural(doubtful.length, "hatched cell")}: ${cellNames(doubtful)}.`,
      ...fixLines(known),
    ],
  }),
  none: ({ clash, partial }) => ({
    tone: "bad",
    headline: "No solution",
    lines: [
      clash && (clash.length ? clashText(clash) : "No loop can pass through all the cells of this shape."),
      partial?.clash && "Some of them may have no part in it.",
      ...fixLines(known),
    ],
  }),
};

const clashText = (clash) =>
  clash.length > 1
    ? `The clues on ${cellNames(clash)} clash.`
    : `The clue on ${cellNames(clash)} cannot be met.`;

const FIRST_STEPS = {
  lightup: "Tap cells to draw blocks. Then number them yourself, or use Fill in the numbers.",
  meander: "Tap cells to place holes and tiles. For line art to plot, use Random.",
  simpleloop: "Tap cells to make holes, until just one loop is left.",
};

/** Hatching and fixes tell a setter nothing before the first clue. */
const isUntouched = () =>
  known.status === "multiple" && state.sheet.at === 0 && !/[^.]/.test(state.board.clues);

function show() {
  const { status, pending, trouble } = known;
  const waiting = pending
    ? { tone: "busy", headline: "Checking…" }
    : { tone: "doubt", headline: "No verdict" };
  const blank = isUntouched() && { headline: "A blank board", lines: [FIRST_STEPS[state.sheet.genre]] };
  const card = blank || (CARDS[status]?.(known) ?? waiting);
  const working = pending && status && html("p", { class: "fine working" }, "Working out the details…");
  const veil =
    (hidesSolution() || (known.forced && state.showForced && spoilsAGame())) &&
    html("p", { class: "fine" }, "The solution is hidden while you are still playing this puzzle.");
  showCard("verdict", {
    ...card,
    lines: [...(card.lines ?? []), working, trouble && sentence(trouble), veil],
  });
  byId("verdict").ariaBusy = Boolean(pending && !status);
  byId("verdict").dataset.complete = !pending;
}

function learn(facts) {
  known = { ...known, ...facts };
  show();
  if (known.status) note({ verdict: known.status });
  if (known.grade) note({ grade: known.grade.grade });
}

function learnReport({ limit, status, partial = {}, ...finished }) {
  const { status: begun, ...unfinished } = partial;
  const found = [status, begun].find((one) => one in CARDS);
  const details = Object.fromEntries(Object.entries(finished).filter(([, value]) => value !== null));
  learn({ ...unfinished, ...details, partial, ...(found && { status: found }) });
  showOnBoard();
  return limit;
}

/** The report and the grade are asked side by side. A hard board gets its status and a glance at the report first. */
async function inquire(signal) {
  const { board, sheet } = state;
  const put = (question, options) => ask(question, about(board, options), signal);
  const askStatus = async () => {
    const { status } = await put("solve");
    if (status in CARDS) learn({ status });
  };
  const timer = setTimeout(() => signal.aborted || known.status || attempt(askStatus), PATIENCE_MS);
  let noGrade;
  const grading = attempt(
    async () => learn({ status: "unique", grade: await put("grade") }),
    (cause) => (noGrade = cause),
  );
  await attempt(
    async () => {
      const report = async (glance) =>
        learnReport(await put("analyze", { genre: sheet.genre, glance }));
      const limit = (await report(true)) && (await report(false));
      if (limit) learn({ trouble: `${limit} before all was known` });
    },
    (trouble) => learn({ trouble }),
  );
  clearTimeout(timer);
  if (known.status === "unique") await grading;
  if (signal.aborted) return;
  learn({ pending: false, trouble: known.trouble ?? (known.status === "unique" && noGrade) });
}

function renew() {
  asked.withdrawal.abort();
  asked = { sheet: state.sheet, board: state.board, withdrawal: new AbortController() };
  if (state.sheet.mode !== "set") return;
  known = { pending: true };
  if (hidesSolution()) showOnBoard();
  inquire(asked.withdrawal.signal);
  byId("show-forced").checked = showsForced();
  show();
}

export function setUpVerdict() {
  const isAsked = () => asked.sheet === state.sheet && samePuzzle(asked.board, state.board);
  watch(["sheet", "board"], () => (isAsked() ? showOnBoard() : renew()));
  watch(["online"], () => state.online && known.trouble && renew());
  watch(["overlay"], () => state.overlay || showOnBoard());
  watch(["unveiled", "showForced"], () => {
    showOnBoard();
    if (state.sheet.mode === "set") show();
  });
  byId("show-forced").addEventListener("change", () => update({ unveiled: true }));
}
