// @ts-check
// The back end of a playable book: every puzzle is a save, and the answers were worked out beforehand.

import { GENRES, KINDS } from "../kinds/index.js";
import { useBookStorage } from "../storage.js";
import { contents } from "./book/contents.js";
import { check, hint, stepsLeft } from "./book/hints.js";
import { Refusal } from "./refusal.js";
import { allSaves, originalName, savesRequest } from "./saves.js";

/** @import { Page } from "./book/contents.js" */

/** @type {string[]} */
export const ABILITIES = [];

export function keepInTouch() {}

/** @type {(page: Page, number: number) => string} */
function titleOf({ puzzle, genre }, number) {
  if (contents.pages.length === 1) return String(puzzle.id ?? GENRES[genre].title);
  return puzzle.id === undefined ? `${GENRES[genre].title} ${number}` : `${number}. ${puzzle.id}`;
}

/** @param {Page} page */
function untouchedSave({ puzzle, grade }) {
  const start = KINDS[puzzle.kind].fromRecord(/** @type {any} */ (puzzle));
  const history = { start, moves: [], at: 0, checkpoint: null, seconds: 0, solved: false };
  return {
    format: "lampline-save",
    version: 1,
    mode: "play",
    grade,
    ...history,
    touched: 0,
    stamp: "book:0",
  };
}

/**
 * The saves that the browser has refused, as it may in a frame or a private window.
 * @type {Record<string, object>}
 */
const inMemory = {};

/** @type {(cause: string) => void} */
let noteRefusal;

/** @type {Promise<string>} */
export const storageRefused = new Promise((resolve) => {
  noteRefusal = resolve;
});

/** In the book's order. A puzzle on which two windows went different ways is there twice. */
async function listing() {
  const stored = Object.entries({ ...(await allSaves().catch(() => ({}))), ...inMemory });
  const saves = contents.pages.flatMap((page, index) => {
    const own = stored.filter(([name]) => originalName(name) === page.name);
    const fromBook = { title: titleOf(page, index + 1), deleted: null };
    const versions = { [page.name]: untouchedSave(page), ...Object.fromEntries(own) };
    return Object.entries(versions).map(([name, save]) => [name, { ...save, ...fromBook }]);
  });
  return { folder: "this browser", saves: Object.fromEntries(saves) };
}

/** @type {(path: string, save: any) => Promise<object>} */
async function store(path, save) {
  const name = decodeURIComponent(path.split(/[/?]/)[3]);
  try {
    const reply = await savesRequest("PUT", path, save);
    delete inMemory[name];
    return reply;
  } catch (error) {
    // A save that another book of this origin left unsent must stay where that page will find it.
    if (!(error instanceof Refusal) || !contents.pages.some((page) => page.name === originalName(name)))
      throw error;
    noteRefusal(error.message);
    inMemory[name] = save;
    return { name };
  }
}

/** @type {(puzzle: Page["puzzle"]) => string} */
const clueKey = ({ grid, doubles }) => JSON.stringify([grid, doubles]).replace(/[*+]/g, ".");

const pages = new Map(contents.pages.map((page) => [clueKey(page.puzzle), page]));

/** @type {Record<string, (page: Page, request: any) => object>} */
const ANSWERS = {
  hint,
  check,
  explain(page, position) {
    if (page.steps.length === 0) throw new Refusal("this puzzle comes with no explanation");
    return { solved: true, steps: position.from_marks ? stepsLeft(page, position) : page.steps };
  },
};

/** @type {(question: string, body: any) => object} */
function answer(question, body) {
  if (question === "idea") return contents.ideas[body.kind][body.technique];
  const page = pages.get(clueKey(body.puzzle));
  if (!page || !Object.hasOwn(ANSWERS, question)) throw new Refusal("a book cannot answer that");
  return ANSWERS[question](page, body);
}

/** @type {(method: string, path: string, body: any) => Promise<object>} */
export async function request(method, path, body) {
  const [, , route, question] = path.split("/");
  if (route === "ask") return answer(question, body);
  if (route === "start") return { opening: null };
  return method === "PUT" ? store(path, body) : listing();
}

useBookStorage();
