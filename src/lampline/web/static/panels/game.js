// The course of a game: its clock, its broken rules, its end, and its checkpoint.

import { ask, attempt, can } from "../api.js";
import { factsOf } from "../board/scene.js";
import { layout, onLayout, reveal } from "../board/layout.js";
import { offersPanning } from "../board/pointer.js";
import { isDialogOpen } from "../dialogs.js";
import { button, byId, onClicks, setText } from "../dom.js";
import { placeOf } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state, watch } from "../state.js";
import { clock, hintCount, plural, sentence } from "../words.js";
import { dropIdea, keepIdea, note, recordSolve, restart, tryIdea } from "../store/actions.js";
import { openAs } from "../store/opening.js";
import { keep, shelved } from "../store/shelf.js";
import { cameSolved } from "../store/solves.js";
import { showCard } from "./card.js";
import { GRADES, anotherPuzzle, harderThan, hasAnother } from "./newgame.js";
import { showRecord } from "./record.js";
import { lesson, noteLearnt, showRules } from "./rules.js";

const MOST_FAULTS = 3;
const OFFER_MOVES = 3;
const CLOCK_SAVE_SECONDS = 20;

const WARNINGS = {
  multiple: "This puzzle has several solutions, so logic alone will not finish it.",
  none: "This puzzle has no solution. Edit shows which clues clash.",
};

const nextSignal = latestOnly();
const playing = () => state.sheet?.mode === "play";

const ideaButtons = () =>
  state.sheet.trying ? [button("Drop it", dropIdea), button("Keep the idea", keepIdea)] : [];

function showFaults(faults) {
  const more = faults.length > MOST_FAULTS && `And ${faults.length - MOST_FAULTS} more.`;
  const lines = [...faults.slice(0, MOST_FAULTS).map((fault) => sentence(fault.text)), more];
  showCard("coach", {
    tone: "bad",
    headline: faults.length > 1 ? "Rules are broken" : "A rule is broken",
    lines,
    actions: [
      ...ideaButtons(),
      layout.large &&
        button("Go there", () => reveal(faults[0].cells.map((cell) => placeOf(state.board, cell)))),
    ],
  });
}

function usualEnding() {
  const { board, genre, grade } = state.sheet;
  const again = hasAnother() && button("Another puzzle", () => anotherPuzzle(), { class: "primary" });
  const harder =
    can("engine") && GRADES.includes(grade) && button("A harder one", () => anotherPuzzle(harderThan({ ...board, genre, grade })));
  const isOneOfMany = can("engine") || shelved().length > 1;
  return {
    lines: [!again && isOneOfMany && "That was the last: every puzzle is solved."],
    actions: [again, harder, isOneOfMany && button("Record", showRecord)],
  };
}

let ending = usualEnding;

/** `chooser` gives the further `lines` and the `actions` of the card of a solved puzzle. */
export const endGamesWith = (chooser) => (ending = chooser);

function summary(sheet) {
  if (cameSolved(sheet)) return "This board came solved, so it is not on your record.";
  const { attempt, moves, hints, seconds } = sheet;
  const effort = `In ${clock(attempt.seconds)}, with ${plural(moves, "move")}`;
  if (attempt.seconds !== seconds) return `${effort}. Your first solve, in ${clock(seconds)}, stays on record.`;
  return hints === null ? `${effort}.` : `${effort} and ${hintCount(hints)}.`;
}

function celebrate() {
  recordSolve();
  noteLearnt();
  const { lines, actions } = ending();
  showCard("coach", { tone: "good", headline: "Solved", lines: [summary(state.sheet), ...lines], actions });
  document.body.classList.add("solved");
}

/** A full board that breaks no rule. The page knows a solution by itself, so that it needs no solver to say so. */
async function judge(signal) {
  await null; // The other watchers of this move come first.
  signal.throwIfAborted();
  if (factsOf(state.board).solved) return celebrate();
  const { faults } = await ask("check", { puzzle: kindOf(state.board).toMarkedRecord(state.board) }, signal);
  if (faults.length === 0) celebrate();
  else if (state.liveCheck) showFaults(faults);
}

function swipeAdvice() {
  if (!offersPanning()) return null;
  if (!state.panning) return "Dragging draws. Two fingers move and zoom the board.";
  return "Swipe to move the board, pinch to see all of it. To draw by dragging, turn Move off.";
}

