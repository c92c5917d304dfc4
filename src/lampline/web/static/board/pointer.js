// Mouse, pen and touch: taps, long presses and drags that draw, and swipes and pinches that move the board.

import { byId } from "../dom.js";
import { EAST, NORTH, SOUTH, WEST, beside, cellAt, placeOf } from "../kinds/grid.js";
import { state, update } from "../state.js";
import { canEdit } from "../store/actions.js";
import { grip, hasTouch, layout, pointOf } from "./layout.js";
import { Stroke } from "./stroke.js";

const LONG_PRESS_MS = 450;

/** A finger that stays within this many pixels has not moved. */
const SLIP = 12;

/** Distances from a cell's centre. A drag must go well into the next cell, so that a tap may wobble. */
const NEAR_EDGE = 0.2;
const MIDDLE = 0.34;
const LEFT_CELL = 0.62;

/** The pointers that are down, each by its last event. */
const down = new Map();

/** While one pointer draws: { stroke, start, moved, held, away }. While pointers move the board: a function. */
let press = null;
let moveBoard = null;
let longPress;

export const offersPanning = () => layout.large && hasTouch();

const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** The side of a cell that a point lies towards, if it is at least that far from the centre. */
function sideAt(cell, point, far) {
  const [down, across] = placeOf(state.board, cell).map((line, axis) => point[axis] - line - 0.5);
  if (Math.max(Math.abs(down), Math.abs(across)) < far) return null;
  if (Math.abs(down) > Math.abs(across)) return down > 0 ? SOUTH : NORTH;
  return across > 0 ? EAST : WEST;
}

/** The nearest point of the board, or null if the pointer has left what shows of it by more than a slip. */
function pointOnBoard(event) {
  const [point, sizes] = [pointOf(event), [state.board.height, state.board.width]];
  const inside = point.map((line, axis) => Math.max(0, Math.min(line, sizes[axis] - 0.001)));
  const { left, right, top, bottom } = byId("viewport").getBoundingClientRect();
  const inView =
    event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
  return inView && Math.hypot(point[0] - inside[0], point[1] - inside[1]) * layout.cell <= SLIP
    ? inside
    : null;
}

function beginStroke(event, point) {
  const cell = cellAt(state.board, point.map(Math.floor));
  const where = { side: sideAt(cell, point, NEAR_EDGE), middle: !sideAt(cell, point, MIDDLE) };
  press = {
    stroke: new Stroke(cell, { ...where, other: event.button === 2 || event.ctrlKey }),
    start: event,
  };
  update({ cursor: cell });
  if (event.pointerType !== "mouse") longPress = setTimeout(hold, LONG_PRESS_MS);
}

/** A ring round the finger says that lifting it now is a long press, and that a drag from here draws. */
function hold() {
  if (!press.stroke.live) return;
  press.held = press.stroke.other = true;
  press.stroke.apply();
  Object.assign(byId("ring").style, { left: `${press.start.clientX}px`, top: `${press.start.clientY}px` });
  byId("ring").hidden = false;
}

function endHold() {
  clearTimeout(longPress);
  byId("ring").hidden = true;
}

/** From here on the pointers move the board, and whatever the first of them drew is taken back. */
function beginMoving(from = [...down.values()]) {
  press?.stroke.cancel();
  press = null;
  endHold();
  const middle = ([one, other = one]) => ({
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
  });
  const spread = ([one, other]) => (other ? Math.max(1, distance(one, other)) : 1);
  const move = grip(middle(from));
  moveBoard = (now) => move(middle(now), spread(now) / spread(from));
}

function pointerDown(event) {
  const onCells = byId("cells").contains(event.target);
  if (!state.sheet || (event.pointerType === "mouse" && !onCells)) return;
  if (event.isPrimary) down.clear();
  down.set(event.pointerId, event);
  event.target.setPointerCapture(event.pointerId);
  const point = onCells && down.size === 1 && event.button !== 1 && canEdit() && pointOnBoard(event);
  if (point) beginStroke(event, point);
  else beginMoving();
}

/** A drag that has left the board goes on only from where it left. */
function extend(point) {
  const { stroke } = press;
  press.away = !point || (press.away && sideAt(stroke.head, point, 1.5));
  if (press.away) return;
  for (let side; (side = sideAt(stroke.head, point, LEFT_CELL)); ) {
    stroke.path.push(beside(state.board, stroke.head, side));
  }
}

function drag(event) {
  const { stroke, start, held } = press;
  const byFinger = event.pointerType === "touch";
  press.moved ||= !byFinger || distance(start, event) > SLIP;
  if (!press.moved || !stroke.live) return;
  if (byFinger && !held && state.panning && offersPanning()) return beginMoving([start]);
  if (byFinger) clearTimeout(longPress);
  const { length } = stroke.path;
  for (const sample of [...(event.getCoalescedEvents?.() ?? []), event]) extend(pointOnBoard(sample));
  if (stroke.path.length === length) return;
  // A finger that rests before it drags draws like any other.
  if (held) stroke.other = false;
  endHold();
  update({ cursor: stroke.head });
  stroke.apply();
}

function pointerMove(event) {
  if (!down.has(event.pointerId)) return;
  down.set(event.pointerId, event);
  if (press) drag(event);
  if (!press) moveBoard([...down.values()]);
}

function pointerUp(event) {
  if (!down.delete(event.pointerId)) return;
  if (event.type === "pointercancel" || (press?.away && press.stroke.path.length === 1))
    press?.stroke.cancel();
  else press?.stroke.apply();
  press = null;
  endHold();
  if (down.size) beginMoving();
}

export function setUpPointer() {
  const handlers = {
    pointerdown: pointerDown,
    pointermove: pointerMove,
    pointerup: pointerUp,
    pointercancel: pointerUp,
    contextmenu: (event) => event.preventDefault(),
  };
  for (const [type, handler] of Object.entries(handlers)) byId("viewport").addEventListener(type, handler);
}
