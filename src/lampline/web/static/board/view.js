// Shows the scene twice: as a picture, and over it as a grid of labelled cells for screen readers.

import { byId, html } from "../dom.js";
import { allCells, cellAt, placeOf, rowsOf } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { state, watch } from "../state.js";
import { cellName, sizeName } from "../words.js";
import { layout, onLayout } from "./layout.js";
import { group, lettering, paint, path } from "./paint.js";
import { currentScene } from "./scene.js";
import { SHADE_NAMES, shadeShapes } from "./shades.js";

/** The size of the picture's lettering, in pixels, and how far it stands from the cells. */
const RULER_TYPE = 10;
const RULER_GAP = 10;

let cellNodes = [];
let gridSize = "";

const upTo = (length) => Array.from({ length }, (_, index) => index);

function sheetShapes({ width, height }) {
  const lines = [
    ...upTo(height).map((row) => `M0 ${row}H${width}`),
    ...upTo(width).map((x) => `M${x} 0V${height}`),
  ];
  const rim = `M0 0H${width}V${height}H0z`;
  return { paper: [path("paper", rim)], lines: [path("rules", lines.join(""))], rim: [path("rim", rim)] };
}

function paintRulers() {
  const { width, height } = state.board;
  const gap = -RULER_GAP / layout.cell;
  const every = layout.cell < 16 ? 5 : Math.max(width, height) > 99 && layout.cell < 24 ? 2 : 1;
  const label = (prefix, line, x, y) => {
    if (line % every !== every - 1) return [];
    const text = lettering("ruler", `${line ? "" : prefix}${line + 1}`, RULER_TYPE / layout.cell);
    return [group({ transform: `translate(${x} ${y})` }, text)];
  };
  paint(byId("rulers"), [
    ...upTo(height).flatMap((row) => label("r", row, gap, row + 0.5)),
    ...upTo(width).flatMap((column) => label("c", column, column + 0.5, gap)),
  ]);
}

function buildGrid(board) {
  gridSize = sizeName(board);
  cellNodes = allCells(board).map((cell) =>
    html("div", { role: "gridcell", id: cellName(placeOf(board, cell)) }),
  );
  byId("cells").replaceChildren(
    ...rowsOf(board, cellNodes).map((row) => html("div", { role: "row" }, ...row)),
  );
  byId("picture").setAttribute("viewBox", `0 0 ${board.width} ${board.height}`);
}

function labelCells({ board, facts, shades }) {
  const labels = cellNodes.map((node, cell) => `${node.id}, ${facts.describe(cell)}`);
  for (const [name, cells] of Object.entries(shades)) {
    for (const cell of cells) labels[cell] += `, ${SHADE_NAMES[name]}`;
  }
  cellNodes.forEach((node, cell) => {
    if (node.getAttribute("aria-label") !== labels[cell]) node.setAttribute("aria-label", labels[cell]);
  });
  byId("cells").setAttribute("aria-label", `${kindOf(board).title} board, ${sizeName(board)}`);
}

function draw() {
  const scene = currentScene();
  if (sizeName(scene.board) !== gridSize) buildGrid(scene.board);
  const shapes = { ...sheetShapes(scene.board), ...kindOf(scene.board).shapes(scene), ...shadeShapes(scene) };
  for (const layer of byId("picture").querySelectorAll("[data-layer]")) {
    paint(layer, shapes[layer.dataset.layer] ?? []);
  }
  byId("picture").classList.toggle("faint", scene.faint);
  byId("picture").classList.toggle("loose", scene.shades.doubt?.length > cellNodes.length / 3);
  labelCells(scene);
  showCursor();
}

function showCursor() {
  const node = cellNodes[state.cursor];
  byId("cells").querySelector(".cursor")?.classList.remove("cursor");
  node.classList.add("cursor");
  byId("cells").setAttribute("aria-activedescendant", node.id);
}

/** Scroll a place of the board into view. */
export function reveal(place) {
  cellNodes[cellAt(state.board, place)].scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function setUpView() {
  watch(["sheet", "board", "overlay", "revision", "liveCheck"], draw);
  watch(["cursor"], showCursor);
  onLayout(paintRulers);
}
