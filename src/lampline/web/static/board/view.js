// Shows the scene twice: as a picture, and over it as a grid of labelled cells for screen readers.

import { byId, html } from "../dom.js";
import { allCells, placeOf, rowsOf } from "../kinds/grid.js";
import { GENRES } from "../kinds/index.js";
import { state, watch } from "../state.js";
import { cellName, sizeName } from "../words.js";
import { paintScene } from "./picture.js";
import { currentScene } from "./scene.js";
import { SHADE_NAMES } from "./shades.js";

let cellNodes = [];
let gridSize = "";
/** What each cell says after its name. Asking ten thousand nodes would slow a drag. */
let said = [];

function buildGrid(board) {
  [gridSize, said] = [sizeName(board), []];
  cellNodes = allCells(board).map((cell) =>
    html("div", { role: "gridcell", id: cellName(placeOf(board, cell)) }),
  );
  byId("cells").replaceChildren(
    ...rowsOf(board, cellNodes).map((row) => html("div", { role: "row" }, ...row)),
  );
}

function labelCells({ board, facts, shades }) {
  const labels = cellNodes.map((_, cell) => facts.describe(cell));
  for (const [name, cells] of Object.entries(shades)) {
    for (const cell of cells) labels[cell] += `, ${SHADE_NAMES[name]}`;
  }
  cellNodes.forEach((node, cell) => {
    if (said[cell] !== labels[cell]) node.setAttribute("aria-label", `${node.id}, ${labels[cell]}`);
  });
  said = labels;
  byId("cells").setAttribute("aria-label", `${GENRES[state.sheet.genre].title} board, ${sizeName(board)}`);
}

function draw() {
  const scene = currentScene();
  if (sizeName(scene.board) !== gridSize) buildGrid(scene.board);
  paintScene(byId("picture"), scene);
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

export function setUpView() {
  watch(["sheet", "board", "overlay", "revision", "liveCheck"], draw);
  watch(["cursor"], showCursor);
}