let offered = null;

/** Keep a button on the card for the next few moves. */
export function offerAfterwards(action) {
  offered = { action, sheet: state.sheet, until: state.sheet.at + OFFER_MOVES };
  refreshProgress();
}

function showProgress() {
  const { progress, advice } = factsOf(state.board);
  const { trying, verdict } = state.sheet;
  const isNewlyTurned = layout.turned && state.sheet.moves === 0;
  const remarks = [
    WARNINGS[verdict],
    advice,
    trying && "You are trying an idea.",
    isNewlyTurned && "The board is turned on its side to fit the screen.",
    swipeAdvice(),
  ].filter(Boolean);
  const actions = ideaButtons();
  const hasOffer = offered?.sheet === state.sheet && state.sheet.at <= offered.until;
  if (hasOffer) actions.push(offered.action);
  if (isNewlyTurned) actions.push(button("Set it upright", () => byId("turn").click()));
  const rules = !advice && !trying && !hasOffer && lesson();
  const controls = rules ? [button("How to play", () => showRules())] : [];
  showCard("coach", { headline: progress, lines: [...remarks, rules], actions, controls });
}

export function showStanding() {
  const signal = nextSignal();
  document.body.classList.remove("solved");
  if (!playing()) return;
  const { faults, filled } = factsOf(state.board);
  if (state.liveCheck && faults.length) showFaults(faults);
  else showProgress();
  if (filled && !faults.length) attempt(() => judge(signal));
}

/** For news that must not push a hint or a fault off the card. */
const refreshProgress = () => playing() && byId("coach").dataset.tone === "quiet" && showProgress();

/** A page in a frame may be scrolled out of sight. */
let isOnScreen = true;

function tick() {
  if (!playing() || state.sheet.attempt.solved || document.hidden || !isOnScreen || isDialogOpen()) return;
  if (++state.sheet.attempt.seconds % CLOCK_SAVE_SECONDS === 0) keep(state.sheet, false);
  showClock();
}

let timed = null;

/** The seconds since its last save go with a sheet that is left. */
function keepTime() {
  const left = timed;
  timed = playing() ? state.sheet : null;
  if (left !== state.sheet && shelved().includes(left) && !left.attempt.solved) keep(left, false);
}

const showClock = () => setText(byId("clock"), clock(state.sheet.attempt.seconds));

let examining = new AbortController();

/** A puzzle from outside has no verdict and no grade yet. */
async function examine() {
  examining.abort();
  examining = new AbortController();
  const [{ sheet, board }, { signal }] = [state, examining];
  if (!playing()) return;
  if (!sheet.verdict) {
    const { status } = await ask("solve", about(board), signal);
    if (status in WARNINGS || status === "unique") note({ verdict: status });
  }
  if (sheet.verdict === "unique" && !sheet.grade)
    note({ grade: (await ask("grade", about(board), signal)).grade });
}

function showCheckpoint() {
  const { trying } = state.sheet;
  if (trying === byId("trial").hidden) {
    const hadFocus = byId("checkpoints").contains(document.activeElement);
    byId("checkpoint").hidden = trying;
    byId("trial").hidden = !trying;
    if (hadFocus) byId(trying ? "drop-trial" : "checkpoint").focus();
  }
}

export function setUpGame() {
  watch(["sheet", "board", "liveCheck", "online"], showStanding);
  watch(["revision", "panning"], refreshProgress);
  onLayout(refreshProgress);
  watch(["sheet"], keepTime);
  watch(["sheet", "revision"], showClock);
  watch(["sheet", "revision"], showCheckpoint);
  watch(["sheet", "online"], () => attempt(examine));
  setInterval(tick, 1000);
  new IntersectionObserver((entries) => (isOnScreen = entries.at(-1).isIntersecting)).observe(byId("viewport"));
  // It must run before the shelf's own listener, which sends what is unsent.
  addEventListener("pagehide", () => playing() && keep(state.sheet, false), { capture: true });
  onClicks({
    checkpoint: tryIdea,
    "keep-trial": keepIdea,
    "drop-trial": dropIdea,
    restart,
    "edit-puzzle": () => openAs("set"),
  });
}
