// Mirrors a setter's edits. A motion acts on a [row, column] measured from the board's centre.

import { cellAt, placeOf } from "./grid.js";

const halfTurn = ([row, column]) => [-row, -column];
const leftRight = ([row, column]) => [row, -column];
const upDown = ([row, column]) => [-row, column];
const quarterTurn = ([row, column]) => [column, -row];

const MOTIONS = {
  "half-turn": [halfTurn],
  mirror: [leftRight],
  "four-mirror": [leftRight, upDown, halfTurn],
  "quarter-turn": [quarterTurn, halfTurn, (place) => halfTurn(quarterTurn(place))],
};

/** The other cells that a symmetry ties to this one, each as [cell, the motion that leads there]. */
export function images(board, cell, symmetry) {
  const fits = symmetry !== "quarter-turn" || board.width === board.height;
  const middle = [(board.height - 1) / 2, (board.width - 1) / 2];
  const offset = placeOf(board, cell).map((line, axis) => line - middle[axis]);
  const moved = (motion) =>
    cellAt(
      board,
      motion(offset).map((line, axis) => line + middle[axis]),
    );
  const motions = MOTIONS[fits ? symmetry : "half-turn"] ?? [];
  return motions.map((motion) => [moved(motion), motion]).filter(([image]) => image !== cell);
}
