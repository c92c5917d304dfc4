// Small pieces of wording.

export const numeral = (number) => number.toLocaleString("en");

export const plural = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;

export const hintCount = (hints) => (hints ? plural(hints, "hint") : "no hints");

export const cellName = ([row, column]) => `r${row + 1}c${column + 1}`;

/** Items as in a sentence: "a, b and c", or "a, b and 40 more". */
export function listed(items, most = 4) {
  const shown = items.length > most ? [...items.slice(0, most), `${numeral(items.length - most)} more`] : items;
  return new Intl.ListFormat("en-GB").format(shown);
}

export const cellNames = (cells) => listed(cells.map(cellName));

/** The server's messages are clauses. One that opens with a cell's name keeps its small r. */
export function sentence(clause) {
  const opened = /^r\d/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1);
  return /[.?!…]$/.test(opened) ? opened : `${opened}.`;
}

/** A technique's name as words. "what-if" and "1-3" keep their hyphens. */
export const spaced = (technique) => technique.replace(/(?<!what|\d)-/g, " ");

export const sizeName = (board) => `${board.width}×${board.height}`;

export function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${head}:${two(seconds % 60)}`;
}
