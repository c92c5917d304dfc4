// The setter's verdict. It is asked afresh after every edit, and shown part by part as it arrives.

import { ask, attempt } from "../api.js";
import { button, byId, html } from "../dom.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { cellName, cellNames, listed, plural, sentence, spaced } from "../words.js";
import { move } from "../store/actions.js";
import { showCard } from "./card.js";

const FEW_FIXES = 6;
const MOST_FIXES = 200;
const PATIENCE_MS = 60;

const nextSignal = latestOnly();

/** What is known of the present board: the fields of a report, with `grade`, `pending` and `trouble`. */
let known = {};

function overlay(fix = []) {
  const board = kindOf(state.board).withFix(state.board, fix);
  const shades = {
    doubt: known.doubtful ?? [],
    wrong: known.clash ?? [],
    spare: known.redundant ?? [],
    target: fix,
  };
  const shown = state.showForced && known.forced ? kindOf(board).withGrid(board, known.forced) : board;
  return { board: shown, shades, faint: true };
}

/** A walk-through, or a solution that was asked for, keeps the board until it is put away. */
function showOnBoard(fix) {
  if (!state.overlay || state.overlay.faint) update({ overlay: overlay(fix) });
}

function fixButton(fix) {
  const kind = kindOf(state.board);
  const label = listed(
    fix.map((edit) => `${kind.clueName(edit[2])} on ${cellName(edit)}`),
    2,
  );
  const [point, unpoint] = [() => showOnBoard(fix), () => showOnBoard()];
  const events = { onpointerenter: point, onfocus: point, onpointerleave: unpoint };
  return button(label, () => move(kind.withFix(state.board, fix)), { class: "fix", ...events });
}

function fixButtons({ fixes, allFixes }) {
  const shown = fixes.slice(0, allFixes ? MOST_FIXES : FEW_FIXES);
  const rest = fixes.length - shown.length;
  const more = allFixes
    ? html("span", {}, `and ${rest} more`)
    : button(`${rest} more…`, () => learn({ allFixes: true }));
  return [...shown.map(fixButton), rest > 0 && more];
}

function spareClues(redundant) {
  if (redundant.length === 0) return "No clue can be spared.";
  const clues = redundant.length === 1 ? "The clue" : `Any one of the ${redundant.length} clues`;
  return `${clues} in a dashed frame can go: ${cellNames(redundant)}.`;
}

function techniques({ techniques: uses, score }) {
  const names = Object.entries(uses).map(([name, count]) => `${spaced(name)} ×${count}`);
  return html("p", { class: "fine" }, [`Score ${Number(score.toFixed(1))}`, ...names].join(" · "));
}

const CARDS = {
  unique: ({ grade, redundant }) => ({
    tone: "good",
    headline: "One solution",
    chip: grade?.grade,
    lines: [redundant && spareClues(redundant), grade && techniques(grade)],
  }),
  multiple: ({ doubtful, fixes }) => ({
    tone: "doubt",
    headline: "Several solutions",
    lines: [
      doubtful && `They differ on ${plural(doubtful.length, "hatched cell")}: ${cellNames(doubtful)}.`,
      fixes?.length && `${fixes.length > 1 ? "Each of these fixes" : "This fix"} leaves exactly one:`,
    ],
    actions: fixes ? fixButtons(known) : [],
  }),
  none: ({ clash }) => ({
    tone: "bad",
    headline: "No solution",
    lines: [
      clash && (clash.length ? clashText(clash) : "The board's shape is to blame, whatever the clues."),
    ],
  }),
};

const clashText = (clash) =>
  clash.length > 1
    ? `The clues on ${cellNames(clash)} clash.`
    : `The clue on ${cellNames(clash)} cannot be met.`;

function show() {
  const { status, pending, trouble } = known;
  const waiting = pending
    ? { tone: "busy", headline: "Checking…" }
    : { tone: "doubt", headline: "No verdict" };
  const card = CARDS[status]?.(known) ?? waiting;
  const working = pending && status && html("p", { class: "fine working" }, "Working out the details…");
  showCard("verdict", { ...card, lines: [...(card.lines ?? []), working, trouble && sentence(trouble)] });
  byId("verdict").ariaBusy = Boolean(pending && !status);
  byId("verdict").dataset.complete = !pending;
}

function learn(facts) {
  known = { ...known, ...facts };
  show();
}

function learnReport({ limit, status, ...details }) {
  learn({
    ...details,
    ...(status in CARDS && { status }),
    ...(limit && { trouble: `${limit} before all was known` }),
  });
  showOnBoard();
}

/** The report and the grade are asked side by side. If they take long, the status is asked by itself. */
async function inquire(signal) {
  const put = (question) => ask(question, about(state.board), signal);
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
    async () => learnReport(await put("analyze")),
    (trouble) => learn({ trouble }),
  );
  clearTimeout(timer);
  if (known.status === "unique") await grading;
  if (signal.aborted) return;
  learn({ pending: false, trouble: known.trouble ?? (known.status === "unique" && noGrade) });
}

function renew() {
  const signal = nextSignal();
  if (state.sheet.mode !== "set") return;
  known = { pending: true };
  inquire(signal);
  show();
}

export function setUpVerdict() {
  watch(["sheet", "board"], renew);
  watch(["online"], () => state.online && known.trouble && renew());
  watch(["overlay"], () => state.sheet.mode === "set" && !state.overlay && showOnBoard());
  watch(["showForced"], () => state.sheet.mode === "set" && showOnBoard());
}
