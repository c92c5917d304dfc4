// A walk through an explanation, a frame at a time. It leaves the sheet as it is.
//
// A long step takes a frame for each of its parts.

import { ask, attempt } from "../api.js";
import { frameCount, frameOf } from "../board/figure.js";
import { keyTo } from "../board/key.js";
import { factsOf } from "../board/scene.js";
import { reveal } from "../board/layout.js";
import { button, byId, html, onClicks, setText } from "../dom.js";
import { bare, hasMarks } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { notify } from "../notices.js";
import { latestOnly, state, update, watch } from "../state.js";
import { sentence, spaced } from "../words.js";
import { noteHelp } from "../store/actions.js";
import { showCard } from "./card.js";

/** What these techniques say of a player's marks, the board shows already. */
const ON_SHOW = ["lit-lane", "given-tile"];

const nextSignal = latestOnly();

/** While a walk is on: { frames, at, steps, opening, ending, afterwards }. */
let walk = null;

export const techniqueName = (step) => sentence(spaced(step.technique)).slice(0, -1);

/** What a card says of a frame, once that is on the board. */
export const linesOf = ({ text, number, isSupposed }) => [
  html("p", {}, number && html("span", { class: "order" }, number), text),
  keyTo(byId("picture"), isSupposed),
];

/** Shade where to look for a step, and give those cells. A chain is best looked at from its start. */
export function pointAt(step, board, overlay = {}) {
  const [first] = step.picture ?? [];
  const evidence =
    step.chain?.[0].cells ?? first?.labels?.map(([, place]) => place) ?? first?.frames ?? step.cells;
  update({ overlay: { board, base: state.board, shades: { evidence }, ...overlay } });
  reveal(evidence);
  return evidence;
}

/** `certain` is the position before the outermost what-if, and `number` that of the outermost step. */
function* framesOf(steps, board, depth = 0, outer = null) {
  for (const [index, step] of steps.entries()) {
    const { certain, number } = outer ?? { certain: board, number: index + 1 };
    const count = frameCount(step);
    // The parts of a nested what-if only sum up the inner ones, so its chain takes their place.
    const isNested = step.technique === "nested-what-if" && !step.abridged;
    if (isNested) yield* framesOf(step.chain, board, depth + 1, { certain, number });
    for (let part = isNested ? count - 1 : 0; part < count; part++) {
      const isInside = Boolean(step.chain) && part < count - 1;
      yield { step, part, board, certain, depth: depth + isInside, number };
    }
    board = kindOf(board).withStep(board, step);
  }
}

function showFrame(index) {
  walk.at = Math.max(0, Math.min(index, walk.frames.length - 1));
  const { step, part, board, certain, depth, number } = walk.frames[walk.at];
  const frame = frameOf(step, board, part);
  // Outside a nested what-if, the frame's own base also has what the step takes as read.
  const base = board === certain ? frame.overlay.base : certain;
  update({ overlay: { ...frame.overlay, base, frozen: true } });
  const lines = [
    walk.at === 0 && walk.opening,
    ...linesOf({ ...frame, isSupposed: frame.isSupposed || depth > 0 }),
    step.abridged && part === 0 && "This book has no room for the inner steps of this what-if.",
    walk.at === walk.frames.length - 1 && walk.ending,
  ];
  const count = frameCount(step);
  const chip = count > 1 ? `part ${part + 1} of ${count}` : depth ? "what-if" : step.level;
  const actions = [depth > 0 && button("Skip this what-if", skipWhatIf)];
  const tone = depth ? "doubt" : "idea";
  showCard("walk-card", { tone, headline: techniqueName(step), chip, lines, actions });
  const place = `Step ${number} of ${walk.steps}`;
  setText(byId("walk-place"), place);
  Object.assign(byId("walk-slider"), { max: walk.frames.length - 1, value: walk.at, ariaValueText: place });
  reveal(frame.places);
}

function skipWhatIf() {
  const { depth } = walk.frames[walk.at];
  byId("walk-next").focus({ preventScroll: true });
  showFrame(walk.frames.findIndex((frame, index) => index > walk.at && frame.depth < depth));
}

function setWalking(walking) {
  byId("walk").hidden = !walking;
  document.body.classList.toggle("walking", walking);
}

/** `afterwards` puts back what was on show before. */
export function walkThrough({ steps, board, opening, ending }, afterwards) {
  walk = { frames: [...framesOf(steps, board)], steps: steps.length, afterwards, opening, ending };
  setWalking(true);
  showFrame(0);
  byId("walk-next").focus({ preventScroll: true });
}

function leave() {
  const hadFocus = byId("walk").contains(document.activeElement);
  walk = null;
  setWalking(false);
  if (hadFocus) byId("cells").focus({ preventScroll: true });
}

export function endWalk() {
  if (!walk) return;
  const { afterwards } = walk;
  leave();
  afterwards();
}

/** A game is explained from the player's marks, unless they are wrong or leave nothing to do. */
async function explanationOf(board, signal) {
  const fromStart = async (opening) => ({
    ...(await ask("explain", about(board), signal)),
    board: bare(board),
    opening,
  });
  if (state.sheet.mode !== "play" || !hasMarks(board)) return fromStart();
  const position = kindOf(board).position(board);
  const { mistakes } = await ask("hint", { ...position, mistakes_only: true }, signal);
  if (mistakes.length) return fromStart("Your marks hold a mistake, so this starts from the empty board.");
  if (factsOf(board).filled) return fromStart();
  const { puzzle, links } = position;
  const { steps, solved } = await ask("explain", { puzzle, links, from_marks: true }, signal);
  const news = steps.findIndex(({ technique }) => !ON_SHOW.includes(technique));
  return { steps: news < 0 ? [] : steps.slice(news), solved, board, opening: "This goes on from your marks." };
}

async function explain(trigger) {
  const work = async () => {
    const { solved, ...path } = await explanationOf(state.board, nextSignal());
    if (path.steps.length === 0) return notify("There is no step to show: nothing on this board is forced.");
    noteHelp();
    // A verdict may grow meanwhile, and puts itself back on a board that has no overlay.
    const overlay = state.sheet.mode === "play" ? state.overlay : null;
    const ending = solved
      ? "That solves the puzzle."
      : "Nothing more is forced: the puzzle has several solutions.";
    walkThrough({ ...path, ending }, () => update({ overlay }));
  };
  trigger.ariaBusy = true;
  await attempt(work, notify);
  trigger.ariaBusy = false;
}

function walkKeys({ key, target }) {
  if (!walk || target.closest("dialog")) return;
  if (key === "Escape") endWalk();
  const stride = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (stride && target.matches("#walk button")) showFrame(walk.at + stride);
}

export function setUpWalk() {
  watch(["sheet", "board"], () => walk && leave());
  byId("walk-slider").addEventListener("input", ({ target }) => showFrame(target.valueAsNumber));
  addEventListener("keydown", walkKeys);
  for (const trigger of document.querySelectorAll(".explain")) {
    trigger.addEventListener("click", () => explain(trigger));
  }
  onClicks({
    "walk-previous": () => showFrame(walk.at - 1),
    "walk-next": () => showFrame(walk.at + 1),
    "walk-end": endWalk,
  });
}
