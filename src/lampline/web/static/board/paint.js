// Shapes are plain values, [tag, attributes, ...children], and become SVG here.

import { svg } from "../dom.js";
import { placeOf } from "../kinds/grid.js";

export const path = (look, d) => ["path", { class: look, d }];

export const group = (attributes, ...children) => ["g", attributes, ...children];

/** Shapes drawn round the middle of a cell. */
export function centred(board, cell, ...children) {
  const [row, column] = placeOf(board, cell);
  return group({ transform: `translate(${column + 0.5} ${row + 0.5})` }, ...children);
}

/** Centred text. It is set large and scaled down, because browsers round the measures of tiny type. */
export const lettering = (look, text, size) =>
  group({ class: "upright", transform: `scale(${size / 100})` }, ["text", { class: look, y: 36 }, text]);

export const disc = ([row, column], radius) =>
  `M${column + 0.5 - radius} ${row + 0.5}a${radius} ${radius} 0 1 0 0-.001z`;

export function squares(board, cells, inset = 0) {
  const side = 1 - 2 * inset;
  const square = ([row, column]) => `M${column + inset} ${row + inset}h${side}v${side}h${-side}z`;
  return cells.map((cell) => square(placeOf(board, cell))).join("");
}

function built(shape) {
  if (typeof shape === "string") return shape;
  const [tag, attributes, ...children] = shape;
  return svg(tag, attributes, ...children.map(built));
}

const painted = new WeakMap();

/** Make a layer show these shapes. Those that it has already stay, so only new ones play their animation. */
export function paint(layer, shapes) {
  const before = painted.get(layer) ?? new Map();
  const now = new Map();
  for (const shape of shapes) {
    const key = JSON.stringify(shape);
    if (!now.has(key)) now.set(key, before.get(key) ?? layer.appendChild(built(shape)));
  }
  for (const [key, node] of before) if (!now.has(key)) node.remove();
  painted.set(layer, now);
}
