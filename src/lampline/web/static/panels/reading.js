// @ts-check
// A doubtful reading is shown before it replaces the board on show. A Light Up can be corrected there, cell by cell.

import { ask, attempt } from "../api.js";
import { smallPicture } from "../board/picture.js";
import { button, byId, html, onClicks } from "../dom.js";
import { icon } from "../icons.js";
import { cellAt, EMPTY, withEntries } from "../kinds/grid.js";
import { about, GENRES, genreOf, KINDS, kindOf } from "../kinds/index.js";
import { latestOnly } from "../state.js";
import { openRead } from "../store/opening.js";
import { scaled } from "../store/uploads.js";
import { sentence, sizeName } from "../words.js";
import { showCard } from "./card.js";

/** @import { Board, Place } from "../kinds/grid.js" */

/** @type {Record<string, [string, string]>} */
const VERDICTS = {
  unique: ["good", "one solution"],
  multiple: ["doubt", "several solutions"],
  none: ["bad", "no solution"],
};

const SOURCE_PIXELS = 1200;

const nextSignal = latestOnly();

/** @type {{ board: Board, doubtful: Place[], warnings: string[], record: object, mode?: string, file?: Blob }} */
let reading;

/** What a tap puts on a cell, if one is chosen. @type {string | null} */
let tool = null;

/** @param {string} [status] */
function showWords(status) {
  const { board, doubtful, warnings } = reading;
  const [tone, chip] = VERDICTS[status ?? ""] ?? ["quiet", null];
  const headline = `${GENRES[genreOf(board)].title}, ${sizeName(board)}`;
  const advice = `${doubtful.length ? "Check the hatched cells. " : ""}To correct a cell, pick what belongs there and tap it.`;
  showCard("reading-words", {
    tone,
    headline,
    chip,
    lines: [...warnings.map(sentence), board.kind === "lightup" && advice],
  });
}

function showReading() {
  const picture = smallPicture(reading.board, { doubt: reading.doubtful });
  picture.addEventListener("click", correct);
  byId("reading-picture").replaceChildren(picture);
  showWords();
  const signal = nextSignal();
  attempt(async () => showWords((await ask("solve", about(reading.board), signal)).status));
}

/** @param {any} event */
function correct({ currentTarget, clientX, clientY }) {
  const { board } = reading;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  if (!tool || x < 0 || y < 0 || x >= board.width || y >= board.height) return;
  const cell = cellAt(board, [Math.floor(y), Math.floor(x)]);
  const [clue, mark] = tool === KINDS.lightup.BULB ? [EMPTY, tool] : [tool, EMPTY];
  reading.board = withEntries(withEntries(board, "clues", [[cell, clue]]), "marks", [[cell, mark]]);
  reading.doubtful = reading.doubtful.filter((place) => cellAt(board, place) !== cell);
  reading.warnings = [];
  showReading();
}

/** @param {string | null} chosen */
function showTools(chosen) {
  tool = chosen;
  for (const node of byId("reading-tools").children) node.setAttribute("aria-pressed", node.value === tool);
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
  showSource(file);
  byId("reading-pair").classList.toggle("wide", reading.board.width > 1.1 * reading.board.height);
  byId("reading-tools").hidden = puzzle.kind !== "lightup";
  showTools(null);
  showReading();
  byId("reading-dialog").showModal();
}

export function setUpReading() {
  const { BULB, clueTools, toolFace } = KINDS.lightup;
  const tools = [
    { value: EMPTY, label: "White cell", face: html("span", { class: "swatch" }) },
    ...clueTools().map((clue) => ({ ...clue, face: toolFace(clue.value) })),
    { value: BULB, label: "A bulb", face: icon("bulb") },
  ];
  for (const { value, label, face } of tools) {
    byId("reading-tools").append(
      button(face, () => showTools(value), { value, title: label, "aria-label": label }),
    );
  }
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
