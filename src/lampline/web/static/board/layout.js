// Fits the board to the screen. On an upright screen, a wide board in play is turned on its side.

import { byId, onClicks } from "../dom.js";
import { state, watch } from "../state.js";

/** Room round the cells, in pixels, for the numbers of rows and columns. */
const MARGIN = 20;
const LEAST_CELL = 18;
const SMALL_CELL = 28;
const COMFORTABLE_CELL = 32;
const MOST_CELL = 76;
const ZOOM_STEP = 1.25;

export const layout = { cell: 0, turned: false, overflows: false };
let zoom = 1;
let turnedByHand = null;
const listeners = [];

export const onLayout = (listener) => listeners.push(listener);

function fitting(across, down) {
  const viewport = byId("viewport");
  const height = parseFloat(getComputedStyle(viewport).maxHeight);
  return Math.min((viewport.offsetWidth - 2 * MARGIN) / across, (height - 2 * MARGIN) / down, MOST_CELL);
}

function fit() {
  const { width, height } = state.board;
  const [upright, sideways] = [fitting(width, height), fitting(height, width)];
  const turningHelps = state.sheet.mode === "play" && upright < COMFORTABLE_CELL && sideways > 1.15 * upright;
  layout.turned = turningHelps && (turnedByHand ?? innerHeight > innerWidth);
  const room = layout.turned ? sideways : upright;
  layout.cell = Math.max(4, Math.floor(Math.max(room, LEAST_CELL) * zoom));
  const frame = byId("frame");
  const sizes = { columns: width, rows: height, cell: layout.cell, margin: MARGIN };
  for (const [name, value] of Object.entries(sizes)) frame.style.setProperty(`--${name}`, value);
  frame.classList.toggle("turned", layout.turned);
  byId("turn").hidden = !turningHelps;
  byId("smaller").hidden = byId("larger").hidden = zoom === 1 && room >= SMALL_CELL;
  layout.overflows = layout.cell > room;
  for (const listener of listeners) listener();
}

function zoomBy(factor) {
  const wanted = layout.cell * factor;
  if (wanted >= 5 && wanted <= 2 * MOST_CELL) zoom *= factor;
  if (Math.abs(zoom - 1) < 0.01) zoom = 1;
  fit();
}

/** Where a pointer is, as [row, column] with fractions. */
export function pointOf({ clientX, clientY }) {
  const box = byId("cells").getBoundingClientRect();
  const point = layout.turned
    ? [box.right - clientX, clientY - box.top]
    : [clientY - box.top, clientX - box.left];
  return point.map((pixels) => pixels / layout.cell);
}

export function setUpLayout() {
  let fitted = {};
  watch(["sheet", "board"], () => {
    const { sheet, board } = state;
    if (sheet !== fitted.sheet) [zoom, turnedByHand] = [1, null];
    else if (board.width === fitted.board.width && board.height === fitted.board.height) return;
    fitted = { sheet, board };
    fit();
  });
  addEventListener("resize", () => state.sheet && fit());
  onClicks({
    larger: () => zoomBy(ZOOM_STEP),
    smaller: () => zoomBy(1 / ZOOM_STEP),
    turn() {
      turnedByHand = !layout.turned;
      fit();
    },
  });
}
