// A sheet is one board being played or set, with every position that it has been through.

export const randomName = () => crypto.randomUUID().replaceAll("-", "").slice(0, 12);

export class Sheet {
  name = randomName();
  /** "play" or "set". */
  mode;
  boards;
  /** The present position's index. Those after it can be redone. */
  at = 0;
  /** The index of the position that a trial set out from, or null. */
  checkpoint = null;
  title = null;
  grade = null;
  seconds = 0;
  solved = false;
  touched = Date.now();
  /** The last change, and the last that the server is known to have: see saves.py. */
  stamp = null;
  storedStamp = null;

  constructor(mode, board, details = {}) {
    Object.assign(this, { mode, boards: [board] }, details);
  }

  get board() {
    return this.boards[this.at];
  }

  push(board) {
    this.boards.splice(++this.at, Infinity, board);
  }

  /** Forget the last move. A drag does so as it grows, so that it is undone as one. */
  pop() {
    this.boards.splice(this.at--);
  }

  goTo(index) {
    this.at = Math.max(0, Math.min(index, this.boards.length - 1));
    if (this.checkpoint > this.at) this.checkpoint = null;
  }
}
