// @ts-check
// A position as a record, and as a link to this page. Both open again without the library.
//
// A record's `marks` hold whole tiles only, so a meander's also has `drawn`: its two layers, just as they are.

import { hasMarks, MOST_CELLS } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { checkedBoard } from "./savefile.js";

/** @import { Board } from "../kinds/grid.js" */

/** @param {Board} board @param {string | null} title */
export function recordOf(board, title) {
  const { marks, links } = board;
  const record = hasMarks(board) ? kindOf(board).toMarkedRecord(board) : kindOf(board).toRecord(board);
  return {
    ...record,
    id: title ?? undefined,
    drawn: links && hasMarks(board) ? { marks, links } : undefined,
  };
}

/** @param {object} record */
export function linkTo(record) {
  const text = encodeURIComponent(JSON.stringify(record)).replaceAll("%2C", ",").replaceAll("%3A", ":");
  return `${location.href.split(/[?#]/)[0]}#puzzle=${text}`;
}

/**
 * The puzzle's text, if this is a link to a Lampline page anywhere. It is empty if the link ends before it.
 * @param {string} address
 */
export function textInLink(address) {
  const stump = /^\w+:\/\/\S*#(\w+)$/.exec(address.trim())?.[1];
  if (stump && "puzzle".startsWith(stump)) return "";
  const hash = /^\S*#(puzzle=.*)$/.exec(address.trim())?.[1] ?? "";
  return new URLSearchParams(hash.replaceAll("+", "%2B")).get("puzzle");
}

/** Whether a link's text ends before its first character, or inside a JSON record. @param {string} text */
export function seemsCutOff(text) {
  if (!text.startsWith("{")) return /^(%\w?)?$/.test(text);
  const outsideStrings = text.replace(/"(?:[^"\\]|\\.)*"?/g, "");
  return outsideStrings.split("{").length > outsideStrings.split("}").length;
}

/**
 * The board of a record that is just as `recordOf` writes one. Anything else is the library's to read or refuse.
 * @param {any} record
 * @returns {Board | null}
 */
export function boardOf(record) {
  try {
    if (record.grid.length * record.grid[0].length > MOST_CELLS) return null;
    const kind = kindOf(record);
    const read = kind.fromRecord(record);
    const { marks, links } = record.drawn ?? read;
    const board = checkedBoard({ ...read, marks, links }, "its record");
    const again = kind.toMarkedRecord(board);
    const agrees = (/** @type {string} */ field) =>
      !(field in record) || JSON.stringify(record[field]) === JSON.stringify(again[field]);
    const isAllowed = board.doubles || !/[78]/.test(board.clues + board.marks);
    return agrees("grid") && agrees("marks") && isAllowed ? board : null;
  } catch {
    return null;
  }
}
