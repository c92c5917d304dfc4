// @ts-check
// The questions that a book's contents answer with no solver.

import { placeOf } from "../../kinds/grid.js";
import { cellName } from "../../words.js";
import { Refusal } from "../refusal.js";
import { contents } from "./contents.js";
import { hint, stepsLeft } from "./hints.js";

/** @import { PackedPage, Page, Step } from "./contents.js" */

/** @type {(puzzle: Page["puzzle"]) => string} */
const clueKey = ({ grid, doubles }) => JSON.stringify([grid, doubles]).replace(/[*+]/g, ".");

const pages = new Map(contents.pages.map((page) => [clueKey(page.puzzle), page]));

/** @type {(page: PackedPage) => Step[]} */
export function stepsOf({ puzzle, forms, cells }) {
  const width = puzzle.grid[0].length;
  let next = 0;
  return forms.map((form) => {
    const first = next;
    const filled = contents.forms[form].replace(/([@$])(\d+)/g, (_, sign, digits) => {
      const index = first + Number(digits);
      const place = placeOf({ width }, cells[index]);
      next = Math.max(next, index + 1);
      return sign === "@" ? cellName(place) : place.join();
    });
    return JSON.parse(filled);
  });
}

/** @type {Record<string, (page: Page, request: any) => object>} */
const ANSWERS = {
  hint,
  explain(page, position) {
    if (page.steps.length === 0) throw new Refusal("this puzzle comes with no explanation");
    return { solved: true, steps: position.from_marks ? stepsLeft(page, position) : page.steps };
  },
};

/**
 * The reply that the library would give, if the contents hold it.
 * @type {(question: string, body: any) => object | undefined}
 */
export function storedAnswer(question, body) {
  if (question === "idea") return contents.ideas[body.kind]?.[body.technique];
  const page = Object.hasOwn(ANSWERS, question) ? pages.get(clueKey(body.puzzle)) : undefined;
  return page && ANSWERS[question]({ ...page, steps: stepsOf(page) }, body);
}
