// @ts-check
// Takes random actions with the page's own store, and checks after each that nothing is lost.
// Standard input is { seed, steps, pages }, where a page is { puzzle, solution } and has no other solution.
// It prints how many kinds of action it took, and how many games it solved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// No page and no server: there is no notice to dismiss, and a request is never answered.
Object.assign(globalThis, {
  location: new URL("http://127.0.0.1/"),
  document: { getElementById: () => ({ querySelector: () => null }) },
  fetch: () => new Promise(() => {}),
});

/** @type {(path: string) => Promise<any>} */
const load = (path) => import(`../../src/lampline/web/static/${path}.js`);

const { hint } = await load("backends/book/hints");
const { isWhole } = await load("board/scene");
const { Stroke } = await load("board/stroke");
const { bare, cellAt, hasMarks, neighbours, samePuzzle } = await load("kinds/grid");
const { kindOf } = await load("kinds/index");
const { state } = await load("state");
const actions = await load("store/actions");
const { linkTo, recordOf } = await load("store/link");
const { openAs, readInput } = await load("store/opening");
const { rewind } = await load("store/rewind");
const { fromSave, toSave } = await load("store/savefile");
const { shelved } = await load("store/shelf");

/** @type {{ seed: number, steps: number, pages: any[] }} */
const input = JSON.parse(readFileSync(0, "utf8"));

/** Lehmer's generator. @param {number} limit */
function below(limit) {
  input.seed = (input.seed * 48271) % 2147483647;
  return input.seed % limit;
}

/** @type {(items: any[]) => any} */
const anyOf = (items) => items[below(items.length)];

/** @type {(page: any) => any} */
const boardOn = ({ puzzle }) => kindOf(puzzle).fromRecord(puzzle);

/** @type {(board: any) => any} */
const pageOf = (board) => input.pages.find((page) => samePuzzle(boardOn(page), board));

/** @type {(board: any) => any} */
const solved = (board) => kindOf(board).withGrid(board, pageOf(board).solution);

/** @type {(board: any) => Promise<any>} */
const judge = async (board) => hint(pageOf(board), { ...kindOf(board).position(board), mistakes_only: true });

/** @param {any} board */
function anyPath(board) {
  const path = [below(board.clues.length)];
  for (let length = below(3); length > 0; length--) path.push(anyOf(neighbours(board, path.at(-1))));
  return path;
}

/** All that a player sees of a sheet. @param {any} sheet */
const look = ({ board, sureBoard, trying, moves, attempt }) =>
  structuredClone({ board, sureBoard, trying, moves, attempt });

/** @param {any} board */
const linkOf = (board) => linkTo(recordOf(board, 'A "{" & B #1'));

async function paste() {
  let sent = boardOn(anyOf(input.pages));
  for (let strokes = below(4); strokes > 0; strokes--)
    sent = kindOf(sent).stroke(sent, { path: anyPath(sent) });
  if (below(5) === 0) sent = solved(sent);
  const mode = hasMarks(sent) && !isWhole(sent) ? "play" : (state.sheet?.mode ?? "play");
  await readInput(new Blob([linkOf(sent)]));
  assert.deepEqual(hasMarks(sent) ? state.board : bare(state.board), sent);
  assert.equal(state.sheet.mode, mode);
  if (mode === "set" && hasMarks(sent)) assert(!actions.hidesSolution());
}

/** Each of these adds at most one position to a game. @type {Record<string, (before: any) => unknown>} */
const MOVES = {
  stroke(before) {
    const [first, ...rest] = anyPath(state.board);
    const stroke = new Stroke(first, { other: below(4) === 0 });
    if (rest.length === 0) stroke.apply();
    for (const cell of rest) {
      stroke.path.push(cell);
      stroke.apply();
    }
    assert.deepEqual(state.sheet.sureBoard, before.trying ? before.sureBoard : state.board);
  },
  tryIdea(before) {
    actions.tryIdea();
    assert.deepEqual(look(state.sheet), { ...before, trying: true });
  },
  keepIdea(before) {
    actions.keepIdea();
    assert.deepEqual(look(state.sheet), { ...before, trying: false, sureBoard: before.board });
  },
  dropIdea(before) {
    actions.dropIdea();
    assert.deepEqual([state.board, state.sheet.trying], [before.sureBoard, false]);
  },
  restart(before) {
    actions.restart();
    assert.deepEqual(state.board, bare(before.board));
    if (hasMarks(before.board)) assert.deepEqual([state.sheet.moves, state.sheet.trying], [0, false]);
  },
};

