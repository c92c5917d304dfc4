// Works out what the board shows, from the position and its overlay. An overlay may have:
//
//   board    a position to show in place of the real one
//   base     marks that this position lacks are drawn as tentative
//   shades   places to shade, by the name of the shade
//   shapes   further shapes of paint.js, by the name of a layer of picture.js
//   frozen   whether edits are held off
//   literal  whether it shows no crosses but those that it holds, as words speak of each
//   faint    whether its marks stand back, behind the clues

import { cellAt } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { state } from "../state.js";

const inspected = new WeakMap();

export function factsOf(board) {
  if (!inspected.has(board)) inspected.set(board, kindOf(board).inspect(board));
  return inspected.get(board);
}

/** Whether the marks fill the board and break no rule. */
export const isWhole = (board) => factsOf(board).filled && factsOf(board).faults.length === 0;

/** A board by itself, or with shades on some places. */
export function sceneOf(board, places = {}, playing = true) {
  const shaded = ([name, some]) => [name, some.map((place) => cellAt(board, place))];
  const shades = Object.fromEntries(Object.entries(places).map(shaded));
  return { board, base: board, facts: factsOf(board), baseFacts: factsOf(board), playing, shades };
}

export function currentScene() {
  const { sheet, liveCheck } = state;
  const overlay = state.overlay ?? {};
  const playing = sheet.mode !== "set" || Boolean(overlay.frozen);
  const scene = sceneOf(overlay.board ?? state.board, overlay.shades, playing);
  const base = overlay.base ?? overlay.board ?? (sheet.trying ? sheet.sureBoard : scene.board);
  // Cells that were asked for must not be lost among those of broken rules.
  if (playing && liveCheck && !overlay.board) {
    scene.shades.wrong ??= [...new Set(scene.facts.faults.flatMap((fault) => fault.cells))];
  }
  const { shapes, literal, faint = false } = overlay;
  return { ...scene, base, baseFacts: factsOf(base), shapes, literal, faint };
}
