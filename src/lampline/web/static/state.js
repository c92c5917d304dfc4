// All that the page shows follows from this state. Parts of the page watch what they depend on.

/** @type {Record<string, any>} */
export const state = {
  /** The open board with its history: see store/sheet.js. */
  sheet: null,
  /** The sheet's present position: see kinds/grid.js. */
  board: null,
  /** What a hint, a verdict or a walk-through lays over the board: see board/scene.js. */
  overlay: null,
  cursor: 0,
  tool: null,
  /** Whether a swipe moves a large board. If not, it draws. */
  panning: true,
  online: true,
  /** Whether the library is still on its way to the browser. */
  loading: false,
  /** Whether this visit has stored all that the site needs to work offline. */
  newlyOffline: false,
  /** The number of changes to the list of sheets. */
  shelf: 0,
  /** The number of changes to sheets that leave the board as it is. */
  revision: 0,
  symmetry: "none",
  liveCheck: true,
  showForced: true,
  /** Whether the setter has asked for the open sheet's solution, although it may spoil a game. */
  unveiled: false,
  theme: null,
};

const watchers = [];
let untilChange = new AbortController();

/** Call `react` whenever one of the named fields changes. */
export function watch(fields, react) {
  watchers.push({ fields, react });
}

export function update(changes) {
  const changed = Object.keys(changes).filter((field) => state[field] !== changes[field]);
  Object.assign(state, changes);
  if (changed.includes("board") || changed.includes("sheet")) {
    untilChange.abort();
    untilChange = new AbortController();
    state.overlay = null;
  }
  if (!state.sheet) return;
  for (const { fields, react } of watchers) {
    if (fields.some((field) => changed.includes(field))) react();
  }
}

/**
 * A source of signals for questions about the board. Each is aborted when the board changes or the next
 * is taken, so that an answer is never shown beside a board that it is not about.
 */
export function latestOnly() {
  let last = new AbortController();
  return () => {
    last.abort();
    last = new AbortController();
    return AbortSignal.any([last.signal, untilChange.signal]);
  };
}
