// The course of a game: its clock, its broken rules, its end, and its checkpoint.

import { ask, attempt } from "../api.js";
import { factsOf } from "../board/scene.js";
import { button, byId, onClicks, setText } from "../dom.js";
import { bare } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { clock, plural, sentence } from "../words.js";
import { goTo, move, revise } from "../store/actions.js";
import { openBoard } from "../store/opening.js";
import { keep } from "../store/shelf.js";
import { showCard } from "./card.js";

const MOST_FAULTS = 3;
const CLOCK_SAVE_SECONDS = 20;

const nextSignal = latestOnly();
const playing = () => state.sheet?.mode === "play";

function showFaults(faults) {
  const more = faults.length > MOST_FAULTS && `And ${faults.length - MOST_FAULTS} more.`;
  const lines = [...faults.slice(0, MOST_FAULTS).map((fault) => sentence(fault.text)), more];
  showCard("coach", {
    tone: "bad",
    headline: faults.length > 1 ? "Rules are broken" : "A rule is broken",
    lines,
  });
}

function celebrate() {
  if (!state.sheet.solved) revise((sheet) => Object.assign(sheet, { solved: true, checkpoint: null }));
  const again = button("Another puzzle", () => byId("new-game").requestSubmit(), { class: "primary" });
  const lines = [`In ${clock(state.sheet.seconds)}, with ${plural(state.sheet.at, "move")}.`];
  showCard("coach", { tone: "good", headline: "Solved", lines, actions: [again] });
}

/** Only the library's own checker may call a board solved. */
async function judge(signal) {
  const { faults } = await ask("check", { puzzle: kindOf(state.board).toMarkedRecord(state.board) }, signal);
  if (faults.length === 0) celebrate();
  else if (state.liveCheck) showFaults(faults);
}

export function showStanding() {
  const signal = nextSignal();
  if (!playing()) return;
  const { faults, filled, progress } = factsOf(state.board);
  if (state.liveCheck && faults.length) showFaults(faults);
  else showCard("coach", { headline: progress });
  if (filled && !faults.length) attempt(() => judge(signal));
}

function tick() {
  if (!playing() || state.sheet.solved || document.hidden) return;
  if (++state.sheet.seconds % CLOCK_SAVE_SECONDS === 0) keep(state.sheet, false);
  showClock();
}

const showClock = () => setText(byId("clock"), clock(state.sheet.seconds));

/** An imported puzzle has no grade yet. One without a single solution has none at all. */
function findGrade() {
  const { sheet, board } = state;
  if (!playing() || sheet.grade) return;
  const work = async () => {
    sheet.grade = (await ask("grade", about(board), AbortSignal.timeout(5000))).grade;
    update({ revision: state.revision + 1 });
  };
  work().catch(() => {});
}

function showCheckpoint() {
  const trying = state.sheet.checkpoint !== null;
  if (trying === byId("trial").hidden) {
    const hadFocus = byId("checkpoints").contains(document.activeElement);
    byId("checkpoint").hidden = trying;
    byId("trial").hidden = !trying;
    if (hadFocus) byId(trying ? "drop-trial" : "checkpoint").focus();
  }
}

const keepTrial = () => revise((sheet) => (sheet.checkpoint = null));

function dropTrial() {
  goTo(state.sheet.checkpoint);
  keepTrial();
}

function restart() {
  move(bare(state.board));
  if (state.sheet.solved) revise((sheet) => Object.assign(sheet, { solved: false, seconds: 0 }));
}

export function setUpGame() {
  watch(["sheet", "board", "liveCheck", "online"], showStanding);
  watch(["sheet", "revision"], showClock);
  watch(["sheet", "revision"], showCheckpoint);
  watch(["sheet"], findGrade);
  setInterval(tick, 1000);
  // It must run before the shelf's own listener, which sends what is unsent.
  addEventListener("pagehide", () => playing() && keep(state.sheet, false), { capture: true });
  onClicks({
    checkpoint: () => revise((sheet) => (sheet.checkpoint = sheet.at)),
    "keep-trial": keepTrial,
    "drop-trial": dropTrial,
    restart,
    "edit-puzzle": () => openBoard("set", state.board, { title: state.sheet.title }),
  });
}
