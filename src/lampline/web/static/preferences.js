// Settings that this browser remembers.

import { byId, onClicks } from "./dom.js";
import { state, update } from "./state.js";
import { inBrowser } from "./storage.js";

const CONTROLS = { liveCheck: "live-check", showForced: "show-forced", symmetry: "symmetry" };

function prefer(name, value) {
  inBrowser.set(`preference:${name}`, value);
  update({ [name]: value });
}

function bind(name, control) {
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = inBrowser.get(`preference:${name}`) ?? state[name];
  update({ [name]: control[property] });
  control.addEventListener("change", () => prefer(name, control[property]));
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (state.theme ?? system) === "dark" ? "light" : "dark";
  // Choosing the system's own theme goes back to following it.
  prefer("theme", theme === system ? null : theme);
  showTheme();
}

function showTheme() {
  document.documentElement.dataset.theme = state.theme ?? "system";
}

export function setUpPreferences() {
  for (const [name, id] of Object.entries(CONTROLS)) bind(name, byId(id));
  update({ theme: inBrowser.get("preference:theme") });
  showTheme();
  onClicks({ theme: switchTheme });
}
