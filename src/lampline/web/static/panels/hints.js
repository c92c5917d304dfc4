// Help for a player: hints in stages, "am I right so far?", and the way back to before a mistake.

import { ask, attempt, can } from "../api.js";
import { frameCount, frameOf, wholeOf } from "../board/figure.js";
import { keyTo } from "../board/key.js";
import { paintScene } from "../board/picture.js";
import { factsOf, sceneOf } from "../board/scene.js";
import { reveal } from "../board/layout.js";
import { button, byId, html, onClicks, setText, svg } from "../dom.js";
import { hasMarks } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { offerLesson } from "../learn/course.js";
import { latestOnly, state, update, watch } from "../state.js";
import { cellNames, plural, sentence } from "../words.js";
import { move, noteHelp } from "../store/actions.js";
import { rewind } from "../store/rewind.js";
import { showCard } from "./card.js";
import { showStanding } from "./game.js";
import { endWalk, linesOf, pointAt, techniqueName } from "./walk.js";

const nextSignal = latestOnly();

/** What the hint button does next, while a hint is under way. */
let nextStage = null;

/** Shows the stage that the hint has reached once more. */
let resume = null;

function offer(label, stage) {
  nextStage = stage;
  setText(byId("hint-label"), label);
}

function reset() {
  resume = null;
  offer("Hint", null);
  if (state.sheet.mode === "play" && !state.overlay?.frozen) update({ overlay: null });
}

const askAt = (question, board, signal) =>
  ask("hint", { ...kindOf(board).position(board), mistakes_only: question === "mistakes" }, signal);

function consult(question, work) {
  endWalk();
  reset();
  showCard("coach", { tone: "busy", headline: state.loading ? "Loading the solver…" : "Looking…" });
  const signal = nextSignal();
  const complain = (cause) =>
    showCard("coach", { tone: "bad", headline: "No advice", lines: [sentence(cause)] });
  const answer = async () => {
    const advice = await askAt(question, state.board, signal);
    if (hasMarks(state.board) || advice.step) noteHelp();
    await work(advice, signal);
  };
  return attempt(answer, complain);
}

/** Each technique's sentence and example, by kind and name. */
const ideas = new Map();

async function ideaOf(kind, technique, signal) {
  const key = `${kind} ${technique}`;
  if (!ideas.has(key)) ideas.set(key, await ask("idea", { kind, technique }, signal));
  return ideas.get(key);
}

function showWhere(steps) {
  const goal = state.board.kind === "lightup" ? "bulb" : "finished cell";
  const lines = [
    `Look at ${cellNames(pointAt(steps[0], state.board))}.`,
    steps.length > 1 && `The next ${goal} is ${steps.length} steps away.`,
  ];
  return { headline: "Where to look", lines };
}

function exampleOf({ puzzle, links, step }) {
  const { fromRecord, withStep } = kindOf(puzzle);
  const { board, base, shades, ...rest } = wholeOf(step, withStep(fromRecord(puzzle), { sets: [], links }));
  const picture = svg("svg", { class: "picture small", "aria-hidden": true });
  paintScene(picture, { ...sceneOf(board, shades), base, baseFacts: factsOf(base), ...rest });
  return picture;
}

function showIdea(step, board, idea) {
  pointAt(step, board);
  const example = exampleOf(idea);
  const words = html("div", {}, html("p", {}, idea.text), keyTo(example));
  const lines = [html("div", { class: "idea" }, example, words)];
  return { headline: techniqueName(step), chip: step.level, lines };
}

function showPart(step, board, index, chip) {
  const frame = frameOf(step, board, index);
  update({ overlay: frame.overlay });
  reveal(frame.places);
  return { headline: techniqueName(step), chip, lines: linesOf(frame) };
}

/**
 * Each press has the label of its button, and `show`, which draws on the board and gives the card.
 * A new idea comes before its step.
 */
