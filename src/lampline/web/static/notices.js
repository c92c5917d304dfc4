// Messages above the page.

import { attempt } from "./api.js";
import { button, byId, html, setText } from "./dom.js";
import { icon } from "./icons.js";
import { sentence } from "./words.js";

/**
 * Show a message until it is dismissed, with a button if `action` gives its label and what it does. A new one
 * on the same topic takes the old one's place.
 * @param {string} text @param {string} topic @param {[string, () => void]} [action]
 */
export function notify(text, topic = "general", action = undefined) {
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

/** Say something to a screen reader alone. */
export function announce(text) {
  byId("announcer").textContent = text;
}
