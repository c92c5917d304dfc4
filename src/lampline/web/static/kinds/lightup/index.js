// Light Up on the page.

export * from "./board.js";
export { inspect } from "./lighting.js";
export { stroke, put } from "./moves.js";
export { shapes, toolFace } from "./shapes.js";

export const piece = "bulb";

/** Nothing that is said of a Light Up names a direction, so the board can be shown on its side. */
export const turns = true;

/** What each layer of a board may hold, and how many characters of it belong to a cell. */
export const layers = { clues: [".#01234", 1], marks: [".*+", 1], links: ["", 0] };

export const playTools = [
  { value: "main", label: "Bulb", icon: "bulb" },
  { value: "mark", label: "No bulb", icon: "dot" },
];

export const clueTools = () => [
  { value: "#", label: "Block" },
  ...[..."01234"].map((number) => ({ value: number, label: `Block with ${number}` })),
];

/** One edit of a fix, in words. */
export function editName(clue, present) {
  if (clue === ".") return "no block";
  if (present === "#") return clue;
  if (present !== ".") return clue === "#" ? "no number" : `${clue} for the ${present}`;
  return clue === "#" ? "new block" : `new block with ${clue}`;
}

/** Only the blocks of a puzzle are symmetric: a block's image keeps its own number. */
export const mirrored = (clue, present) => (clue === "." ? clue : present === "." ? "#" : present);
