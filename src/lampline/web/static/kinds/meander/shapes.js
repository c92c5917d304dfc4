// Draws a meander, a unit a cell.

import { centred, lettering, path, squares } from "../../board/paint.js";
import { html, svg } from "../../dom.js";
import { BLOCK, EAST, EMPTY, SOUTH, STEPS, allCells, beside, placeOf } from "../grid.js";
import { CROSSED, givenLink, linkIndex } from "./links.js";
import { ALL_SIDES, ARCS, SINGLES, doubleWith, sidesIn, sidesOf } from "./tiles.js";

/** A loose end stops well short of the middle, so that two of them never look joined. */
const STUB_END = 0.24;

const towards = ([row, column], side, reach = 0.5) =>
  `${column + 0.5 + reach * STEPS[side][1]} ${row + 0.5 + reach * STEPS[side][0]}`;

function onwards(place, entry, exit) {
  const bend = STEPS[entry][0] * STEPS[exit][1] - STEPS[entry][1] * STEPS[exit][0];
  return `${bend ? `A.5 .5 0 0 ${bend > 0 ? 1 : 0} ` : "L"}${towards(place, exit)}`;
}

function lines(place, { arcs, loose }) {
  const whole = arcs
    .map(sidesIn)
    .map(([entry, exit]) => `M${towards(place, entry)}${onwards(place, entry, exit)}`);
  const stubs = sidesIn(loose).map((side) => `M${towards(place, side)}L${towards(place, side, STUB_END)}`);
  return [...whole, ...stubs].join("");
}

function outline(board, loop) {
  const start = towards(placeOf(board, loop[0][0]), loop[0][1]);
  return `M${start}${loop.map(([cell, entry, exit]) => onwards(placeOf(board, cell), entry, exit)).join("")}z`;
}

/** A turn that is settled as a single tile shows its closed sides, or it would look like one that is not. */
function isCrossed(board, cell, side) {
  if (board.links[linkIndex(board, cell, side)] !== EMPTY)
    return board.links[linkIndex(board, cell, side)] === CROSSED;
  const singles = [cell, beside(board, cell, side)].filter((end) => SINGLES.includes(board.marks[end]));
  const closes = singles.length === 1 && doubleWith(sidesOf(board.marks[singles[0]]));
  return board.doubles && closes && !givenLink(board, cell, side);
}

function crosses(board, wanted) {
  const cross = (cell, side) => {
    if (!isCrossed(board, cell, side) || !wanted(cell, side)) return "";
    return `M${towards(placeOf(board, cell), side)}m-.07-.07l.14 .14m0-.14l-.14 .14`;
  };
  return allCells(board)
    .map((cell) => cross(cell, EAST) + cross(cell, SOUTH))
    .join("");
}

export function shapes({ board, base, facts, baseFacts, playing, shades, literal }) {
  const cells = allCells(board);
  const given = cells.filter((cell) => board.clues[cell] in ARCS);
  const drawn = (cell, from = facts) => lines(placeOf(board, cell), from.readings[cell]);
  const shown = (cell) => board.clues[cell] === EMPTY && (playing || board.marks[cell] !== EMPTY);
  const isNew = (cell) => drawn(cell) !== drawn(cell, baseFacts);
  const isNewCross = (cell, side) =>
    !isCrossed(base, cell, side) && (!literal || board.links[linkIndex(board, cell, side)] === CROSSED);
  const line = (look, chosen) => path(`line ${look}`, chosen.map((cell) => drawn(cell)).join(""));
  const whole = facts.filled && facts.loops.length === 1 && facts.faults.length === 0;
  const undecided = cells.filter(
    (cell) => board.doubles && shown(cell) && facts.readings[cell].loose === ALL_SIDES,
  );
  const blamed = facts.faults.filter(({ loop, cells: [first] }) => loop && shades.wrong?.includes(first));
  return {
    ground: [
      path("given", squares(board, given)),
      path("inside", whole ? outline(board, facts.loops[0]) : ""),
    ],
    blocks: [
      path(
        "hole",
        squares(
          board,
          cells.filter((cell) => board.clues[cell] === BLOCK),
        ),
      ),
    ],
    marks: [
      line(
        "drawn",
        cells.filter((cell) => shown(cell) && (board === base || !isNew(cell))),
      ),
      line(
        "tentative",
        cells.filter((cell) => shown(cell) && board !== base && isNew(cell)),
      ),
      path("cross", whole || !playing ? "" : crosses(board, (...link) => isCrossed(base, ...link))),
      path("cross tentative", whole ? "" : crosses(board, isNewCross)),
      ...undecided.map((cell) => centred(board, cell, lettering("undecided", "?", 0.36))),
    ],
    clues: [line("fixed", given)],
    badges: blamed.map(({ loop }) => path("line early", outline(board, loop))),
  };
}

export function toolFace(clue) {
  if (clue === BLOCK) return html("span", { class: "swatch solid" });
  const d = lines([0, 0], { arcs: ARCS[clue], loose: 0 });
  return svg("svg", { class: "swatch", viewBox: "0 0 1 1" }, svg("path", { class: "line fixed", d }));
}