/** @type {Record<string, (before: any) => unknown>} */
const PLAYING = {
  ...MOVES,
  undo: actions.undo,
  redo: actions.redo,
  wait: () => state.sheet.attempt.solved || state.sheet.attempt.seconds++,
  finish() {
    actions.move(solved(state.board));
    actions.recordSolve();
    assert(state.sheet.solved);
  },
  async rewind({ board }) {
    const advice = await judge(board);
    const moves = await rewind(advice, judge);
    assert.deepEqual((await judge(state.board)).mistakes, []);
    if (moves !== null || board.kind !== "lightup") return;
    const wrong = advice.mistakes.map((/** @type {any} */ place) => cellAt(board, place));
    const right = [...board.marks].map((mark, cell) => (wrong.includes(cell) ? "." : mark));
    assert.equal(state.board.marks, right.join(""));
  },
  set(before) {
    openAs("set");
    if (!before.attempt.solved) assert(actions.spoilsAGame());
  },
  paste,
};

/** @type {Record<string, (before: any) => unknown>} */
const SETTING = {
  showSolution: () => actions.move(solved(state.board)),
  play: () => openAs("play"),
  paste,
};

/** @param {any} [expected] What Undo must bring back. */
function checkUndoAndRedo(expected) {
  const { sheet } = state;
  const [start, looks] = [sheet.at, [look(sheet)]];
  for (let depth = 1 + below(4); depth > 0 && sheet.at > 0; depth--) {
    actions.undo();
    looks.push(look(sheet));
  }
  if (expected) assert.deepEqual(looks[1], expected);
  while (sheet.at < start) {
    actions.redo();
    assert.deepEqual(look(sheet), looks[start - sheet.at]);
  }
}

/** The time of each sheet's first solve. */
const solves = new Map();

/** @param {string} name @param {(before: any) => unknown} action */
async function take(name, action) {
  const { sheet } = state;
  const [before, past] = [look(sheet), sheet.boards.slice(0, sheet.at + 1)];
  const others = shelved().filter((/** @type {any} */ other) => other !== sheet);
  const stamps = () => others.map((/** @type {any} */ other) => [other.stamp, other.board]);
  const untouched = stamps();

  await action(before);

  assert.deepEqual(stamps(), untouched);
  assert.deepEqual(sheet.boards.slice(0, past.length), past);
  if (state.sheet !== sheet) assert.deepEqual(look(sheet), before);
  else checkUndoAndRedo(name in MOVES && sheet.at === past.length ? before : undefined);

  const reloaded = fromSave(JSON.parse(JSON.stringify(toSave(sheet))));
  assert.deepEqual({ ...reloaded, name: sheet.name }, { ...sheet });
  if (sheet.solved && !solves.has(sheet)) solves.set(sheet, before.attempt.seconds);
  for (const [game, seconds] of solves) assert.deepEqual([game.solved, game.seconds], [true, seconds]);
}

async function cutLinksAtEveryLength() {
  for (const board of input.pages.map(boardOn)) {
    const link = linkOf(solved(board));
    for (let length = link.indexOf("#") + 2; length < link.length; length++)
      await assert.rejects(readInput(new Blob([link.slice(0, length)])), /link seems cut off/);
  }
  assert.equal(state.sheet, null);
}

await cutLinksAtEveryLength();
await paste();
/** @type {string[]} */
const taken = [];
while (taken.length < input.steps) {
  const offered = state.sheet.mode === "play" ? PLAYING : SETTING;
  const name = offered === PLAYING && below(4) === 0 ? "stroke" : anyOf(Object.keys(offered));
  taken.push(name);
  await take(name, offered[name]).catch((error) => {
    console.error(`Action ${taken.length}, after: ${taken.slice(-20).join(" ")}`);
    throw error;
  });
}
console.log(JSON.stringify({ actions: new Set(taken).size, solves: solves.size }));
process.exit();
