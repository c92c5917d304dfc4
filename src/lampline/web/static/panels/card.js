// A card says one thing: a headline, some sentences, and what can be done about it.

import { byId, html, refill } from "../dom.js";

const SIGNS = { good: "✓", bad: "!", doubt: "?", idea: "✦", busy: "", quiet: "" };

const shown = new Map();

/**
 * `lines` are sentences or elements. `tone` is a key of SIGNS. A card keeps its size, and its lines scroll.
 * `actions` stand under the lines, and `controls` beside the headline.
 * @param {string} id
 * @param {{ tone?: string, headline: string, chip?: any, lines?: any[], actions?: any[], controls?: any[] }} card
 */
export function showCard(id, { tone = "quiet", headline, chip, lines = [], actions = [], controls = [] }) {
  const card = byId(id);
  const sign = tone !== "quiet" && html("span", { class: "sign", "aria-hidden": true }, SIGNS[tone]);
  const said = lines.filter(Boolean).map((line) => (typeof line === "string" ? html("p", {}, line) : line));
  const parts = [
    html("h3", {}, sign, html("span", {}, headline), chip && html("span", { class: "chip" }, chip), ...controls),
    html("div", { class: "lines" }, ...said),
    actions.some(Boolean) && html("div", { class: "row" }, ...actions),
  ];
  // A screen reader would speak the same words again.
  const content = actions.length || controls.length ? null : JSON.stringify([tone, headline, chip, lines]);
  if (content && content === shown.get(id) && lines.every((line) => !(line instanceof Node))) return;
  shown.set(id, content);
  card.dataset.tone = tone;
  refill(card, parts);
}
