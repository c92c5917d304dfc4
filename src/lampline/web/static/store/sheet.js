// A sheet is one board being played or set, with every position that it has been through.

import { GENRES, genreOf } from "../kinds/index.js";

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

export class Sheet {
  name = randomName();
  /** "play" or "set". */
  mode;
  /** A key of GENRES. */
  genre;
  boards;
  /** The present position's index. Those after it can be redone. */
  at = 0;
  /** The index of the position that a trial set out from, or null. */
  checkpoint = null;
  /** Each { at, seconds, solved }: where a fresh attempt begins, and the clock of the attempt on its far side. */
  restarts = [];
  title = null;
  grade = null;
  /** "unique", "multiple" or "none", once it is known. */
  verdict = null;
  seconds = 0;
  solved = false;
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

  /** The moves of the present attempt. */
  get moves() {
    return this.at - (this.restarts.findLast(({ at }) => at <= this.at)?.at ?? 0);
  }

  /** An undo may go back past the checkpoint, which then waits for a redo. */
  get trying() {
    return this.checkpoint !== null && this.checkpoint <= this.at;
  }

  /** All that `push` changes, to assign back. A drag does so as it grows, so that it is undone as one. */
  get history() {
    const { boards, at, checkpoint, restarts } = this;
    return { boards, at, checkpoint, restarts };
  }

  push(board) {
    if (!this.trying) this.checkpoint = null;
    this.restarts = this.restarts.filter(({ at }) => at <= this.at);
    this.boards = [...this.boards.slice(0, ++this.at), board];
  }

  restart(board) {
    this.push(board);
    this.restarts.push({ at: this.at, seconds: this.seconds, solved: this.solved });
    Object.assign(this, { seconds: 0, solved: false, checkpoint: null });
  }

  goTo(index) {
    const passed = this.restarts.filter(({ at }) => at <= this.at !== at <= index);
    for (const restart of index < this.at ? passed.reverse() : passed) {
      [this.seconds, restart.seconds] = [restart.seconds, this.seconds];
      [this.solved, restart.solved] = [restart.solved, this.solved];
    }
    this.at = index;
  }
}
