// @ts-check
// A scene as SVG: the board itself, a thumbnail, or an example of a rule.

import { svg } from "../dom.js";
import { hasMarks } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { paint, path } from "./paint.js";
import { sceneOf } from "./scene.js";
import { shadeShapes } from "./shades.js";

/** @import { Board, Place } from "../kinds/grid.js" */

/** From the bottom up. */
const LAYERS = [
  "paper",
  "ground",
  "tints",
  "blocks",
  "lines",
  "rim",
  "frames",
  "marks",
  "clues",
  "badges",
  "tags",
];

/** @param {Board} board */
function sheetShapes({ width, height }) {
  const across = Array.from({ length: height }, (_, y) => `M0 ${y}H${width}`);
  const down = Array.from({ length: width }, (_, x) => `M${x} 0V${height}`);
  const rim = `M0 0H${width}V${height}H0z`;
  const lines = [path("rules", [...across, ...down].join(""))];
  return { paper: [path("paper", rim)], lines, rim: [path("rim", rim)] };
}

/** @param {SVGElement} picture @param {any} scene */
export function paintScene(picture, scene) {
  const { board } = scene;
  if (!picture.firstChild) picture.append(...LAYERS.map((name) => svg("g", { "data-layer": name })));
  // Setting it, even to the same, lays out every number again.
  const box = `0 0 ${board.width} ${board.height}`;
  if (picture.getAttribute("viewBox") !== box) picture.setAttribute("viewBox", box);
  const sources = [sheetShapes(board), kindOf(board).shapes(scene), shadeShapes(scene), scene.shapes ?? {}];
  for (const [index, name] of LAYERS.entries()) {
    paint(
      picture.children[index],
      sources.flatMap((shapes) => shapes[name] ?? []),
    );
  }
}

/** @param {Board} board @param {Record<string, Place[]>} shades @param {object} [shapes] */
export function smallPicture(board, shades = {}, shapes = undefined) {
  const picture = svg("svg", { class: "picture small", "aria-hidden": true });
  picture.classList.toggle("dense", Math.max(board.width, board.height) > 25);
  paintScene(picture, { ...sceneOf(board, shades, hasMarks(board)), shapes });
  return picture;
}
