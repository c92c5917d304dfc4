// The window on the board. The page never scrolls: the board is fitted, panned and zoomed inside its viewport.

import { byId, html, onClicks } from "../dom.js";
import { placeOf } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { state, watch } from "../state.js";
import { inTab } from "../storage.js";

/** In pixels, as in board.css: the rulers on two sides of the cells, and the room on the other two. */
const RULER = 22;
const MARGIN = 6;

/** Sizes of a cell, in pixels. A board whose cells fit only below LEAST_FOR_FINGER starts zoomed in. */
const LEAST_FOR_FINGER = 21;
const LEAST_FOR_MOUSE = 16;
const COMFORTABLE_CELL = 30;
const MOST_CELL = 76;
const ZOOM_STEP = 1.25;

/** `large`: the whole board does not fit at a size to play on. */
export const layout = { cell: 0, turned: false, large: false };
let fitting = 0;
/** The size that the user has zoomed to, or that a large board starts with. Null: whatever fits. */
let chosen = null;
let turnedByHand = null;
/** While a hint has zoomed the board out, the last place that it spoke of. */
let zoomedOutFor = null;
const listeners = [];

export const onLayout = (listener) => listeners.push(listener);

export const hasTouch = () => matchMedia("(pointer: coarse)").matches;

/** Cells across and down the screen. */
const extent = () =>
  layout.turned ? [state.board.height, state.board.width] : [state.board.width, state.board.height];

function drawRuler(node, prefix, length, reversed) {
  const every = layout.cell < 8 ? 10 : layout.cell < 16 ? 5 : length > 99 && layout.cell < 24 ? 2 : 1;
  const key = [prefix, length, reversed, every].join();
  if (node.dataset.key === key) return;
  node.dataset.key = key;
  // On a turned board the rows run across, so each number says what it counts.
  const label = (line) => (line % every ? "" : `${line === every || layout.turned ? prefix : ""}${line}`);
  const labels = Array.from({ length }, (_, index) => html("span", {}, label(index + 1)));
  node.replaceChildren(...(reversed ? labels.reverse() : labels));
}

function resize(cell) {
  const [{ width, height }, frame] = [state.board, byId("frame")];
  layout.cell = Math.max(Math.min(fitting, MOST_CELL), Math.min(cell, 1.5 * MOST_CELL));
  const sizes = { columns: width, rows: height, cell: layout.cell };
  for (const [name, value] of Object.entries(sizes)) frame.style.setProperty(`--${name}`, value);
  frame.classList.toggle("turned", layout.turned);
  const [rows, columns] = layout.turned ? ["top-ruler", "side-ruler"] : ["side-ruler", "top-ruler"];
  drawRuler(byId(rows), "r", height, layout.turned);
  drawRuler(byId(columns), "c", width, false);
}

/** On an upright phone a wide board in play is turned on its side. */
function turningHelps() {
  const { board, sheet } = state;
  const isCramped =
    (innerWidth - RULER - MARGIN) / board.width < COMFORTABLE_CELL && board.width > 1.3 * board.height;
  return kindOf(board).turns && sheet.mode === "play" && innerHeight > innerWidth && isCramped;
}

/** On an upright phone the board asks for the height that its shape needs, and the words get the rest. */
function askForRoom([across, down], least) {
  const cell = Math.min((innerWidth - RULER - MARGIN) / across, MOST_CELL);
  const height = (cell < least ? COMFORTABLE_CELL : cell) * down + RULER + MARGIN;
  document.body.style.setProperty("--board-height", `${Math.ceil(height)}px`);
}

function fit() {
  const [viewport, least] = [byId("viewport"), hasTouch() ? LEAST_FOR_FINGER : LEAST_FOR_MOUSE];
  layout.turned = turningHelps() && (turnedByHand ?? true);
  const [across, down] = extent();
  askForRoom([across, down], least);
  const room = Math.min(
    (viewport.offsetWidth - RULER - MARGIN) / across,
    (viewport.offsetHeight - RULER - MARGIN) / down,
  );
  fitting = Math.max(1, Math.min(room < 8 ? room : Math.floor(room), MOST_CELL));
  layout.large = fitting < least;
  resize(usualCell());
  byId("turn").hidden = !turningHelps();
  byId("smaller").hidden = byId("larger").hidden = fitting >= COMFORTABLE_CELL && !hasTouch();
  for (const listener of listeners) listener();
}

/** A setter sees the whole board first, and a player a part that is large enough to play on. */
function usualCell() {
  if (chosen || !layout.large || state.sheet.mode === "set") return chosen ?? fitting;
  return hasTouch() ? COMFORTABLE_CELL : LEAST_FOR_MOUSE;
}

