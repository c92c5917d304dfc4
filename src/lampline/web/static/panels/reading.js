// @ts-check
// A doubtful reading is shown before it replaces the board on show. A Light Up can be corrected there, cell by cell.

import { ask, attempt } from "../api.js";
import { smallPicture } from "../board/picture.js";
import { factsOf } from "../board/scene.js";
import { button, byId, html, onClicks } from "../dom.js";
import { icon } from "../icons.js";
import { beside, cellAt, EAST, EMPTY, NORTH, placeOf, SOUTH, WEST, withEntries } from "../kinds/grid.js";
import { about, GENRES, genreOf, KINDS, kindOf } from "../kinds/index.js";
import { announce } from "../notices.js";
import { latestOnly } from "../state.js";
import { openRead } from "../store/opening.js";
import { scaled } from "../store/uploads.js";
import { cellName, sentence, sizeName } from "../words.js";
import { showCard } from "./card.js";

/** @import { Board, Place } from "../kinds/grid.js" */

/** @type {Record<string, [string, string]>} */
const VERDICTS = {
  unique: ["good", "one solution"],
  multiple: ["doubt", "several solutions"],
  none: ["bad", "no solution"],
};

const SOURCE_PIXELS = 1200;

/** The least side of a cell while it is being corrected. A larger board scrolls. */
const TAPPED_PIXELS = 26;

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: NORTH, ArrowRight: EAST, ArrowDown: SOUTH, ArrowLeft: WEST };

/** As on the board. @type {Record<string, string>} */
const KEYS = { Delete: EMPTY, Backspace: EMPTY, b: "#", x: "+" };

const nextSignal = latestOnly();

/** @type {{ board: Board, doubtful: Place[], warnings: string[], record: object, mode?: string, file?: Blob }} */
let reading;

/** What a tap puts on a cell, if one is chosen. @type {string | null} */
let tool = null;

/** The keyboard's cell, once a key has been pressed. @type {number | null} */
let cursor = null;

/** @param {string} [status] */
function showWords(status) {
  const { board, doubtful, warnings } = reading;
  const [tone, chip] = VERDICTS[status ?? ""] ?? ["quiet", null];
  const headline = `${GENRES[genreOf(board)].title}, ${sizeName(board)}`;
  const advice = `${doubtful.length ? "Check the hatched cells. " : ""}To correct a cell, pick what belongs there and tap it, or use the board's keys.`;
  showCard("reading-words", {
    tone,
    headline,
    chip,
    lines: [...warnings.map(sentence), board.kind === "lightup" && advice],
  });
}

function showPicture() {
  const { board, doubtful } = reading;
  const picture = smallPicture(board, {
    doubt: doubtful,
    target: cursor === null ? [] : [placeOf(board, cursor)],
  });
  const least = tool || cursor !== null ? TAPPED_PIXELS : 0;
  Object.assign(picture.style, {
    minWidth: `${least * board.width}px`,
    minHeight: `${least * board.height}px`,
  });
  picture.addEventListener("click", tap);
  byId("reading-picture").replaceChildren(picture);
}

function showReading() {
  showPicture();
  showWords();
  const signal = nextSignal();
  attempt(async () => showWords((await ask("solve", about(reading.board), signal)).status));
}

/** @param {any} event */
function tap({ currentTarget, clientX, clientY }) {
  const { board } = reading;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  if (!tool || x < 0 || y < 0 || x >= board.width || y >= board.height) return;
  correct(cellAt(board, [Math.floor(y), Math.floor(x)]), tool);
}

/** @param {KeyboardEvent} event */
function press(event) {
  const symbol = event.key === " " ? tool : (KEYS[event.key] ?? /^[0-4#*+.]$/.exec(event.key)?.[0]);
  if (reading.board.kind !== "lightup" || event.ctrlKey || event.metaKey || !(symbol || ARROWS[event.key]))
    return;
  event.preventDefault();
  const from = cursor ?? cellAt(reading.board, reading.doubtful[0] ?? [0, 0]);
  const cell = symbol ? from : (beside(reading.board, from, ARROWS[event.key]) ?? from);
  cursor = cell;
  if (symbol) correct(cell, symbol);
  else showPicture();
  byId("reading-picture").querySelector(".target")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  announce(`${cellName(placeOf(reading.board, cell))}, ${factsOf(reading.board).describe(cell)}`);
}

/** @param {number} cell @param {string} symbol */
function correct(cell, symbol) {
  const { board } = reading;
  const [clue, mark] = /[*+]/.test(symbol) ? [EMPTY, symbol] : [symbol, EMPTY];
  reading.board = withEntries(withEntries(board, "clues", [[cell, clue]]), "marks", [[cell, mark]]);
  reading.doubtful = reading.doubtful.filter((place) => cellAt(board, place) !== cell);
  reading.warnings = [];
  showReading();
}

/** @param {string | null} chosen */
function showTools(chosen) {
  tool = chosen;
  for (const node of byId("reading-tools").children) node.setAttribute("aria-pressed", node.value === tool);
  showPicture();
}

/** A canvas, since the page's policy lets no image come from a blob. @param {Blob} [file] */
async function showSource(file) {
  const frame = Object.assign(byId("reading-source"), { hidden: !file, ariaPressed: false });
  frame.replaceChildren();
  const image = file && (await createImageBitmap(file).catch(() => null));
  if (file !== reading.file) return;
  frame.hidden = !image;
  if (image) frame.append(scaled(image, Math.min(SOURCE_PIXELS / Math.max(image.width, image.height), 1)));
}

/**
 * `file` is the picture that was read, if it was one.
 * @param {{ puzzle: any, warnings: string[], doubtful?: Place[], file?: Blob }} entry @param {string} [mode]
 */
export function confirmReading({ puzzle, warnings, doubtful = [], file }, mode) {
  reading = { board: kindOf(puzzle).fromRecord(puzzle), doubtful, warnings, record: puzzle, mode, file };
  cursor = null;
  showSource(file);
  byId("reading-pair").classList.toggle("wide", reading.board.width > 1.1 * reading.board.height);
  byId("reading-tools").hidden = puzzle.kind !== "lightup";
  showTools(null);
  showReading();
  byId("reading-dialog").showModal();
}

export function setUpReading() {
  const { BULB, NO_BULB, clueTools, toolFace } = KINDS.lightup;
  const tools = [
    { value: EMPTY, label: "White cell", face: html("span", { class: "swatch" }) },
    ...clueTools().map((clue) => ({ ...clue, face: toolFace(clue.value) })),
    { value: BULB, label: "A bulb", face: icon("bulb") },
    { value: NO_BULB, label: "A dot: no bulb", face: icon("dot") },
  ];
  for (const { value, label, face } of tools) {
    byId("reading-tools").append(
      button(face, () => showTools(value), { value, title: label, "aria-label": label }),
    );
  }
  byId("reading-picture").addEventListener("keydown", press);
  onClicks({
    "reading-source"() {
      byId("reading-source").ariaPressed = byId("reading-source").ariaPressed !== "true";
    },
    "reading-cancel": () => byId("reading-dialog").close(),
    "reading-open"() {
      for (const id of ["reading-dialog", "open-dialog"]) byId(id).close();
      openRead(reading.board, reading.record, reading.mode);
    },
  });
}
