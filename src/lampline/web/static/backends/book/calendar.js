// @ts-check
// One month of a puzzle a day, as a grid of days.

import { addDays, dayName, today, weekday } from "../../days.js";
import { button, html } from "../../dom.js";
import { icon } from "../../icons.js";

/**
 * @typedef {object} Days
 * @property {string} first
 * @property {string} last
 * @property {(day: string) => "solved" | "begun" | undefined} standing
 * @property {(day: string) => boolean} isOffered
 * @property {(day: string) => void} open
 */

const SIGNS = { solved: "✓", begun: "…" };

/** @param {string} day */
const firstOfMonth = (day) => `${day.slice(0, 8)}01`;

/** @param {Days} days @param {string} day */
function dayButton(days, day) {
  const standing = days.standing(day);
  const node = button(String(Number(day.slice(8))), () => days.open(day), {
    class: standing,
    "aria-label": [dayName(day), standing].filter(Boolean).join(", "),
    "aria-current": day === today() ? "date" : undefined,
  });
  if (standing) node.append(html("small", {}, SIGNS[standing]));
  node.disabled = !days.isOffered(day);
  return node;
}

/** Fill `calendar` with the month of a day. @param {HTMLElement} calendar @param {Days} days @param {string} day */
export function showMonth(calendar, days, day) {
  const [start, next] = [firstOfMonth(day), firstOfMonth(addDays(firstOfMonth(day), 31))];
  /** @type {(name: string, label: string, to: string, isThere: boolean) => HTMLElement} */
  const turner = (name, label, to, isThere) => {
    const turn = () => {
      if (!isThere) return;
      showMonth(calendar, days, to);
      /** @type {HTMLElement} */ (calendar.querySelector(`[aria-label="${label}"]`)).focus();
    };
    return button(icon(name), turn, { class: "plain", "aria-label": label, "aria-disabled": !isThere });
  };
  // Always six weeks, so that nothing moves from month to month.
  const cells = Array.from({ length: 42 }, (_, index) => addDays(start, index - weekday(start)));
  calendar.replaceChildren(
    turner("previous", "Earlier month", addDays(start, -1), days.first < start),
    html("h3", {}, dayName(start, { month: "long", year: "numeric" })),
    turner("next", "Later month", next, next <= days.last),
    ...cells.slice(0, 7).map((one) => html("span", { class: "fine" }, dayName(one, { weekday: "short" }))),
    ...cells.map((one) => (start <= one && one < next ? dayButton(days, one) : html("span"))),
  );
}
