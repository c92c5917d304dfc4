// A sheet as a save, and back. Every later release must go on reading each version: see docs/web.md.

import { Refusal } from "../api.js";
import { isDay } from "../days.js";
import { MOST_CELLS, withEntries } from "../kinds/grid.js";
import { GENRES, KINDS, genreOf } from "../kinds/index.js";
import { Sheet } from "./sheet.js";

const FORMAT = "lampline-save";
const VERSION = 4;
const BOARD_FIELDS = ["kind", "width", "height", "doubles", "clues", "marks", "links"];

const isCount = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;
const isText = (value) => value === null || typeof value === "string";
const isRestart = (restart, save) =>
  isCount(restart?.at, save.moves.length) &&
  ATTEMPT.seconds(restart.seconds) &&
  ATTEMPT.solved(restart.solved);
const isIdea = (idea, save) =>
  isCount(idea?.from, save.moves.length) &&
  (idea.to === null || (isCount(idea.to, save.moves.length) && idea.to > idea.from));

/** The fields of a save that hold the present attempt, each with its test. */
const ATTEMPT = {
  seconds: (seconds) => isCount(seconds, Infinity),
  solved: (solved) => typeof solved === "boolean",
};

/** The fields of a sheet that a save holds as they are, each with its test. */
const DETAILS = {
  at: (at, save) => isCount(at, save.moves.length),
  ideas: (ideas, save) => Array.isArray(ideas) && ideas.every((one) => isIdea(one, save)),
  restarts: (restarts, save) => Array.isArray(restarts) && restarts.every((one) => isRestart(one, save)),
  genre: (genre, save) => Object.hasOwn(GENRES, genre) && GENRES[genre].kind === save.start.kind,
  verdict: (verdict) => [null, "unique", "multiple", "none"].includes(verdict),
  deleted: (time) => time === null || isCount(time, 8e15),
  title: isText,
  grade: isText,
  solvedIn: (seconds) => seconds === null || ATTEMPT.seconds(seconds),
  solvedOn: (day) => day === null || isDay(day),
  hints: (hints) => hints === null || isCount(hints, Infinity),
  daily: (daily) => daily === null || (isDay(daily?.date) && typeof daily.address === "string"),
  touched: (time) => isCount(time, 8e15),
  stamp: isText,
};

const picked = (source, fields) => Object.fromEntries(fields.map((field) => [field, source[field]]));

function difference(before, after) {
  if (typeof after !== "string" || before.length !== after.length) return after;
  const entries = {};
  for (let index = 0; index < after.length; index++) {
    if (before[index] !== after[index]) entries[index] = after[index];
  }
  return Object.keys(entries).length * 10 > after.length + 100 ? after : entries;
}

const knownMoves = new WeakMap();

/** A move holds the fields that change: whole, or for a layer that changes little by its characters. */
function moveBetween(before, after) {
  if (knownMoves.get(after)?.before !== before) {
    const changed = BOARD_FIELDS.filter((field) => before[field] !== after[field]);
    const move = Object.fromEntries(changed.map((field) => [field, difference(before[field], after[field])]));
    knownMoves.set(after, { before, move });
  }
  return knownMoves.get(after).move;
}

export function toSave(sheet) {
  const moves = sheet.boards.slice(1).map((board, index) => moveBetween(sheet.boards[index], board));
  const details = { ...picked(sheet, Object.keys(DETAILS)), ...sheet.attempt };
  return { format: FORMAT, version: VERSION, mode: sheet.mode, ...details, start: sheet.boards[0], moves };
}

function need(holds, part) {
  if (!holds) throw new Refusal(`it is damaged in ${part}`);
}

/** @type {(fields: any, part: string) => any} */
export function checkedBoard(fields, part) {
  const board = picked(fields ?? {}, BOARD_FIELDS);
  const cells = board.width * board.height;
  need(Object.hasOwn(KINDS, board.kind) && typeof board.doubles === "boolean", part);
  need(
    [board.width, board.height, cells].every((size) => isCount(size, MOST_CELLS) && size > 0),
    part,
  );
  for (const [name, [symbols, perCell]] of Object.entries(KINDS[board.kind].layers)) {
    need(typeof board[name] === "string" && board[name].length === cells * perCell, part);
    need(new RegExp(`^[${symbols.replace("-", "\\-")}]*$`).test(board[name]), part);
  }
  return board;
}

function afterMove(board, move, part) {
  need(move instanceof Object, part);
  let next = board;
  for (const [field, change] of Object.entries(move)) {
    if (change instanceof Object) {
      need(typeof board[field] === "string", part);
      need(
        Object.keys(change).every((index) => isCount(Number(index), board[field].length - 1)),
        part,
      );
      next = withEntries(next, field, Object.entries(change));
    } else next = { ...next, [field]: change };
  }
  return checkedBoard(next, part);
}

/** Version 2 only adds fields. In version 1, only a puzzle with one solution had a grade. */
function fromVersion1(save, board) {
  return {
    ...save,
    genre: genreOf(board),
    restarts: [],
    verdict: save.grade ? "unique" : null,
    deleted: null,
  };
}

/** Version 2 knows only the idea that is open, as its `checkpoint`, and keeps a solve with its attempt alone. */
function fromVersion2(save) {
  need(DETAILS.restarts(save.restarts, save), 'its "restarts"');
  const { checkpoint: from, restarts } = save;
  need(from === null || isCount(from, save.moves.length), 'its "checkpoint"');
  const to = restarts.find(({ at }) => at > from)?.at ?? null;
  return {
    ...save,
    ideas: from === null ? [] : [{ from, to }],
    solvedIn: [...restarts, save].find(({ solved }) => solved)?.seconds ?? null,
  };
}

/** Version 3 counts no hints, so only a board with no move is known to have had none. */
const fromVersion3 = (save) => ({ daily: null, ...save, solvedOn: null, hints: save.moves.length ? null : 0 });

export const isSave = (value) => value?.format === FORMAT;

export function fromSave(save) {
  if (!isSave(save)) throw new Refusal("it is damaged, or not a Lampline save");
  if (save.version > VERSION)
    throw new Refusal(`it is a version ${save.version} save, from a newer Lampline`);
  need([1, 2, 3, VERSION].includes(save.version), "its version");
  need(["play", "set"].includes(save.mode), "its mode");
  need(Array.isArray(save.moves), "its moves");
  const boards = [checkedBoard(save.start, "its first position")];
  save.moves.forEach((move, index) => boards.push(afterMove(boards[index], move, `move ${index + 1}`)));
  let current = save;
  if (save.version < 2) current = fromVersion1(current, boards[save.at] ?? boards[0]);
  if (save.version < 3) current = fromVersion2(current);
  if (save.version < 4) current = fromVersion3(current);
  for (const [field, holds] of Object.entries({ ...ATTEMPT, ...DETAILS }))
    need(holds(current[field], save), `its "${field}"`);
  const attempt = picked(current, Object.keys(ATTEMPT));
  return new Sheet(save.mode, boards[0], { ...picked(current, Object.keys(DETAILS)), attempt, boards });
}
