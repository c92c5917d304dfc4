// A sheet is one board being played or set, with every position that it has been through.

import { today } from "../days.js";
import { bare, sameBoard } from "../kinds/grid.js";
import { GENRES, genreOf } from "../kinds/index.js";

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

export class Sheet {
  name = randomName();
  /** "play", "set", or "learn" for a board of a lesson, which is never stored. */
  mode;
  /** A key of GENRES. */
  genre;
  boards;
  /** The present position's index. Those after it can be redone. */
  at = 0;
  /** Each { from, to }: the first position of an idea that was tried, and the first after it, or null. */
  ideas = [];
  /** Each { at, seconds, solved }: where a fresh attempt begins, and the clock of the attempt on its far side. */
  restarts = [];
  title = null;
  grade = null;
  /** "unique", "multiple" or "none", once it is known. */
  verdict = null;
  /** The clock of the present attempt, and whether a solution has stopped it. */
  attempt = { seconds: 0, solved: false };
  /** The seconds that the first solve took, or null. No restart or undo takes it back. */
  solvedIn = null;
  /** The player's own date at that solve, if it is known. */
  solvedOn = null;
  /** How often help was taken before that solve. Null: an earlier release did not count. */
  hints = 0;
  /** For a puzzle a day, { date, address }: its day, and the path of its page. */
  daily = null;
  /** When it was last changed, and when it was put in the bin, or null. */
  touched = Date.now();
  deleted = null;
  /** The last change, and the last that the server is known to have: see saves.py. */
  stamp = null;
  storedStamp = null;

  constructor(mode, board, details = {}) {
    Object.assign(this, { mode, genre: genreOf(board), boards: [board] }, details);
  }

  get board() {
    return this.boards[this.at];
  }

  get label() {
    return this.title ?? GENRES[this.genre].title;
  }

  /** Whether any attempt has solved it. */
  get solved() {
    return this.solvedIn !== null;
  }

  /** The time on record: that of the first solve, and until then the clock. */
  get seconds() {
    return this.solvedIn ?? this.attempt.seconds;
  }

  /** The moves of the present attempt, less those of ideas that were dropped. */
  get moves() {
    const { boards } = this;
    const start = this.restarts.findLast(({ at }) => at <= this.at)?.at ?? 0;
    let moves = 0;
    let index = this.at;
    while (index > start) {
      const dropped = this.ideas.find(({ from, to }) => to === index && sameBoard(boards[from], boards[to]));
      if (!dropped && !sameBoard(boards[index], boards[index - 1])) moves++;
      index = dropped ? dropped.from : index - 1;
    }
    return moves;
  }

  /** The idea that the present position is part of, if any. */
  get idea() {
    return this.ideas.find(({ from, to }) => from <= this.at && this.at < (to ?? Infinity));
  }

  get trying() {
    return Boolean(this.idea);
  }

  /** The position without the guesses of an idea. */
  get sureBoard() {
    return this.boards[this.idea?.from ?? this.at];
  }

  /** All that `push` changes, to assign back. A drag does so as it grows, so that it is undone as one. */
  get history() {
    const { boards, at, ideas, restarts } = this;
    return { boards, at, ideas, restarts };
  }

  push(board) {
    const { idea } = this;
    this.ideas = this.ideas.filter((other) => other !== idea && other.from <= this.at);
    if (idea) this.ideas.push({ from: idea.from, to: null });
    this.restarts = this.restarts.filter(({ at }) => at <= this.at);
    this.boards = [...this.boards.slice(0, ++this.at), board];
  }

  /** Trying, keeping and dropping an idea each add a position, so that undo and redo cover them. */
  tryIdea() {
    this.push({ ...this.board });
    this.ideas.push({ from: this.at, to: null });
  }

  keepIdea() {
    this.push({ ...this.board });
    this.#endIdea();
  }

  dropIdea() {
    this.push({ ...this.sureBoard });
    this.#endIdea();
  }

  #endIdea() {
    const { idea } = this;
    if (idea) idea.to = this.at;
  }

  restart() {
    this.push(bare(this.board));
    this.#endIdea();
    this.restarts.push({ at: this.at, ...this.attempt });
    this.attempt = { seconds: 0, solved: false };
  }

  /** The present position is a solution. An idea that has just led to it is kept. */
  recordSolve() {
    this.attempt.solved = true;
    if (!this.solved) this.solvedOn = today();
    this.solvedIn ??= this.attempt.seconds;
    if (this.at === this.boards.length - 1 && this.idea?.from < this.at) this.#endIdea();
  }

  goTo(index) {
    const passed = this.restarts.filter(({ at }) => at <= this.at !== at <= index);
    for (const restart of index < this.at ? passed.reverse() : passed) {
      const { seconds, solved } = restart;
      Object.assign(restart, this.attempt);
      this.attempt = { seconds, solved };
    }
    this.at = index;
  }
}
