// Messages above the page.

import { attempt } from "./api.js";
import { button, byId, html } from "./dom.js";
import { icon } from "./icons.js";
import { sentence } from "./words.js";

/** Show a message until it is dismissed. A new one on the same topic takes the old one's place. */
export function notify(text, topic = "general") {
  dismiss(topic);
  const close = button(icon("cross"), () => dismiss(topic), { class: "plain", "aria-label": "Dismiss" });
  byId("notices").append(
    html("div", { class: "notice", "data-topic": topic }, html("p", {}, sentence(text)), close),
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
