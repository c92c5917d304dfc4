// @ts-check
// A puzzle a day: today's puzzle, the calendar, the streak, and a result to copy.

import { addDays, dayName, today, untilMidnight } from "../../days.js";
import { button, byId, html, setText } from "../../dom.js";
import { hasMarks } from "../../kinds/grid.js";
import { dismiss, notify } from "../../notices.js";
import { endGamesWith, showStanding } from "../../panels/game.js";
import { chooseNextStepWith } from "../../panels/record.js";
import { welcome } from "../../panels/rules.js";
import { state } from "../../state.js";
import { inTab } from "../../storage.js";
import { show } from "../../store/actions.js";
import { named, shelved } from "../../store/shelf.js";
import { clock, hintCount, plural, sizeName } from "../../words.js";
import { originalName } from "../saves.js";
import { showMonth } from "./calendar.js";
import { contents } from "./contents.js";

const first = contents.daily ?? today();
const pageNames = new Map(contents.pages.map(({ name }, index) => [addDays(first, index), name]));
const last = addDays(first, contents.pages.length - 1);

/** The latest day that has come. */
const latest = () => [today(), last].sort()[0];

/** @param {string} day */
const isOffered = (day) => first <= day && day <= latest();

/** Of two versions, the solved one, or else the later. @param {string} day */
function sheetOf(day) {
  const versions = shelved().filter(({ name }) => originalName(name) === pageNames.get(day));
  return versions.find(({ solved }) => solved) ?? versions[0];
}

/** Those of earlier editions are among them. */
const solvedSheets = () => shelved().filter(({ solved }) => solved);

/** The days in a row that were each solved on the day. Today's puzzle may be still to come. */
function streak() {
  const onTime = solvedSheets().filter(({ daily, solvedOn }) => solvedOn === daily.date);
  const days = new Set(onTime.map(({ solvedOn }) => solvedOn));
  const end = days.has(today()) ? today() : addDays(today(), -1);
  let length = 0;
  while (days.has(addDays(end, -length))) length++;
  return length;
}

function outlook() {
  if (today() < first) return `The first puzzle comes on ${dayName(first)}.`;
  if (today() > last) return `The last puzzle was on ${dayName(last)}. Past days can still be played.`;
  return today() === last ? "Today's puzzle is the last." : `The next puzzle comes in ${untilMidnight()}.`;
}

const outlookLine = () => html("p", { class: "outlook" }, outlook());

const streakText = () => (streak() ? `Streak: ${plural(streak(), "day")}.` : "");

/** @param {string} day */
function openDay(day) {
  byId("calendar-dialog").close();
  if (day === today()) dismiss("daily");
  show(sheetOf(day));
}

function showCalendar() {
  const solved = new Set(solvedSheets().map(({ daily }) => daily.date));
  /** @param {string} day */
  const standing = (day) => {
    if (solved.has(day)) return "solved";
    return isOffered(day) && hasMarks(sheetOf(day).board) ? "begun" : undefined;
  };
  const days = { first: [first, ...solved].sort()[0], last: latest(), standing, isOffered, open: openDay };
  showMonth(byId("calendar"), days, state.sheet.daily.date);
  const advice = isOffered(today()) ? "Solve each puzzle on its day to build a streak." : "";
  byId("calendar-words").replaceChildren(html("strong", {}, streakText() || advice), outlookLine());
  byId("calendar-dialog").showModal();
}

/** It says nothing of the board but its size and grade. @param {any} sheet */
function resultOf({ daily, board, grade, seconds, hints }) {
  const run = daily.date === today() && streak() > 1 ? `, ${streak()} days in a row` : "";
  const lines = [
    `${contents.title || "A puzzle a day"}, ${dayName(daily.date)}`,
    `💡 ${sizeName(board)} ${grade} in ${clock(seconds)}, ${hintCount(hints)}${run}`,
    location.protocol.startsWith("http") && location.href.split(/[?#]/)[0],
  ];
  return lines.filter(Boolean).join("\n");
}

/** A frame may be denied the clipboard. The result is then shown, to be copied by hand. @param {any} event */
async function copyResult({ currentTarget: trigger }) {
  const text = resultOf(state.sheet);
  try {
    await navigator.clipboard.writeText(text);
    setText(trigger, "Copied");
  } catch {
    const field = html("textarea", { readonly: "", rows: 3, "aria-label": "Your result, to copy" }, text);
    byId("coach").querySelector(".lines").replaceChildren(field);
    setText(trigger, "Copy the text above");
    field.select();
  }
}

const isTodayToDo = () => isOffered(today()) && !sheetOf(today()).solved;

function ending() {
  const onward = isTodayToDo()
    ? button("Today's puzzle", () => openDay(today()))
    : button("Past days", showCalendar);
  const next = !isTodayToDo() && html("span", { class: "outlook" }, outlook());
  return {
    lines: [html("p", {}, streakText(), " ", next)],
    actions: [button("Copy result", copyResult, { class: "primary" }), onward],
  };
}

function nextStep() {
  const day = [...pageNames.keys()].findLast((one) => isOffered(one) && !sheetOf(one).solved);
  if (!day) return { text: `Every puzzle so far is solved. ${outlook()}` };
  const text = day === today() ? "Today's puzzle is waiting." : `${dayName(day)} is still unsolved.`;
  return { text, take: () => openDay(day) };
}

/** A reload stays on the day that was open, unless a new day has begun. */
function openFirstDay() {
  document.body.classList.toggle("waiting", today() < first);
  if (today() < first) {
    const status = html("div", {}, html("h2", {}, contents.title), outlookLine());
    welcome(/** @type {any} */ (contents.pages[0].genre), status);
    return;
  }
  const open = inTab.get("book:today") === today() && named(inTab.get("open"));
  show(open && sheetOf(open.daily.date) === open && isOffered(open.daily.date) ? open : sheetOf(latest()));
  if (today() > last) notify(outlook(), "daily");
}

/** Midnight takes no board away from its player. */
function greetNewDay() {
  if (!state.sheet) return openFirstDay();
  if (isTodayToDo() && state.sheet !== sheetOf(today()))
    notify("A new day's puzzle is here.", "daily", ["Play it", () => openDay(today())]);
  if (document.body.classList.contains("solved")) showStanding();
}

export function setUpDaily() {
  endGamesWith(ending);
  chooseNextStepWith(nextStep);
  byId("show-calendar").addEventListener("click", showCalendar);
  openFirstDay();
  let day = today();
  inTab.set("book:today", day);
  setInterval(() => {
    for (const line of document.querySelectorAll(".outlook")) {
      // A screen reader would read the card again every minute.
      line.ariaLive = "off";
      setText(line, outlook());
    }
    if (day === today()) return;
    day = today();
    greetNewDay();
  }, 1000);
}
