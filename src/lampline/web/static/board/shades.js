// Highlights on cells. Each has a form of its own, so that none relies on its colour.

import { EAST, NORTH, SIDES, SOUTH, WEST, beside, placeOf } from "../kinds/grid.js";
import { disc, group, path, squares } from "./paint.js";

export const SHADE_NAMES = {
  wrong: "at fault",
  evidence: "look here",
  target: "concluded",
  doubt: "in doubt",
  spare: "can be spared",
};

const EDGES = { [NORTH]: "h1", [EAST]: "m1 0v1", [SOUTH]: "m0 1h1", [WEST]: "v1" };

function hatching([row, column]) {
  const stripes = [
    "m0 .333l.333-.333",
    "m0 .667l.667-.667",
    "m0 1l1-1",
    "m.333 1l.667-.667",
    "m.667 1l.333-.333",
  ];
  return stripes.map((stripe) => `M${column} ${row}${stripe}`).join("");
}

function badge([row, column]) {
  const sign = group(
    { class: "badge upright" },
    path("", disc([-0.5, -0.5], 0.17)),
    path("sign", "M0-.09V.02M0 .09v.001"),
  );
  return group({ transform: `translate(${column + 0.82} ${row + 0.18})` }, sign);
}

/** The edges between these cells and all others. */
function rim(board, cells) {
  const inside = new Set(cells);
  const edges = (cell) => {
    const [row, column] = placeOf(board, cell);
    return SIDES.filter((side) => !inside.has(beside(board, cell, side))).map(
      (side) => `M${column} ${row}${EDGES[side]}`,
    );
  };
  return cells.flatMap(edges).join("");
}

export function shadeShapes({ board, shades }) {
  const places = (name) => (shades[name] ?? []).map((cell) => placeOf(board, cell));
  const boxes = (name, inset) => path(`shade ${name}`, squares(board, shades[name] ?? [], inset));
  return {
    tints: [boxes("doubt", 0), path("hatching", places("doubt").map(hatching).join(""))],
    frames: [
      boxes("evidence", 0),
      path("shade evidence-rim", rim(board, shades.evidence ?? [])),
      boxes("spare", 0.1),
      boxes("wrong", 0.05),
    ],
    badges: [
      path(
        "shade target",
        places("target")
          .map((place) => disc(place, 0.43))
          .join(""),
      ),
      ...places("wrong").map(badge),
    ],
  };
}
