// Works out what the board shows, from the position and its overlay. An overlay may have:
//
//   board    a position to show in place of the real one
//   base     marks that this position lacks are drawn as tentative
//   shades   places to shade, by the name of the shade
//   frozen   whether edits are held off
//   faint    whether its marks stand back, behind the clues

import { cellAt } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { state } from "../state.js";

const inspected = new WeakMap();

export function factsOf(board) {
  if (!inspected.has(board)) inspected.set(board, kindOf(board).inspect(board));
  return inspected.get(board);
}

export function currentScene() {
  const { sheet, liveCheck } = state;
  const overlay = state.overlay ?? {};
  const playing = sheet.mode === "play" || Boolean(overlay.frozen);
  const board = overlay.board ?? state.board;
  const base = overlay.base ?? overlay.board ?? sheet.boards[sheet.checkpoint] ?? board;
  const facts = factsOf(board);
  const shaded = ([name, places]) => [name, places.map((place) => cellAt(board, place))];
  const shades = Object.fromEntries(Object.entries(overlay.shades ?? {}).map(shaded));
  if (playing && liveCheck && !overlay.board) {
    shades.wrong = [...new Set([...(shades.wrong ?? []), ...facts.faults.flatMap((fault) => fault.cells)])];
  }
  return { board, base, facts, baseFacts: factsOf(base), playing, shades, faint: Boolean(overlay.faint) };
}
