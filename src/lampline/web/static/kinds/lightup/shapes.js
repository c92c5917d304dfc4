// Draws Light Up, a unit a cell.

import { centred, disc, group, lettering, path, squares } from "../../board/paint.js";
import { html } from "../../dom.js";
import { EAST, EMPTY, NORTH, SOUTH, WEST, allCells, placeOf } from "../grid.js";
import { NO_BULB } from "./board.js";
import { beam } from "./lighting.js";

const GLASS = "M-.115 .16C-.115 .05-.24 .02-.24-.12a.24 .24 0 0 1 .48 0C.24 .02 .115 .05 .115 .16z";
const SOCKET = "M-.1 .245h.2M-.055 .33h.11";

/** Drawn round the bulb, so that the light can grow out of it. */
function light(board, bulb) {
  const [north, east, south, west] = [NORTH, EAST, SOUTH, WEST].map((side) => beam(board, bulb, side).length);
  const across = path("beam across", `M${-west - 0.5} -.5H${east + 0.5}v1H${-west - 0.5}z`);
  const down = path("beam down", `M-.5 ${-north - 0.5}V${south + 0.5}h1V${-north - 0.5}z`);
  return centred(board, bulb, across, down);
}

function lamp(board, cell, tentative) {
  const look = `bulb upright${tentative ? " tentative" : ""}`;
  return centred(board, cell, group({ class: look }, path("glass", GLASS), path("socket", SOCKET)));
}

function number(board, cell, finished) {
  return centred(board, cell, lettering(`number${finished ? " finished" : ""}`, board.clues[cell], 0.54));
}

export function shapes({ board, base, facts, playing }) {
  const cells = allCells(board);
  const isNew = (cell) => board.marks[cell] !== base.marks[cell];
  const dotted = cells.filter((cell) => board.marks[cell] === NO_BULB);
  const dot = (cell) => disc(placeOf(board, cell), 0.075);
  const numbered = cells.filter((cell) => /\d/.test(board.clues[cell]));
  return {
    ground: facts.bulbs.map((bulb) => light(board, bulb)),
    blocks: [
      path(
        "block",
        squares(
          board,
          cells.filter((cell) => board.clues[cell] !== EMPTY),
        ),
      ),
    ],
    marks: [
      path(
        "dot",
        dotted
          .filter((cell) => !isNew(cell))
          .map(dot)
          .join(""),
      ),
      path("dot tentative", dotted.filter(isNew).map(dot).join("")),
      ...facts.bulbs.map((bulb) => lamp(board, bulb, isNew(bulb))),
    ],
    clues: numbered.map((cell) => number(board, cell, playing && facts.finished.has(cell))),
  };
}

export const toolFace = (clue) => html("span", { class: "swatch solid" }, /\d/.test(clue) && clue);
