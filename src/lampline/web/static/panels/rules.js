// @ts-check
// The rules of each puzzle, in pictures. They stay beside the board until the player has solved one.

import { hasTouch } from "../board/layout.js";
import { smallPicture } from "../board/picture.js";
import { byId, html, onClicks } from "../dom.js";
import { GENRES, KINDS } from "../kinds/index.js";
import { state, watch } from "../state.js";
import { inBrowser } from "../storage.js";

/** @import { Place } from "../kinds/grid.js" */
/** @typedef {keyof typeof EXAMPLES} Genre */

/** Rows of cells, as in "1*./...". @param {string} rows */
const lightUp = (rows) => KINDS.lightup.fromRecord({ grid: rows.split("/") });

/** Rows of holes and tiles, and the cells whose tiles are given. @param {string} rows @param {number[]} given */
function loop(rows, given = []) {
  const marks = rows.split("/").map((row) => [...row].map((tile) => (tile === "#" ? -1 : Number(tile))));
  const width = marks[0].length;
  const grid = marks.map((row, r) =>
    row.map((tile, c) => (tile < 0 || given.includes(r * width + c) ? tile : 0)),
  );
  return KINDS.meander.fromRecord({ grid, doubles: true, marks });
}

/** Places by name, as in "r1c2 r3c1". @param {string} names @returns {Place[]} */
const places = (names) => names.split(" ").map((name) => [Number(name[1]) - 1, Number(name[3]) - 1]);

/** @param {string} caption @param {any} board @param {Record<string, Place[]>} [shades] */
const example = (caption, board, shades) =>
  html("figure", {}, smallPicture(board, shades), html("figcaption", {}, caption));

const twoLoops = () =>
  example("Separate loops are not allowed.", loop("5656/2222/4343"), { wrong: places("r1c1") });

const EXAMPLES = {
  lightup: () => [
    example("Light up every cell. Bulbs shine until a block.", lightUp("..../.*#./....")),
    example("No bulb may light another.", lightUp("*..*/..../.#.."), { wrong: places("r1c1 r1c4") }),
    example("Numbers count bulbs next door, not diagonally.", lightUp(".*../.1../*...")),
  ],
  meander: () => [
    example("Draw one loop through all cells and given tiles.", loop("5116/2562/4343", [3, 5])),
    example("It may turn twice in a cell: a double.", loop("5656/4832/5762/4343"), {
      evidence: places("r2c2"),
    }),
    twoLoops(),
  ],
  simpleloop: () => [
    example("Draw one loop through all cells but the dark ones.", loop("#516/53#2/4113")),
    example("It passes each cell once, and never crosses itself.", loop("5116/2562/4343")),
    twoLoops(),
  ],
};

/** @param {Genre} genre */
function controls(genre) {
  const other = hasTouch() ? "hold" : "right-click";
  return {
    lightup: `Tap for a bulb. Drag or ${other} for a dot: no bulb here.`,
    meander: "Drag to draw, and again to erase. Tap a cell to join its ends or to flip a double.",
    simpleloop: `Drag to draw, and again to erase. To cross out a side, ${other} on it.`,
  }[genre];
}

/** @param {Genre} genre */
const examples = (genre) => html("div", { class: "examples" }, ...EXAMPLES[genre]());

/** @param {Genre} genre */
const rulesOf = (genre) => [examples(genre), html("p", { class: "fine" }, controls(genre))];

/** @type {Map<Genre, HTMLElement>} */
const lessons = new Map();

/** The open puzzle's rules, for a player who has not solved one yet. */
export function lesson() {
  const { genre } = state.sheet;
  if (inBrowser.get(`learnt:${genre}`)) return null;
  if (!lessons.has(genre)) lessons.set(genre, html("div", { class: "lesson" }, ...rulesOf(genre)));
  return lessons.get(genre);
}

export const noteLearnt = () => inBrowser.set(`learnt:${state.sheet.genre}`, true);

/** @param {Genre} genre */
const section = (genre) => [html("h3", { class: "rubric" }, GENRES[genre].title), ...rulesOf(genre)];

/** All the rules, with those of one puzzle on top. @param {string} [first] */
export function showRules(first = state.sheet?.genre ?? "lightup") {
  const genres = new Set(/** @type {Genre[]} */ ([first, ...Object.keys(GENRES)]));
  byId("rules").replaceChildren(...[...genres].flatMap(section));
  byId("help-dialog").showModal();
}

/** Something to read until there is a board. @param {Genre} genre @param {string | HTMLElement} status */
export function welcome(genre = "lightup", status = "Loading the solver…") {
  const waiting = html("div", { class: "waiting", role: "status" }, status);
  byId("welcome").replaceChildren(...section(genre), waiting);
  byId("welcome").hidden = false;
}

export function setUpRules() {
  watch(["sheet"], () => byId("welcome")?.remove());
  onClicks({ "show-help": showRules });
}
