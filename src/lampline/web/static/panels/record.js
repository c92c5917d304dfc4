// @ts-check
// The player's record by puzzle, size and grade, a next step, and the means to keep it all safe.

import { attempt, can } from "../api.js";
import { today } from "../days.js";
import { button, byId, download, html, onClicks, setText } from "../dom.js";
import { GENRES } from "../kinds/index.js";
import { solvedInAll } from "../learn/progress.js";
import { dismiss, notify } from "../notices.js";
import { watch } from "../state.js";
import { inBrowser } from "../storage.js";
import { onFirstSolve } from "../store/actions.js";
import { backup, restore } from "../store/backup.js";
import { jsonIn } from "../store/opening.js";
import { binned, shelved, storedSolves } from "../store/shelf.js";
import { solveOf } from "../store/solves.js";
import { clock, plural, sentence, sizeName } from "../words.js";
import { anotherPuzzle, GRADES, harderThan, hasAnother, orderPuzzle } from "./newgame.js";

/**
 * @import { Solve } from "../store/solves.js"
 * @typedef {{ text: string, take?: () => void }} NextStep
 */

/** So many unaided solves at a grade are a reason to move up. */
const ENOUGH_UNAIDED = 3;

/** Each puzzle once, by the earliest of its sheets, with the latest puzzle last. @returns {Solve[]} */
function allSolves() {
  const solves = [
    ...[...shelved(), ...binned()].flatMap((sheet) => solveOf(sheet) ?? []),
    ...storedSolves().values(),
  ];
  const firsts = new Map();
  for (const solve of solves.sort((one, other) => one.touched - other.touched)) {
    const key = [solve.genre, solve.width, solve.clues].join();
    if (!firsts.has(key)) firsts.set(key, solve);
  }
  return [...firsts.values()];
}

/** @param {Solve[]} alike Of one size and grade. */
function rowOf(alike) {
  const times = alike.filter(({ unaided }) => unaided).map(({ seconds }) => seconds);
  const figures = [alike.length, times.length, times.length ? clock(Math.min(...times)) : "–"];
  const name = html("th", { scope: "row" }, `${sizeName(alike[0])} ${alike[0].grade ?? "ungraded"}`);
  return html("tr", {}, name, ...figures.map((figure) => html("td", {}, String(figure))));
}

/** @param {string} title @param {Solve[]} solves Of one genre. */
function tableOf(title, solves) {
  /** @param {Solve} solve */
  const level = ({ grade }) => GRADES.indexOf(grade ?? "");
  const rows = new Map();
  solves.sort((one, other) => one.clues.length - other.clues.length || level(one) - level(other));
  for (const solve of solves) {
    const key = [sizeName(solve), solve.grade].join();
    rows.set(key, [...(rows.get(key) ?? []), solve]);
  }
  const headings = [title, "Solved", "Unaided", "Best unaided"].map((text) =>
    html("th", { scope: "col" }, text),
  );
  return html("table", {}, html("tr", {}, ...headings), ...[...rows.values()].map(rowOf));
}

/** It goes on from the latest solve. @param {Solve[]} solves @returns {NextStep} */
function stepAfter(solves) {
  if (!can("engine"))
    return hasAnother()
      ? { text: "The next unsolved puzzle.", take: anotherPuzzle }
      : { text: "Every puzzle is solved." };
  const latest = solves.findLast(({ grade }) => GRADES.includes(grade ?? ""));
  if (!latest) return { text: "Solve a puzzle, and it is counted here." };
  const { genre, grade, width, height } = latest;
  const done = solves.filter((one) => one.genre === genre && one.grade === grade && one.unaided).length;
  const isReady = latest.unaided && done >= ENOUGH_UNAIDED;
  const order = isReady ? harderThan(latest) : { size: [width, height], grade };
  const puzzle = `${GENRES[genre].title} ${order.size.join("×")} ${order.grade}`;
  const more = plural(Math.max(1, ENOUGH_UNAIDED - done), "more solve");
  return {
    text: isReady
      ? `${puzzle}. You have solved ${done} ${grade} ones unaided.`
      : `${puzzle}. ${more} without hints, and you move up.`,
    take: () => orderPuzzle(genre, order),
  };
}

let nextStep = stepAfter;

/** @param {() => NextStep} chooser */
export function chooseNextStepWith(chooser) {
  nextStep = chooser;
}

function showSolves() {
  const solves = allSolves();
  const tables = Object.entries(GENRES).flatMap(([genre, { title }]) => {
    const own = solves.filter((solve) => solve.genre === genre);
    return own.length ? tableOf(title, own) : [];
  });
  const parts = tables.length ? tables : [html("p", {}, "No puzzle is solved yet.")];
  const positions = can("engine") ? solvedInAll() : 0;
  if (positions)
    parts.push(html("p", {}, `In lessons, you have found the move in ${plural(positions, "position")}.`));
  byId("record").replaceChildren(...parts);
  const { text, take } = nextStep(solves);
  const play = () => {
    closeDialogs();
    take?.();
  };
  const action = take ? [button("Play it", play, { class: "primary" })] : [];
  byId("next-step").replaceChildren(html("p", { class: "grow" }, text), ...action);
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Safari, and so every browser on an iPhone, clears a site that is not visited, unless it is on the home screen. */
const mayBeWiped = () =>
  !can("server") && navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;

async function storageNote() {
  if (can("server")) return "One file holds your record and all your boards.";
  if (mayBeWiped())
    return (
      "Safari deletes your record and boards after 7 days without a visit. To keep them, download a backup. " +
      "Then choose Share, Add to Home Screen (on a Mac, Add to Dock), and restore the backup there."
    );
  const lasts = await navigator.storage?.persisted().catch(() => false);
  const fate = lasts ? "until you clear its data" : "but may clear them when it is short of room";
  return `This browser keeps your record and boards, ${fate}. One file holds them all.`;
}

const say = (text = "") => setText(byId("backup-note"), text && sentence(text));

export async function showRecord() {
  closeDialogs();
  dismiss("backup");
  showSolves();
  say("");
  byId("record-dialog").showModal();
  setText(byId("storage-note"), await storageNote());
}

async function downloadBackup() {
  download(`lampline-backup-${today()}.json`, new Blob([`${JSON.stringify(await backup())}\n`]));
}

/** @param {any} event */
async function restoreChosen({ target }) {
  const [file] = target.files;
  if (file) await attempt(async () => say(await restore(jsonIn(await file.text()))), say);
  target.value = "";
}

/** Some browsers put the question to the player, so it waits until there is a solve to keep. */
function askToLast() {
  if (can("server") || inBrowser.get("asked-to-last") === today()) return;
  inBrowser.set("asked-to-last", today());
  navigator.storage?.persist?.().catch(() => {});
  if (!mayBeWiped() || inBrowser.get("offered-backup")) return;
  inBrowser.set("offered-backup", true);
  notify("Safari forgets your record after 7 days away.", "backup", ["Back it up", showRecord]);
}

export function setUpRecord() {
  onFirstSolve(askToLast);
  watch(["shelf"], () => byId("record-dialog").open && showSolves());
  for (const trigger of document.querySelectorAll(".show-record"))
    trigger.addEventListener("click", showRecord);
  byId("backup-file").addEventListener("change", restoreChosen);
  onClicks({
    "download-backup": () => attempt(downloadBackup, say),
    "restore-backup": () => byId("backup-file").click(),
  });
}
