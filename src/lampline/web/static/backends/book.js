// @ts-check
// The back end of a playable book: every puzzle is a save, and the answers were worked out beforehand.

import { addDays, dayName } from "../days.js";
import { GENRES, KINDS } from "../kinds/index.js";
import { useBookStorage } from "../storage.js";
import { storedAnswer } from "./book/answers.js";
import { contents } from "./book/contents.js";
import { Refusal } from "./refusal.js";
import { allSaves, originalName, savesRequest } from "./saves.js";

/** @import { PackedPage as Page } from "./book/contents.js" */

/** @type {string[]} */
export const ABILITIES = [];

export function keepInTouch() {}

/** A new edition of a puzzle a day is known by its address. */
const address = location.pathname.replace(/index\.html?$/, "");

/** @param {number} index */
const dailyAt = (index) => contents.daily && { date: addDays(contents.daily, index), address };

/** @type {(page: Page, index: number) => string} */
function titleOf({ puzzle: { id }, genre }, index) {
  /** @param {string} name */
  const withId = (name) => [...new Set([name, String(id ?? "")])].filter(Boolean).join(" · ");
  const daily = dailyAt(index);
  if (daily) return withId(dayName(daily.date, { weekday: "long", day: "numeric", month: "long" }));
  if (contents.pages.length === 1) return withId(contents.title) || GENRES[genre].title;
  return id === undefined ? `${GENRES[genre].title} ${index + 1}` : `${index + 1}. ${id}`;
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

/**
 * In the book's order. A puzzle on which two windows went different ways is there twice. A puzzle a day also has
 * the saves of its earlier editions, for their part in the record.
 */
async function listing() {
  /** @type {[string, any][]} */
  const stored = Object.entries({ ...(await allSaves().catch(() => ({}))), ...inMemory });
  const saves = contents.pages.flatMap((page, index) => {
    const own = stored.filter(([name]) => originalName(name) === page.name);
    const versions = { [page.name]: untouchedSave(page), ...Object.fromEntries(own) };
    return Object.entries(versions).map(([name, save], version) => {
      const title = titleOf(page, index) + (version ? ` (${version + 1})` : "");
      return [name, { ...save, title, daily: dailyAt(index), deleted: null }];
    });
  });
  const earlier = stored.filter(([, save]) => contents.daily && save?.daily?.address === address);
  return { folder: "this browser", saves: Object.fromEntries([...earlier, ...saves]) };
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

/** @type {(question: string, body: any) => object} */
function answer(question, body) {
  const reply = storedAnswer(question, body);
  if (!reply) throw new Refusal("a book cannot answer that");
  return reply;
}

/** @type {(method: string, path: string, body: any) => Promise<object>} */
export async function request(method, path, body) {
  const [, , route, question] = path.split("/");
  if (route === "ask") return answer(question, body);
  if (route === "start") return { opening: null, title: contents.title, isDaily: Boolean(contents.daily) };
  return method === "PUT" ? store(path, body) : listing();
}

useBookStorage();
