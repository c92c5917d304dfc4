// @ts-check
// A step as frames to show one at a time: a sentence or two, and an overlay drawn from the step's picture.

import { kindOf } from "../kinds/index.js";
import { group, lettering, path } from "./paint.js";

/** @import { Board, Place } from "../kinds/grid.js" */

/**
 * A place may have halves, for a point on the border of a cell.
 * @typedef {[number, number, string | number]} Edit
 * @typedef {[Place, Place, boolean]} Link
 * @typedef {{ frames?: Place[], groups?: [string, Place[]][], sets?: Edit[], links?: Link[],
 *   labels?: [string, Place][], arrows?: [Place, Place][], strand?: Place[], faults?: Place[],
 *   known?: Place[], closed?: [Place, Place][], afresh?: boolean }} Layer
 * @typedef {{ text: string, cells: Place[], conclusion?: string, settles?: Place[] }} Part
 * @typedef {Part & { sets: Edit[], links?: Link[], parts?: Part[], picture?: Layer[] }} Step
 */

const TINTS = 6;
const MOST_RINGED = 8;

/** @param {Place} place */
const middle = ([row, column]) => `${column + 0.5} ${row + 0.5}`;

/** @param {Edit} edit @returns {Place} */
const placeOfEdit = ([row, column]) => [row, column];

/**
 * On a cell, beside a link, or right on a corner.
 * @param {string} look @param {string} text @param {Place} place @param {boolean} isCentral Whether it takes the middle of a cell.
 */
function tag(look, text, place, isCentral) {
  const shift = isCentral && place.every(Number.isInteger) ? 0 : 0.3;
  const [y, x] = place.map((line) => line + 0.5 - (line % 1 ? 0 : shift));
  const half = 0.08 * (text.length - 1);
  const pill = path("", `M${-half}-.21H${half}a.21 .21 0 0 1 0 .42H${-half}a.21 .21 0 0 1 0-.42z`);
  const face = group({ class: "face" }, group({ class: "upright" }, pill), lettering("", text, 0.33));
  return group({ class: `tag ${look}`, transform: `translate(${x} ${y})` }, face);
}

/** @param {[Place, Place]} ends */
function arrow([from, to]) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(down, right);
  const transform = `translate(${middle(from)}) rotate(${(Math.atan2(down, right) * 180) / Math.PI})`;
  return group({ transform }, path("arrow", `M.3 0H${length - 0.27}m-.12-.1l.12 .1l-.12 .1`));
}

/** @param {Place[]} cells */
const squares = (cells) => cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");

/** The words at each place, joined. @param {[string, Place][]} labels @param {string} between */
function joined(labels, between) {
  const alike = new Map();
  for (const [text, place] of labels) {
    const before = alike.get(String(place));
    alike.set(String(place), { place, text: before ? before.text + between + text : text });
  }
  return [...alike.values()];
}

/**
 * Groups and numbers stay. Arrows and strands belong to the `current` layers, whose numbers stand out.
 * @param {Board} board @param {Layer[]} layers @param {Layer[]} current
 */
function shapesOf(board, layers, current) {
  const groups = layers.flatMap((layer) => layer.groups ?? []);
  const isRegion = groups.length === 1 && !layers.some((layer) => layer.frames);
  /** @type {[string, Place][]} */
  const letters = groups.flatMap(([letter, cells]) =>
    (isRegion ? cells.slice(0, 1) : cells).map((cell) => /** @type {[string, Place]} */ ([letter, cell])),
  );
  const labels = layers.flatMap((layer) => layer.labels ?? []);
  const latest = new Set(current.flatMap((layer) => layer.labels ?? []).map(([, place]) => String(place)));
  const strands = current.flatMap(({ strand }) => (strand ? [`M${strand.map(middle).join("L")}`] : []));
  return {
    tints: [
      ...groups.map(([, cells], index) => path(`group tint-${index % TINTS}`, squares(cells))),
      path("strand", strands.at(-1) ?? ""),
    ],
    badges: current.flatMap((layer) => layer.arrows ?? []).map(arrow),
    tags: [
      ...joined(letters, "").map(({ text, place }) => tag("letter", text, place, false)),
      ...joined(labels, ",").map(({ text, place }) =>
        tag(latest.has(String(place)) ? "order" : "order past", text, place, board.kind === "meander"),
      ),
    ],
  };
}

