// @ts-check
// A solve, as the record counts it. It is read from its sheet, and stored by itself only when that is deleted for good.

import { Refusal } from "../api.js";
import { isWhole } from "../board/scene.js";
import { hasMarks } from "../kinds/grid.js";
import { GENRES } from "../kinds/index.js";

const FORMAT = "lampline-solve";
const VERSION = 1;

/**
 * @typedef {object} Solve
 * @property {string} genre
 * @property {number} width
 * @property {number} height
 * @property {string} clues
 * @property {string | null} grade
 * @property {number} seconds
 * @property {boolean} unaided Known to be solved from the empty board with no hint.
 * @property {number} touched
 */

/** Whether it was opened with its solution on it, as from a picture. @param {any} sheet */
export const cameSolved = ({ boards: [start] }) => hasMarks(start) && isWhole(start);

/** @param {any} sheet @returns {Solve | null} */
export function solveOf(sheet) {
  if (!sheet.solved || cameSolved(sheet)) return null;
  const { genre, grade, seconds, hints, touched, boards } = sheet;
  const { width, height, clues } = boards[0];
  return {
    genre,
    width,
    height,
    clues,
    grade,
    seconds,
    unaided: hints === 0 && !hasMarks(boards[0]),
    touched,
  };
}

/** @param {Solve} solve @param {string} stamp */
export const toStoredSolve = (solve, stamp) => ({ format: FORMAT, version: VERSION, ...solve, stamp });

/** @param {any} value */
export const isStoredSolve = (value) => value?.format === FORMAT;

/** @param {any} stored @returns {Solve} */
export function checkedSolve(stored) {
  const { version, genre, width, height, clues, grade, seconds, unaided, touched } = stored;
  if (version > VERSION) throw new Refusal(`it is a version ${version} solve, from a newer Lampline`);
  const hasNumbers = version === VERSION && [width, height, seconds, touched].every(Number.isInteger);
  const hasWords =
    Object.hasOwn(GENRES, genre) && [clues, grade ?? ""].every((text) => typeof text === "string");
  if (!(hasNumbers && hasWords && typeof unaided === "boolean")) throw new Refusal("it is a damaged solve");
  return stored;
}
