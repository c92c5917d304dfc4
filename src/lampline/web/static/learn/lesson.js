// @ts-check
// One lesson: its idea on a small board, and then positions in which the player finds the move.
//
// Each board is a sheet in the mode "learn", which is never stored.

import { ask } from "../api.js";
import { frameCount, frameOf } from "../board/figure.js";
import { factsOf } from "../board/scene.js";
import { button, byId, html, onClicks, setText } from "../dom.js";
import { about, GENRES, kindOf } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { showCard } from "../panels/card.js";
import { orderPuzzle } from "../panels/newgame.js";
import { endWalk, linesOf, pointAt, techniqueName, walkThrough } from "../panels/walk.js";
import { latestOnly, state, update, watch } from "../state.js";
import { move, show } from "../store/actions.js";
import { Sheet } from "../store/sheet.js";
import { cellNames, listed, sentence, spaced } from "../words.js";
import { judge, positionOf } from "./exercise.js";
import { noteSolved, solvedIn } from "./progress.js";

/** @import { Board } from "../kinds/grid.js" */
/** @import { Exercise, Fact } from "./exercise.js" */
/** @typedef {[string, () => void]} Action A button's label, and what it does. */

const TASKS = {
  lightup: "Find a bulb, or a cell that can have none. Mark it, and press Check.",
  meander: "Find a piece of the line, or a side that it cannot cross. Draw it, and press Check.",
};

const TERMS = {
  lightup: "A free cell could still hold a bulb: it is not lit, and has no dot.",
  meander: "A link joins two cells, and a closed side has none. A strand is a finished stretch of the line.",
};

const nextSignal = latestOnly();

/** @type {{ genre: string, technique: string, level: string, following: string | null, idea: any, exercises: Exercise[] }} */
let lesson;

/** The number of the position on show, or null during the idea. @type {number | null} */
let position = null;

/** What the two buttons under the card do. @type {Record<string, () => void>} */
const actions = {};

const exercise = () => lesson.exercises[position ?? 0];
const startBoard = () => state.sheet.boards[0];
const counter = () => (position === null ? "example" : `${position + 1} of ${lesson.exercises.length}`);

/** @param {Action} other @param {Action} main */
function offer(other, main) {
  for (const [id, [label, action]] of Object.entries({ "lesson-other": other, "lesson-main": main })) {
    setText(byId(id), label);
    actions[id] = action;
  }
}

/** @param {Board} board */
function showBoard(board) {
  const { genre, level } = lesson;
  show(new Sheet("learn", board, { genre, title: techniqueName(lesson), grade: level }), { isScratch: true });
}

/** A step, a frame at a time. @param {any} step @param {number} index @param {Action} before @param {Action} after */
function showFrame(step, index, before, after) {
  const frame = frameOf(step, startBoard(), index);
  update({ overlay: { ...frame.overlay, frozen: true } });
  showCard("coach", { tone: "idea", headline: "The step", chip: counter(), lines: linesOf(frame) });
  offer(
    index > 0 ? ["Go back", () => showFrame(step, index - 1, before, after)] : before,
    index < frameCount(step) - 1 ? ["Go on", () => showFrame(step, index + 1, before, after)] : after,
  );
}

function showIdea() {
  const { text, puzzle, links, step } = lesson.idea;
  const { fromRecord, withStep } = kindOf(puzzle);
  const terms = html("p", { class: "fine" }, TERMS[/** @type {Board} */ (puzzle).kind]);
  position = null;
  showBoard(withStep(fromRecord(puzzle), { sets: [], links }));
  pointAt(step, state.board, { frozen: true });
  showCard("coach", { tone: "idea", headline: "The idea", chip: counter(), lines: [text, terms] });
  const solved = solvedIn(lesson.genre, lesson.technique);
  const first = lesson.exercises.findIndex((_, number) => !solved.includes(number));
  const begin = () => showPosition(Math.max(first, 0));
  offer(
    ["Skip", begin],
    ["Show the step", () => showFrame(step, 0, ["Go back", showIdea], ["Your turn", begin])],
  );
}

/** @param {number} number */
function showPosition(number) {
  position = number;
  showBoard(positionOf(exercise()));
  update({ tool: "main" });
}

/** It is shown again after every change to the board. */
function showTask() {
  update({ overlay: { base: startBoard() } });
  const lines = [
    TASKS[/** @type {Board} */ (state.board).kind],
    html("p", { class: "fine" }, lesson.idea.text),
  ];
  showCard("coach", { headline: "Find the move", chip: counter(), lines });
  offer(["Hint", showWhere], ["Check", check]);
}

function showWhere() {
  const { step } = exercise();
  const evidence = pointAt(step, state.board, { base: startBoard() });
  const lines = [`Look at ${cellNames(evidence)}.`, html("p", { class: "fine" }, lesson.idea.text)];
  showCard("coach", { tone: "idea", headline: "Where to look", chip: counter(), lines });
  offer(
    ["Show", () => showFrame(step, 0, ["Go back", showWhere], ["Make it yourself", tryAgain])],
    ["Check", check],
  );
}

