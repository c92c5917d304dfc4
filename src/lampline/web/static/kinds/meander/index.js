// Meanders on the page.

import { ARCS, DOUBLES, SINGLES, arcNames, movedTile } from "./tiles.js";

export * from "./board.js";
export { inspect } from "./tracing.js";
export { stroke, put } from "./moves.js";
export { shapes, toolFace } from "./shapes.js";

export const piece = "double tile";
export const turns = false;

/** What each layer of a board may hold, and how many characters of it belong to a cell. */
export const layers = { clues: [".#12345678", 1], marks: [".12345678", 1], links: [".-x", 2] };

export const playTools = [
  { value: "main", label: "Line", icon: "line" },
  { value: "mark", label: "No line", icon: "cross" },
];

export function clueTools(board) {
  const tiles = board.doubles ? [...SINGLES, ...DOUBLES] : SINGLES;
  const tool = (tile) => ({ value: tile, label: `Tile ${tile}, ${arcNames(ARCS[tile])}` });
  return [{ value: "#", label: "Hole" }, ...tiles.map(tool)];
}

/** One edit of a fix, in words. */
export const editName = (clue, present) =>
  clue < 0 ? "hole" : clue > 0 ? `tile ${clue}` : present === "#" ? "no hole" : "no tile";

export const mirrored = (clue, _, motion) => (clue in ARCS ? movedTile(clue, motion) : clue);
