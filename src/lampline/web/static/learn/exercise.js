// @ts-check
// A position of a lesson, and what a player's move in it is worth. web/course.py makes the exercises.

import { kindOf } from "../kinds/index.js";

/** @import { Board, Claim } from "../kinds/grid.js" */

/**
 * `path` is the puzzle's whole explanation. The position stands before `path[start]`, which `step` tells in full,
 * and all that follows at that level comes before `path[end]`.
 * @typedef {{ puzzle: any, path: any[], start: number, end: number, step: any }} Exercise
 * @typedef {Claim & { at: number }} Fact A true claim, with the step of the path that settles it.
 */

/** @param {Exercise} exercise @returns {Board} */
export function positionOf({ puzzle, path, start }) {
  const { fromRecord, withStep } = kindOf(puzzle);
  const made = path.slice(0, start).filter((step) => !step.isOnShow);
  return made.reduce(withStep, fromRecord(puzzle));
}

/** @param {Exercise} exercise @returns {Map<string, Fact>} */
function factsOf({ puzzle, path }) {
  const { fromRecord, withStep, claims } = kindOf(puzzle);
  const facts = new Map();
  let board = fromRecord(puzzle);
  for (const [at, step] of path.entries()) {
    board = withStep(board, step);
    for (const claim of claims(board)) if (!facts.has(claim.about)) facts.set(claim.about, { ...claim, at });
  }
  return facts;
}

/**
 * The verdict on all that the player has added, and the facts that it is about. A lucky move is true, but does
 * not follow at this level.
 * @param {Exercise} exercise @param {Board} board
 * @returns {{ verdict: "wrong" | "lucky" | "right" | "none", facts: Fact[] }}
 */
export function judge(exercise, board) {
  const { claims } = kindOf(board);
  const facts = factsOf(exercise);
  /** @type {Claim[]} */
  const made = claims(board);
  // A turn that has no fact takes a link that is wrong, which is reported in its place.
  const pairs = made.flatMap((claim) => {
    const fact = facts.get(claim.about);
    return fact ? [{ claim, fact }] : [];
  });
  const wrong = pairs.filter(({ claim, fact }) => claim.says !== fact.says).map(({ fact }) => fact);
  if (wrong.length) return { verdict: "wrong", facts: weightiest(wrong) };
  const news = weightiest(pairs.map(({ fact }) => fact).filter(({ at }) => at >= exercise.start));
  if (news.some(({ at }) => at >= exercise.end)) return { verdict: "lucky", facts: news };
  return { verdict: news.length ? "right" : "none", facts: news };
}

/** A drag cannot help drawing turns, so they count only if there is nothing else. @param {Fact[]} facts */
function weightiest(facts) {
  const meant = facts.filter((fact) => !fact.isTurn);
  return (meant.length ? meant : facts).sort((one, other) => one.at - other.at);
}