async function stagesOf(steps, signal) {
  const stages = [{ show: () => showWhere(steps) }];
  const told = new Set();
  let board = state.board;
  for (const [at, step] of steps.entries()) {
    const before = board;
    const chip = steps.length > 1 && `Step ${at + 1} of ${steps.length}`;
    const isNew = step === steps[0] || !(step.level === "easy" || told.has(step.technique));
    if (isNew) {
      const idea = await ideaOf(board.kind, step.technique, signal);
      const show = () => showIdea(step, before, idea);
      stages.push({ label: step === steps[0] ? "Which idea?" : "Next idea", show });
    }
    for (let index = 0; index < frameCount(step); index++) {
      const label = index > 0 ? "Go on" : isNew ? "Show the step" : "Next step";
      stages.push({ label, show: () => showPart(step, before, index, chip) });
    }
    told.add(step.technique);
    board = kindOf(board).withStep(board, step);
  }
  return { stages, outcome: board, steps };
}

function showStage(hint, at) {
  const { stages, outcome, steps } = hint;
  const back = at > 0 && button("Go back", () => showStage(hint, at - 1));
  const last = stages.length - 1;
  const skip =
    at < last - 1 && button("Skip", () => showStage(hint, last), { "aria-label": "Skip to the move", title: "Skip to the move" });
  resume = () => showStage(hint, at);
  if (at > 0 && can("engine")) attempt(() => offerLesson(steps));
  const progress = html("progress", { value: at + 1, max: stages.length, "aria-hidden": true });
  showCard("coach", { tone: "idea", ...stages[at].show(), controls: [back, skip, progress] });
  if (stages[at + 1]) offer(stages[at + 1].label, () => showStage(hint, at + 1));
  else offer("Make the move", () => move(outcome));
}

function showNoStep(reason) {
  if (factsOf(state.board).filled) showStanding();
  else showCard("coach", { tone: "doubt", headline: "The next move is your choice", lines: [reason] });
}

async function showRewind(advice, signal) {
  const moves = await rewind(advice, (board) => askAt("mistakes", board, signal));
  const line =
    moves === null
      ? "The board came with a mistake, so only the wrong marks are gone. Undo brings them back."
      : `${plural(moves, "move")} taken back. Redo brings back what you had.`;
  showCard("coach", { tone: "good", headline: "Back on track", lines: [line] });
}

const rewindButton = () => button("Rewind to before it", () => consult("mistakes", showRewind));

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
    if (factsOf(state.board).filled) return showStanding();
    return showCard("coach", {
      tone: "good",
      headline: "Right so far",
      lines: ["Nothing that you have put down is wrong."],
    });
  }
  const isPlain = factsOf(state.board).faults.length > 0;
  const lines = [`Something on the board is wrong${isPlain ? "" : ", although it breaks no rule yet"}.`];
  const actions = [rewindButton(), button("Show where", () => showMistakes(advice))];
  showCard("coach", { tone: "bad", headline: "There is a mistake", lines, actions });
}

async function beginHint(advice, signal) {
  if (advice.mistakes.length) return showMistakes(advice);
  if (!advice.step) return showNoStep(advice.text);
  const { board } = state;
  const hint = await stagesOf([advice.step, ...(advice.further ?? [])], signal);
  if (state.board === board) showStage(hint, 0);
}

/** A hint under way outlasts a check, as it was given only because there is no mistake. */
function check() {
  if (!resume) return consult("mistakes", showSoundness);
  showSoundness({ mistakes: [] });
  offer("Back to the hint", resume);
}

export function hint() {
  if (state.sheet.mode !== "play") return;
  const stage = nextStage;
  endWalk();
  if (!stage) return consult("hint", beginHint);
  stage();
}

export function setUpHints() {
  watch(["sheet", "board", "liveCheck", "online"], reset);
  onClicks({
    hint,
    "right-so-far": check,
  });
}
