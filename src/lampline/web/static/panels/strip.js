// @ts-check
// The solving path at a glance: a bar for each step, as tall as it is hard. Pointing at one shows it on the board.

import { ask } from "../api.js";
import { wholeOf } from "../board/figure.js";
import { html, setText, svg } from "../dom.js";
import { bare } from "../kinds/grid.js";
import { about, kindOf } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { latestOnly, state, update } from "../state.js";
import { spoilsAGame } from "../store/actions.js";
import { plural, spaced } from "../words.js";
import { GRADES } from "./newgame.js";

const nextSignal = latestOnly();

/** A card is drawn again as more is known, and its strip must stay under the pointer. */
const strips = new WeakMap();

/** @param {string[]} path */
function bars(path) {
  const ofLevel = GRADES.map((level, rank) => {
    const bar = (/** @type {string} */ other, /** @type {number} */ at) =>
      other === level ? `M${at + 0.1} ${GRADES.length}v${-rank - 1}h.8v${rank + 1}z` : "";
    return svg("path", { class: level, d: path.map(bar).join("") });
  });
  const viewBox = `0 0 ${path.length} ${GRADES.length}`;
  return svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": true }, ...ofLevel);
}

/** While a game of this puzzle is under way, only the place of a step shows. @param {any[]} steps @param {number} at */
function overlayAt(steps, at) {
  const board = bare(state.board);
  if (spoilsAGame()) return { board, shades: { evidence: steps[at].cells } };
  return wholeOf(steps[at], steps.slice(0, at).reduce(kindOf(board).withStep, board));
}

/** @param {string[]} path */
function built(path) {
  const summary = `The solving path has ${plural(path.length, "step")}. Point at one to see it.`;
  const caption = html("p", { class: "fine" }, summary);
  const slider = html("input", {
    type: "range",
    max: path.length - 1,
    value: 0,
    "aria-label": "Solving path",
  });
  /** @type {any[] | undefined} */
  let steps;
  /** @type {AbortSignal | undefined} */
  let asking;
  let isPointed = false;

  function point() {
    const at = slider.valueAsNumber;
    const step = steps?.[at];
    isPointed = true;
    slider.ariaValueText = `Step ${at + 1}: ${step ? `${spaced(step.technique)} (${path[at]})` : path[at]}`;
    setText(caption, slider.ariaValueText);
    if (steps && step) update({ overlay: overlayAt(steps, at) });
    else if (!steps && (!asking || asking.aborted)) attemptOrNotify(explain);
  }

  async function explain() {
    asking = nextSignal();
    ({ steps } = await ask("explain", about(state.board), asking));
    if (isPointed) point();
  }

  function leave() {
    if (isPointed) update({ overlay: null });
    isPointed = false;
    setText(caption, summary);
  }

  /** @param {PointerEvent} event */
  function hover({ clientX }) {
    const { left, width } = slider.getBoundingClientRect();
    slider.value = Math.floor(((clientX - left) / width) * path.length);
    point();
  }

  const listeners = { input: point, keyup: point, blur: leave, pointermove: hover, pointerup: hover };
  for (const [type, listener] of Object.entries(listeners)) slider.addEventListener(type, listener);
  // A finger leaves as it lifts, and its step should stay on show until the next touch.
  slider.addEventListener("pointerleave", (/** @type {PointerEvent} */ { pointerType }) => {
    if (pointerType === "mouse") leave();
    else addEventListener("pointerdown", leave, { once: true, capture: true });
  });
  return html("div", {}, html("div", { class: "strip" }, bars(path), slider), caption);
}

/** @param {{ path: string[] }} grade */
export function stripOf(grade) {
  if (grade.path.length && !strips.has(grade)) strips.set(grade, built(grade.path));
  return strips.get(grade);
}
