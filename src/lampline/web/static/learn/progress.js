// @ts-check
// Which positions of each lesson the player has solved. A backup holds this with the other `learnt:` keys.

import { inBrowser } from "../storage.js";

const VERSION = 1;

/** @type {(genre: string, technique: string) => string} */
const keyOf = (genre, technique) => `learnt:${genre}:${technique}`;

/** The numbers of those positions. @type {(genre: string, technique: string) => number[]} */
export function solvedIn(genre, technique) {
  const { version, solved } = inBrowser.get(keyOf(genre, technique)) ?? {};
  return version === VERSION && Array.isArray(solved) ? solved : [];
}

/** @type {(genre: string, technique: string, position: number) => void} */
export function noteSolved(genre, technique, position) {
  const solved = [...new Set([...solvedIn(genre, technique), position])];
  inBrowser.set(keyOf(genre, technique), { version: VERSION, solved });
}

export function solvedInAll() {
  const lessons = inBrowser.keys("learnt:").map((key) => key.split(":"));
  return lessons.reduce((sum, [, genre, technique]) => sum + solvedIn(genre, technique).length, 0);
}
