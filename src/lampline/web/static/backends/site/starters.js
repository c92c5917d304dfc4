// @ts-check
// The puzzles that come with the site, for as long as there is no solver to make one.

import { kindOf } from "../../kinds/index.js";
import { contents } from "../book/contents.js";
import { savesRequest } from "../saves.js";

/** The names of those that this page has handed out, which a browser that stores nothing would forget. */
const given = new Set();

/** @returns {Promise<any[]>} */
const storedSaves = () =>
  savesRequest("GET", "/api/saves").then(
    (/** @type {any} */ { saves }) => Object.values(saves),
    () => [],
  );

/**
 * The reply to the question "generate", if a starter fits the order and is new to this browser.
 * @param {{ genre: string, size: number | number[], grade: string, doubles?: boolean }} order
 */
export async function starterFor({ genre, size, grade, doubles, ...wishes }) {
  if (Object.keys(wishes).length) return undefined;
  const played = new Set((await storedSaves()).map((save) => save?.start?.clues));
  const sides = [size].flat();
  const starter = contents.pages.find((page) => {
    const board = kindOf(page.puzzle).fromRecord(page.puzzle);
    const isShape = board.width === sides[0] && board.height === sides.at(-1);
    const isSort =
      page.genre === genre && page.grade === grade && board.doubles === (doubles ?? board.doubles);
    return isShape && isSort && !played.has(board.clues) && !given.has(page.name);
  });
  if (starter) given.add(starter.name);
  return starter && { ...starter.puzzle, grade };
}
