// @ts-check
// The list of a puzzle's lessons.

import { ask } from "../api.js";
import { button, byId, html, onClicks, setText } from "../dom.js";
import { GENRES } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { offerAfterwards } from "../panels/game.js";
import { showRules } from "../panels/rules.js";
import { techniqueName } from "../panels/walk.js";
import { latestOnly, state } from "../state.js";
import { recent } from "../store/actions.js";
import { openLatest } from "../store/opening.js";
import { spaced } from "../words.js";
import { openLesson } from "./lesson.js";
import { solvedIn } from "./progress.js";

/** @typedef {{ technique: string, level: string, text: string, positions: number }} Entry */

const nextSignal = latestOnly();

/** @type {Record<string, Entry[]>} */
const courses = {};

/** @param {string} genre @returns {Promise<Entry[]>} */
async function entriesOf(genre) {
  courses[genre] ??= await ask("course", { genre });
  return courses[genre];
}

/** @param {string} name @param {string} text @param {string} standing @param {() => void} open */
function row(name, text, standing, open) {
  const about = html("span", { class: "about" }, html("strong", {}, name), html("small", {}, text));
  const choice = button(about, open, { class: "choice", "aria-label": `${name} ${standing}`.trim() });
  choice.append(html("span", { class: "chip" }, standing));
  return html("li", {}, choice);
}

/** @param {string} genre @param {Entry} entry @param {boolean} isNext */
function lessonRow(genre, entry, isNext) {
  const solved = solvedIn(genre, entry.technique).length;
  const begun = solved ? `${solved} of ${entry.positions}` : isNext ? "next" : "";
  const open = () => {
    byId("course-dialog").close();
    openLesson(genre, entry.technique);
  };
  const item = row(techniqueName(entry), entry.text, solved >= entry.positions ? "done" : begun, open);
  item.classList.toggle("next", isNext);
  return item;
}

/** @type {(heading: string, rows: HTMLElement[]) => HTMLElement[]} */
const group = (heading, rows) => [
  html("h3", { class: "rubric" }, heading),
  html("ul", { class: "boards", "aria-label": heading }, ...rows),
];

/** @param {string} genre */
export function showCourse(genre) {
  return attemptOrNotify(async () => {
    const entries = await entriesOf(genre);
    const next = entries.find(({ technique, positions }) => solvedIn(genre, technique).length < positions);
    const rules = row("The rules", "What makes a solution, and how to draw one.", "", () => showRules(genre));
    const levels = [...new Set(entries.map(({ level }) => level))].flatMap((level) => {
      const lessons = entries.filter((entry) => entry.level === level);
      return group(
        level,
        lessons.map((entry) => lessonRow(genre, entry, entry === next)),
      );
    });
    const dialog = byId("course-dialog");
    setText(dialog.querySelector("h2"), `Learn ${GENRES[genre].title}`);
    byId("course").replaceChildren(...group("First", [rules]), ...levels);
    if (!dialog.open) dialog.showModal();
    dialog.querySelector(".next button")?.focus();
  });
}

/** Offer the lesson on the hardest of a hint's steps. @param {{ technique: string }[]} steps */
export async function offerLesson(steps) {
  const { sheet } = state;
  const used = (await entriesOf(sheet.genre)).filter((entry) =>
    steps.some((step) => step.technique === entry.technique),
  );
  const technique = used.at(-1)?.technique;
  if (technique && state.sheet === sheet)
    offerAfterwards(button(`Lesson: ${spaced(technique)}`, () => openLesson(sheet.genre, technique)));
}

function backToGame() {
  const { genre } = recent().find(({ mode }) => mode === "play") ?? state.sheet;
  return attemptOrNotify(() => openLatest(genre, "play", nextSignal()));
}

export function setUpCourse() {
  onClicks({
    "show-course": () => showCourse(state.sheet.genre),
    "leave-course": backToGame,
    "rules-to-course": () => {
      byId("help-dialog").close();
      showCourse(state.sheet?.genre ?? "lightup");
    },
  });
}