/** @param {Step} step */
const supposes = (step) => (step.picture ?? []).some((layer) => layer.sets || layer.links);

/** The words of each frame. After a supposition, the conclusion has a frame of its own. @param {Step} step */
function textsOf(step) {
  return (step.parts ?? [step]).flatMap(({ text, conclusion }) =>
    conclusion ? [text.slice(0, -conclusion.length).trim(), conclusion].filter(Boolean) : [text],
  );
}

/** @param {Step} step */
export const frameCount = (step) => textsOf(step).length;

/** The conclusions that show in a frame: those settled so far, and in the last frame all. @param {Step} step @param {number} index */
function concludedBy(step, index) {
  if (index === frameCount(step) - 1) return { sets: step.sets, links: step.links ?? [] };
  const told = (step.parts ?? []).slice(0, index + 1);
  const settled = new Set(told.flatMap(({ settles = [] }) => settles.map(String)));
  return { sets: step.sets.filter((edit) => settled.has(String(placeOfEdit(edit)))), links: [] };
}

/** @param {Board} board @param {Step} step @param {Layer[]} layers @param {Layer[]} current @param {{ sets: Edit[], links: Link[] }} concluded */
function overlayOf(board, step, layers, current, concluded) {
  const { withStep } = kindOf(board);
  const base = withStep(board, {
    sets: (step.picture?.[0].known ?? []).map((cell) => [...cell, "+"]),
    links: layers.flatMap((layer) => layer.closed ?? []).map((pair) => [...pair, false]),
  });
  const shown = [...layers, concluded].reduce(
    (before, marks) => withStep(before, { sets: [], ...marks }),
    base,
  );
  /** @type {Place[]} */
  const linked = concluded.sets.length ? [] : concluded.links.flatMap((link) => [link[0], link[1]]);
  const target = [...concluded.sets.map(placeOfEdit), ...linked];
  const shades = {
    evidence: step.picture ? current.flatMap((layer) => layer.frames ?? []) : step.cells,
    wrong: current.flatMap((layer) => layer.faults ?? []),
    target: target.length > MOST_RINGED ? [] : target,
  };
  return { board: shown, base, shades, shapes: shapesOf(board, layers, current), literal: true };
}

/**
 * The frame's words, their number in a chain, its overlay on the position before the step, and the places to keep in view.
 * @param {Step} step @param {Board} board @param {number} index
 */
export function frameOf(step, board, index) {
  const { parts = [step], picture = [] } = step;
  const isVerdict = supposes(step) && index === frameCount(step) - 1;
  const sofar = step.parts ? picture.slice(0, index + 1) : picture;
  const layers = isVerdict
    ? []
    : sofar.slice(
        Math.max(
          0,
          sofar.findLastIndex((layer) => layer.afresh),
        ),
      );
  const current = supposes(step) && layers[0]?.labels ? layers.slice(-1) : layers;
  const concluded = concludedBy(step, index);
  const overlay = overlayOf(board, step, layers, current, concluded);
  const { cells } = parts[Math.min(index, parts.length - 1)];
  // Frames move on with the words. A part that adds nothing to the picture frames what it speaks of.
  const own = step.parts && layers.at(-1);
  if (own)
    overlay.shades.evidence = own.frames ?? (Object.keys(own).length ? overlay.shades.evidence : cells);
  const drawn = current.flatMap(({ groups = [], arrows = [], strand = [] }) => [
    ...groups.flatMap(([, members]) => members),
    ...arrows.flat(),
    ...strand,
  ]);
  const places = [...cells, ...drawn, ...Object.values(overlay.shades).flat()];
  const isSupposed = supposes(step) && !isVerdict;
  const number = isSupposed && layers.at(-1)?.labels?.[0][0];
  return { text: textsOf(step)[index], number, isSupposed, overlay, places };
}

/** The whole step in one overlay. @param {Step} step @param {Board} board */
export function wholeOf(step, board) {
  const { picture = [] } = step;
  const layers = picture.slice(
    Math.max(
      0,
      picture.findLastIndex((layer) => layer.afresh),
    ),
  );
  const concluded = supposes(step) ? { sets: [], links: [] } : concludedBy(step, frameCount(step) - 1);
  return overlayOf(board, step, layers, layers, concluded);
}
