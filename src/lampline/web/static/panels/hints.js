// Help for a player: hints in stages, "am I right so far?", and the way back to before a mistake.

import { ask, attempt } from "../api.js";
import { frameCount, frameOf, wholeOf } from "../board/figure.js";
import { paintScene } from "../board/picture.js";
import { factsOf, sceneOf } from "../board/scene.js";
import { reveal } from "../board/layout.js";
import { button, byId, html, onClicks, setText, svg } from "../dom.js";
import { cellAt } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { latestOnly, state, update, watch } from "../state.js";
import { cellNames, plural, sentence } from "../words.js";
import { goTo, move } from "../store/actions.js";
import { showCard } from "./card.js";
import { showStanding } from "./game.js";
import { endWalk, techniqueName } from "./walk.js";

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
  showCard("coach", { tone: "busy", headline: state.loading ? "Loading the solver…" : "Looking…" });
  const signal = nextSignal();
  const complain = (cause) =>
    showCard("coach", { tone: "bad", headline: "No advice", lines: [sentence(cause)] });
  return attempt(async () => work(await askAt(question, state.board, signal), signal), complain);
}

/** Each technique's sentence and example, by kind and name. */
const ideas = new Map();

async function ideaOf(kind, technique, signal) {
  const key = `${kind} ${technique}`;
  if (!ideas.has(key)) ideas.set(key, await ask("idea", { kind, technique }, signal));
  return ideas.get(key);
}

/** A chain is best looked at from its start. */
function showWhere(step, board, steps = 1) {
  const [first] = step.picture ?? [];
  const evidence =
    step.chain?.[0].cells ?? first?.labels?.map(([, place]) => place) ?? first?.frames ?? step.cells;
  update({ overlay: { board, base: state.board, shades: { evidence } } });
  reveal(evidence);
  const goal = board.kind === "lightup" ? "bulb" : "finished cell";
  const lines = [`Look at ${cellNames(evidence)}.`, steps > 1 && `The next ${goal} is ${steps} steps away.`];
  showCard("coach", { tone: "idea", headline: "Where to look", lines });
}

function exampleOf({ puzzle, links, step }) {
  const { fromRecord, withStep } = kindOf(puzzle);
  const { board, base, shades, shapes } = wholeOf(step, withStep(fromRecord(puzzle), { sets: [], links }));
  const picture = svg("svg", { class: "picture small", "aria-hidden": true });
  paintScene(picture, { ...sceneOf(board, shades), base, baseFacts: factsOf(base), shapes });
  return picture;
}

function showIdea(step, board, idea) {
  showWhere(step, board);
  const lines = [html("div", { class: "idea" }, exampleOf(idea), html("p", {}, idea.text))];
  showCard("coach", { tone: "idea", headline: techniqueName(step), chip: step.level, lines });
}

function showPart(step, board, index, goBack) {
  const { text, overlay, places } = frameOf(step, board, index);
  update({ overlay });
  reveal(places);
  const count = frameCount(step);
  const back = button("‹", goBack, { "aria-label": "Previous part" });
  const chip = html("span", {}, back, count > 1 ? `${index + 1} of ${count}` : step.level);
  showCard("coach", { tone: "idea", headline: techniqueName(step), chip, lines: [text] });
}

/** What each press shows, with the label of the button that leads to it. A new idea comes before its step. */
async function stagesOf(steps, signal) {
  const stages = [{ show: () => showWhere(steps[0], state.board, steps.length) }];
  const told = new Set();
  let board = state.board;
  for (const step of steps) {
    const before = board;
    const isNew = step === steps[0] || !(step.level === "easy" || told.has(step.technique));
    if (isNew) {
      const idea = await ideaOf(board.kind, step.technique, signal);
      const show = () => showIdea(step, before, idea);
      stages.push({ label: step === steps[0] ? "Which idea?" : "Next idea", show });
    }
    for (let index = 0; index < frameCount(step); index++) {
      const label = index > 0 ? "Go on" : isNew ? "Show the step" : "Next step";
      stages.push({ label, show: (goBack) => showPart(step, before, index, goBack) });
    }
    told.add(step.technique);
    board = kindOf(board).withStep(board, step);
  }
  return [...stages, { label: "Make the move", show: () => move(board) }];
}

function showStage(stages, at) {
  const next = stages[at + 1];
  stages[at].show(() => showStage(stages, at - 1));
  if (next) offer(next.label, () => showStage(stages, at + 1));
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
    if (factsOf(state.board).filled) return showStanding();
    return showCard("coach", {
      tone: "good",
      headline: "Right so far",
      lines: ["Nothing that you have put down is wrong."],
    });
  }
  const lines = ["Something on the board is wrong, although it may break no rule yet."];
  const actions = [rewindButton(), button("Show where", () => showMistakes(advice))];
  showCard("coach", { tone: "bad", headline: "There is a mistake", lines, actions });
}

async function beginHint(advice, signal) {
  if (advice.mistakes.length) return showMistakes(advice);
  if (!advice.step) return showNoStep(advice.text);
  const { board } = state;
  const stages = await stagesOf([advice.step, ...(advice.further ?? [])], signal);
  if (state.board === board) showStage(stages, 0);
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
