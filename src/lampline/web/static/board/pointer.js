// Mouse, pen and touch: taps, long presses and drags.

import { byId } from "../dom.js";
import { EAST, NORTH, SOUTH, WEST, beside, cellAt, placeOf } from "../kinds/grid.js";
import { state, update } from "../state.js";
import { pointOf } from "./layout.js";
import { PAN, Stroke } from "./stroke.js";

const LONG_PRESS_MS = 400;

/** Distances from a cell's centre. A drag must go well into the next cell, so that a tap may wobble. */
const NEAR_EDGE = 0.22;
const LEFT_CELL = 0.62;

let stroke = null;
let pointer = null;
let longPress;

/** The side of a cell that a point lies towards, if it is at least that far from the centre. */
function sideAt(cell, point, distance) {
  const [down, across] = placeOf(state.board, cell).map((line, axis) => point[axis] - line - 0.5);
  if (Math.max(Math.abs(down), Math.abs(across)) < distance) return null;
  if (Math.abs(down) > Math.abs(across)) return down > 0 ? SOUTH : NORTH;
  return across > 0 ? EAST : WEST;
}

function pointInside(event) {
  const sizes = [state.board.height, state.board.width];
  return pointOf(event).map((line, axis) => Math.max(0, Math.min(line, sizes[axis] - 0.001)));
}

function press(event) {
  if (stroke) return end(); // A second finger means a pinch.
  if (state.tool === PAN || event.button === 1) return;
  const point = pointInside(event);
  const cell = cellAt(state.board, point.map(Math.floor));
  stroke = new Stroke(cell, {
    side: sideAt(cell, point, NEAR_EDGE),
    other: event.button === 2 || event.ctrlKey,
  });
  pointer = event.pointerId;
  event.currentTarget.setPointerCapture(pointer);
  update({ cursor: cell });
  if (event.pointerType !== "mouse") longPress = setTimeout(holdOn, LONG_PRESS_MS);
}

function holdOn() {
  stroke.other = true;
  stroke.apply();
}

function drag(event) {
  if (!stroke?.live || event.pointerId !== pointer) return;
  const { length } = stroke.path;
  const samples = event.getCoalescedEvents?.() ?? [];
  for (const point of [...samples, event].map(pointInside)) {
    for (let side; (side = sideAt(stroke.head, point, LEFT_CELL));) {
      stroke.path.push(beside(state.board, stroke.head, side));
    }
  }
  if (stroke.path.length === length) return;
  clearTimeout(longPress);
  update({ cursor: stroke.head });
  stroke.apply();
}

function release(event) {
  if (event.pointerId === pointer) stroke?.apply();
  end();
}

function end() {
  clearTimeout(longPress);
  stroke = null;
}

export function setUpPointer() {
  const handlers = {
    pointerdown: press,
    pointermove: drag,
    pointerup: release,
    pointercancel: end,
    contextmenu: (event) => event.preventDefault(),
  };
  for (const [type, handler] of Object.entries(handlers)) byId("cells").addEventListener(type, handler);
}