function tryAgain() {
  move(startBoard());
  showTask();
}

/** The explanation from the position as far as this fact. @param {Fact} fact */
function showWhy(fact) {
  const { path, start } = exercise();
  return attemptOrNotify(async () => {
    const { steps } = await ask("explain", about(startBoard()), nextSignal());
    const way = steps.filter(
      (/** @type {any} */ _, /** @type {number} */ at) =>
        start <= at && (at === fact.at || (at < fact.at && !path[at].isOnShow)),
    );
    walkThrough({ steps: way, board: startBoard(), opening: null, ending: `So ${fact.words}.` }, check);
  });
}

/** @param {Fact[]} facts */
function showWrong(facts) {
  const [fact] = facts;
  update({ overlay: { base: startBoard(), shades: { wrong: facts.flatMap(({ places }) => places) } } });
  const [fault] = factsOf(state.board).faults;
  const lines = [
    fault && sentence(fault.text),
    `In the one solution, ${fact.words}.`,
    fact.isTurn && `Your links are right. Tap ${cellNames(fact.places)} to join them another way.`,
  ];
  const why = fact.at >= exercise().start && button("Show why", () => showWhy(fact));
  showCard("coach", { tone: "bad", headline: "That is wrong", chip: counter(), lines, actions: [why] });
  offer(["Hint", showWhere], ["Try again", tryAgain]);
}

/** @param {Fact[]} facts */
function showLucky(facts) {
  const { path, end } = exercise();
  const [early, sound] = [facts.filter(({ at }) => at >= end), facts.filter(({ at }) => at < end)];
  update({ overlay: { base: startBoard(), shades: { doubt: early.flatMap(({ places }) => places) } } });
  const lines = [
    sound.length > 0 && `It does follow that ${sound[0].words}. Try that by itself.`,
    `It is true that ${early[0].words}, but the techniques up to ${lesson.level} do not show it here.`,
    `Either it was luck, or you took a harder step, such as ${spaced(path[end].technique)}.`,
  ];
  showCard("coach", { tone: "doubt", headline: "True, but not yet", chip: counter(), lines });
  offer(["Hint", showWhere], ["Try again", tryAgain]);
}

/** @param {Fact[]} facts */
function showRight(facts) {
  const { step, start } = exercise();
  const [fact] = facts;
  noteSolved(lesson.genre, lesson.technique, position ?? 0);
  update({ overlay: { base: startBoard(), shades: { target: fact.places }, frozen: true } });
  const lines = [
    sentence(listed([...new Set(facts.map(({ words }) => words))])),
    fact.at > start && "That follows at this level. Show gives the step that the lesson had in mind.",
  ];
  showCard("coach", { tone: "good", headline: "Right", chip: counter(), lines });
  const isLast = position === lesson.exercises.length - 1;
  /** @type {Action} */
  const onward = isLast ? ["Finish", showEnd] : ["Next position", () => showPosition((position ?? 0) + 1)];
  offer(["Show", () => showFrame(step, 0, ["Go back", check], onward)], onward);
}

function showNothingNew() {
  showTask();
  const lines = [
    "The board shows nothing that it did not show before.",
    TASKS[/** @type {Board} */ (state.board).kind],
  ];
  showCard("coach", { tone: "doubt", headline: "No new move yet", chip: counter(), lines });
}

function check() {
  const { verdict, facts } = judge(exercise(), state.board);
  const cards = { wrong: showWrong, lucky: showLucky, right: showRight, none: showNothingNew };
  cards[verdict](facts);
}

function showEnd() {
  const { genre, technique, following } = lesson;
  const play = () => orderPuzzle(genre, { size: GENRES[genre].usualSize, technique });
  const lines = [
    following ? `Next comes ${spaced(following)}.` : "That was the last lesson of the course.",
    "You can also play a whole puzzle that needs this technique.",
  ];
  const all = button("All lessons", () => byId("show-course").click());
  showCard("coach", { tone: "good", headline: "Lesson done", lines, actions: [all] });
  if (following) offer(["Play", play], ["Next lesson", () => openLesson(genre, following)]);
  else offer(["Again", showIdea], ["Play a puzzle", play]);
}

/** @param {string} genre @param {string} technique */
export function openLesson(genre, technique) {
  return attemptOrNotify(async () => {
    lesson = { genre, technique, ...(await ask("lesson", { genre, technique }, nextSignal())) };
    showIdea();
    byId("lesson-main").focus({ preventScroll: true });
  });
}

export function setUpLesson() {
  watch(["sheet", "board"], () => state.sheet.mode === "learn" && position !== null && showTask());
  for (const id of ["lesson-other", "lesson-main"]) {
    onClicks({
      [id]() {
        endWalk();
        actions[id]();
      },
    });
  }
}
