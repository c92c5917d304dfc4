// Messages under the card, where they cover nothing.

import { attempt } from "./api.js";
import { button, byId, html, setText } from "./dom.js";
import { icon } from "./icons.js";
import { state, watch } from "./state.js";
import { sentence } from "./words.js";

/** A general message stays this long, and longer for each of its characters. */
const [LEAST_MS, MS_A_CHARACTER] = [6000, 80];

let expiry;

/**
 * Show a message until it is dismissed, with a button if `action` gives its label and what it does. A new one
 * on the same topic takes the old one's place. A general one also goes with the next move, or once it is read.
 * @param {string} text @param {string} topic @param {[string, () => void]} [action]
 */
export function notify(text, topic = "general", action = undefined) {
  if (topic === "general") {
    clearTimeout(expiry);
    expiry = setTimeout(dismiss, LEAST_MS + MS_A_CHARACTER * text.length);
  }
  const earlier = byId("notices").querySelector(`[data-topic="${topic}"] p`);
  if (earlier && !action === !earlier.parentNode.querySelector(".action"))
    return setText(earlier, sentence(text));
  dismiss(topic);
  const close = button(icon("cross"), () => dismiss(topic), { class: "plain", "aria-label": "Dismiss" });
  const act = action && button(...action, { class: "action" });
  byId("notices").append(
    html("div", { class: "notice", "data-topic": topic }, html("p", {}, sentence(text)), act, close),
  );
}

export function dismiss(topic = "general") {
  byId("notices").querySelector(`[data-topic="${topic}"]`)?.remove();
}

export function attemptOrNotify(work) {
  dismiss();
  return attempt(work, notify);
}

export function setUpNotices() {
  let shown = {};
  watch(["sheet", "board"], () => {
    if (shown === state.sheet) dismiss();
    shown = state.sheet;
  });
}

/** Say something to a screen reader alone. */
export function announce(text) {
  byId("announcer").textContent = text;
}
