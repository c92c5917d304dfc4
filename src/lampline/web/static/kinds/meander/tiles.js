// The eight tiles. An arc is the set of the two sides that it joins.

import { EAST, NORTH, SIDES, SOUTH, STEPS, WEST } from "../grid.js";

export const ALL_SIDES = NORTH | EAST | SOUTH | WEST;

export const ARCS = {
  1: [WEST | EAST],
  2: [NORTH | SOUTH],
  3: [WEST | NORTH],
  4: [NORTH | EAST],
  5: [EAST | SOUTH],
  6: [SOUTH | WEST],
  7: [WEST | NORTH, EAST | SOUTH],
  8: [NORTH | EAST, SOUTH | WEST],
};
export const SINGLES = [..."123456"];
export const DOUBLES = [..."78"];

const SIDE_NAMES = { [NORTH]: "north", [EAST]: "east", [SOUTH]: "south", [WEST]: "west" };

export const sidesIn = (sides) => SIDES.filter((side) => sides & side);

export const sideNames = (sides) => sidesIn(sides).map((side) => SIDE_NAMES[side]);

export const arcNames = (arcs) => arcs.map((arc) => sideNames(arc).join(" to ")).join(" and ");

export const sidesOf = (tile) => (ARCS[tile] ?? []).reduce((sides, arc) => sides | arc, 0);

export const singleWith = (arc) => SINGLES.find((tile) => ARCS[tile][0] === arc);

export const doubleWith = (arc) => DOUBLES.find((tile) => ARCS[tile].includes(arc));

/** The tile as it looks after a motion of symmetry.js. */
export function movedTile(tile, motion) {
  const movedSide = (side) => SIDES.find((other) => String(STEPS[other]) === String(motion(STEPS[side])));
  const arc = sidesIn(ARCS[tile][0]).reduce((sides, side) => sides | movedSide(side), 0);
  return DOUBLES.includes(tile) ? doubleWith(arc) : singleWith(arc);
}
