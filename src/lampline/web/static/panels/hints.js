// Help for a player: hints in stages, "am I right so far?", and the way back to before a mistake.

import { ask, attempt } from "../api.js";
import { factsOf } from "../board/scene.js";
import { reveal } from "../board/layout.js";
import { button, byId, onClicks, setText } from "../dom.js";
import { cellAt } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { cellNames, plural, sentence } from "../words.js";
import { goTo, move } from "../store/actions.js";
import { showCard } from "./card.js";
import { showStanding } from "./game.js";
import { endWalk, placesOf, stepOverlay, techniqueName, walkThrough } from "./walk.js";

const nextSignal = latestOnly();

/** What the hint button does next, while a hint is under way. */
let nextStage = null;

function offer(label, stage) {
  nextStage = stage;
  setText(byId("hint-label"), label);
}

function reset() {
  offer("Hint", null);
  if (state.sheet.mode === "play" && !state.overlay?.frozen) update({ overlay: null });
}

const askAt = (question, board, signal) =>
  ask("hint", { ...kindOf(board).position(board), mistakes_only: question === "mistakes" }, signal);

function consult(question, work) {
  endWalk();
  reset();
  showCard("coach", { tone: "busy", headline: "Looking…" });
  const signal = nextSignal();
  const complain = (cause) =>
    showCard("coach", { tone: "bad", headline: "No advice", lines: [sentence(cause)] });
  return attempt(async () => work(await askAt(question, state.board, signal), signal), complain);
}

function showWhere(step) {
  update({ overlay: { shades: { evidence: step.cells } } });
  reveal(step.cells);
  showCard("coach", {
    tone: "idea",
    headline: "Where to look",
    lines: [`Look at ${cellNames(step.cells)}.`],
  });
  offer("Which idea?", () => showIdea(step));
}

function showIdea(step) {
  const lines = [`This is the idea to use at ${cellNames(step.cells)}.`];
  showCard("coach", { tone: "idea", headline: techniqueName(step), chip: step.level, lines });
  offer("Show the step", () => showStep(step));
}

function showStep(step) {
  const after = kindOf(state.board).withStep(state.board, step);
  update({ overlay: stepOverlay(step, after, state.board) });
  reveal(placesOf(step));
  const follow = () => walkThrough([step], state.board, () => showStep(step));
  const actions = [step.chain && button("Follow the what-if", follow)];
  showCard("coach", {
    tone: "idea",
    headline: techniqueName(step),
    chip: step.level,
    lines: [step.text],
    actions,
  });
  offer("Make the move", () => move(after));
}

function showNoStep(reason) {
  if (factsOf(state.board).filled) showStanding();
  else showCard("coach", { tone: "doubt", headline: "The next move is your choice", lines: [reason] });
}

/** Step back while the marks at fault stay the same, then ask again, until a position has no mistake. */
async function rewind(advice, signal) {
  const { boards, at } = state.sheet;
  const { marksOn } = kindOf(state.board);
  let index = at;
  while (advice.mistakes.length && index > 0) {
    const faulty = boards[index];
    const cells = advice.mistakes.map((place) => cellAt(faulty, place));
    while (index > 0 && cells.every((cell) => marksOn(boards[index], cell) === marksOn(faulty, cell)))
      index--;
    advice = await askAt("mistakes", boards[index], signal);
  }
  goTo(index);
  if (advice.mistakes.length) return showMistakes(advice);
  const lines = [`${plural(at - index, "move")} taken back. Redo brings back what you had.`];
  showCard("coach", { tone: "good", headline: "Back on track", lines });
}

const rewindButton = () =>
  state.sheet.at > 0 && button("Rewind to before it", () => consult("mistakes", rewind));

function showMistakes({ mistakes, text }) {
  update({ overlay: { shades: { wrong: mistakes } } });
  reveal(mistakes);
  showCard("coach", {
    tone: "bad",
    headline: "There is a mistake",
    lines: [text],
    actions: [rewindButton()],
  });
}

function showSoundness(advice) {
  if (advice.mistakes.length === 0) {
    return showCard("coach", {
      tone: "good",
      headline: "Right so far",
      lines: ["A solution agrees with all your marks."],
    });
  }
  const lines = ["The puzzle itself is sound, but no solution agrees with all your marks."];
  const actions = [rewindButton(), button("Show where", () => showMistakes(advice))];
  showCard("coach", { tone: "bad", headline: "There is a mistake", lines, actions });
}

function beginHint(advice) {
  if (advice.mistakes.length) showMistakes(advice);
  else if (advice.step) showWhere(advice.step);
  else showNoStep(advice.text);
}

export function hint() {
  if (state.sheet.mode !== "play") return;
  const stage = nextStage;
  endWalk();
  if (!stage) return consult("hint", beginHint);
  stage();
}

export function setUpHints() {
  watch(["sheet", "board", "liveCheck", "online", "panning"], reset);
  onClicks({
    hint,
    "right-so-far": () => consult("mistakes", showSoundness),
  });
}