/** Where a pointer is, as [row, column] with fractions. */
export function pointOf({ clientX, clientY }) {
  const box = byId("cells").getBoundingClientRect();
  const point = layout.turned
    ? [box.right - clientX, clientY - box.top]
    : [clientY - box.top, clientX - box.left];
  return point.map((pixels) => pixels / layout.cell);
}

/** Take hold of the board at a point of the screen. The result moves that point, and scales the board round it. */
export function grip({ clientX, clientY }) {
  const corner = () => byId("cells").getBoundingClientRect();
  const { cell } = layout;
  const [across, down] = [(clientX - corner().left) / cell, (clientY - corner().top) / cell];
  return (to, scale = 1) => {
    if (scale !== 1) {
      resize(cell * scale);
      chosen = layout.cell;
    }
    const { left, top } = corner();
    byId("viewport").scrollBy(
      left + across * layout.cell - to.clientX,
      top + down * layout.cell - to.clientY,
    );
  };
}

function zoomBy(factor) {
  const { x, y, width, height } = byId("viewport").getBoundingClientRect();
  const middle = { clientX: x + width / 2, clientY: y + height / 2 };
  grip(middle)(middle, factor);
}

/** The first line and the number of lines that some lines span. */
function spanOf(lines) {
  const first = lines.reduce((one, other) => Math.min(one, other));
  return [first, lines.reduce((one, other) => Math.max(one, other)) - first + 1];
}

/** How far to scroll along one axis: no further if the span is in view, else to put it in the middle. */
function scrollFor([first, length], scroll, room) {
  const [start, size] = [first * layout.cell, length * layout.cell];
  return start >= scroll && start + size <= scroll + room ? scroll : start + (size - room) / 2;
}

/** Bring all these places into view, and zoom out if that takes it. */
export function reveal(places) {
  if (places.length === 0) return;
  const viewport = byId("viewport");
  const onScreen = places.map(([row, column]) =>
    layout.turned ? [state.board.height - 1 - row, column] : [column, row],
  );
  const [across, down] = [0, 1].map((axis) => spanOf(onScreen.map((place) => place[axis])));
  const room = () => [viewport.clientWidth - RULER - 2, viewport.clientHeight - RULER - 2];
  resize(Math.min(usualCell(), Math.floor(room()[0] / across[1]), Math.floor(room()[1] / down[1])));
  zoomedOutFor = layout.cell < usualCell() ? places.at(-1) : null;
  viewport.scrollTo(
    scrollFor(across, viewport.scrollLeft, room()[0]),
    scrollFor(down, viewport.scrollTop, room()[1]),
  );
}

/** The zoom goes back when a hint ends, but never under a finger that is drawing. */
function undoZoomAfterHints() {
  let isPressed = false;
  const zoomBack = (place) => zoomedOutFor && !state.overlay && !isPressed && reveal([place]);
  watch(["board", "overlay"], () => zoomBack(zoomedOutFor));
  byId("viewport").addEventListener("pointerdown", () => (isPressed = true), { capture: true });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (!isPressed) return;
      isPressed = false;
      zoomBack(placeOf(state.board, state.cursor));
    });
  }
}

function zoomByWheel(event) {
  if (!event.ctrlKey || !state.sheet) return;
  event.preventDefault();
  grip(event)(event, ZOOM_STEP ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 50));
}

export function setUpLayout() {
  let fitted = null;
  watch(["sheet", "board"], () => {
    const key = [state.sheet.name, state.board.width, state.board.height].join();
    if (key === fitted) return;
    const view = !fitted && inTab.get("view")?.key === key ? inTab.get("view") : {};
    [fitted, chosen, turnedByHand] = [key, view.chosen ?? null, view.turnedByHand ?? null];
    zoomedOutFor = null;
    fit();
    byId("viewport").scrollTo(view.left ?? 0, view.top ?? 0);
  });
  undoZoomAfterHints();
  // A reload comes back to the same part of the board.
  addEventListener("pagehide", () => {
    const { scrollLeft: left, scrollTop: top } = byId("viewport");
    inTab.set("view", { key: fitted, chosen, turnedByHand, left, top });
  });
  // A frame later, when the menu has taken or given back its parts.
  addEventListener("resize", () => requestAnimationFrame(() => state.sheet && fit()));
  byId("viewport").addEventListener("wheel", zoomByWheel, { passive: false });
  onClicks({
    larger: () => zoomBy(ZOOM_STEP),
    smaller: () => zoomBy(1 / ZOOM_STEP),
    turn() {
      turnedByHand = !layout.turned;
      fit();
    },
  });
}
