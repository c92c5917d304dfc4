// @ts-check
// The key to a step's marks. It is read off the picture, so it names just what is on show.

import { html, svg } from "../dom.js";
import { disc } from "./paint.js";

/** The look of a mark, a sample of it, its name, and whether it may be only supposed. @type {[string, string, string, boolean][]} */
const MARKS = [
  ["dot tentative", disc([0, 0], 0.11), "no bulb", true],
  ["line tentative", "M.2 .5H.85", "line", true],
  ["cross tentative", "M.4 .4l.2 .2m0-.2l-.2 .2", "no line", true],
  ["strand", "M.45 .5h.1", "one strand", false],
  ["shade target", disc([0, 0], 0.28), "conclusion", false],
];

/** @param {Element} picture @param {boolean} [isSupposed] */
export function keyTo(picture, isSupposed) {
  const shown = MARKS.filter(([look]) => picture.querySelector(`[class="${look}"]:not([d=""])`));
  const entries = shown.map(([look, d, name, maySuppose]) => {
    const sample = svg(
      "svg",
      { viewBox: ".15 .15 .7 .7", "aria-hidden": true },
      svg("path", { class: look, d }),
    );
    return html("span", {}, sample, isSupposed && maySuppose ? `${name} (supposed)` : name);
  });
  return entries.length > 0 && html("p", { class: "key", "aria-hidden": true }, ...entries);
}
