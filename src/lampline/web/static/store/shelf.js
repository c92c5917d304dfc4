// Keeps every sheet in the server's folder.
//
// A change goes into the browser's storage at once and to the server a moment later. What is still in the
// browser when a page starts is sent first, so nothing is lost to a closed tab or an absent server.

import { Refusal, ServerAway, attempt, request } from "../api.js";
import { dismiss, notify } from "../notices.js";
import { state, update, watch } from "../state.js";
import { inBrowser } from "../storage.js";
import { listed } from "../words.js";
import { fromSave, toSave } from "./savefile.js";
import { randomName } from "./sheet.js";
import { checkedSolve, isStoredSolve, solveOf, toStoredSolve } from "./solves.js";

const DELAY_MS = 300;
const RETRY_MS = 5000;
const UNSENT = "unsent:";
export const BIN_DAYS = 30;
const TAB = randomName();

let sheets = new Set();
let listing = [];
let solves = new Map();
const unsent = new Set();
let changes = 0;
let timer;
let sending = Promise.resolve();

/** Tells this browser's other windows that the folder has changed. */
const channel = new BroadcastChannel("lampline-saves");

export const onChangeElsewhere = (react) => channel.addEventListener("message", react);

const newestFirst = (some) => some.sort((one, other) => other.touched - one.touched);

/** @type {() => any[]} */
export const shelved = () => newestFirst([...sheets].filter((sheet) => !sheet.deleted));

/** @type {() => any[]} */
export const binned = () => newestFirst([...sheets].filter((sheet) => sheet.deleted));

export const named = (name) => [...sheets].find((sheet) => sheet.name === name);

/** In the order in which the folder lists them. */
export const inFolderOrder = () => listing.map(named).filter(Boolean);

/** The solves of boards that were deleted for good, by name. @type {() => Map<string, any>} */
export const storedSolves = () => solves;

/** The sheet's title, with a number if another in its mode has it: "Heart (2)". */
export function distinctTitle(sheet) {
  const others = shelved().filter((other) => other !== sheet && other.mode === sheet.mode);
  const taken = new Set(others.map(({ title }) => title));
  let { title } = sheet;
  for (let number = 2; title && taken.has(title); number++)
    title = `${sheet.title.replace(/ \(\d+\)$/, "")} (${number})`;
  return title;
}

const noteChange = () => update({ shelf: state.shelf + 1 });

const keyOf = (sheet) => `${UNSENT}${TAB}:${sheet.name}`;
const parcel = (sheet) => ({ name: sheet.name, base: sheet.storedStamp, save: toSave(sheet) });
const address = (name) => `/api/saves/${encodeURIComponent(name)}`;

const put = ({ name, base, save }, options) =>
  request("PUT", `${address(name)}?${new URLSearchParams({ base })}`, save, options);

/** `edited` is false where only the clock has moved, which must not count as a rival to another tab's work. */
export function keep(sheet, edited = true) {
  const isGone = sheet.storedStamp && !sheets.has(sheet);
  if ((isGone && !edited) || sheet.mode === "learn") return;
  if (edited || !sheet.stamp) sheet.stamp = `${TAB}:${++changes}`;
  sheets.add(sheet);
  unsent.add(sheet);
  inBrowser.set(keyOf(sheet), parcel(sheet));
  sendIn(DELAY_MS);
  noteChange();
}

function sendIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendAll, delay);
}

async function send(sheet) {
  const sent = parcel(sheet);
  const { name } = await put(sent);
  inBrowser.remove(keyOf(sheet));
  const forked = name !== sheet.name;
  Object.assign(sheet, { name, storedStamp: sent.save.stamp });
  if (sheet.stamp === sent.save.stamp) unsent.delete(sheet);
  else inBrowser.set(keyOf(sheet), parcel(sheet));
  dismiss("saving");
  channel.postMessage(null);
  if (forked) tellApart(sheet);
}

async function tellApart(sheet) {
  await attempt(refresh);
  sheet.title = distinctTitle(sheet);
  keep(sheet);
  update({ revision: state.revision + 1 });
  notify("This board was also changed elsewhere. Both versions are under Open.", "conflict");
}

function complain(cause) {
  if (!state.online) return;
  notify(`Your work could not be saved (${cause}). You can download it under Share.`, "saving");
  sendIn(RETRY_MS);
}

function sendAll() {
  sending = sending.then(async () => {
    for (const sheet of new Set(unsent)) await attempt(() => send(sheet), complain);
  });
  return sending;
}

export async function keepSolve(name, solve) {
  const save = toStoredSolve(solve, `${TAB}:${++changes}`);
  await put({ name, base: solves.get(name)?.stamp ?? null, save });
  solves.set(name, save);
}

/** Delete for good. Its solve stays on record. */
export async function discard(sheet) {
  if (solveOf(sheet)) await keepSolve(`solve-${sheet.name}`, solveOf(sheet));
  sheets.delete(sheet);
  unsent.delete(sheet);
  await sendAll();
  await request("DELETE", address(sheet.name));
  inBrowser.remove(keyOf(sheet));
  unsent.delete(sheet);
  sheets.delete(sheet);
  channel.postMessage(null);
  noteChange();
}

/** Send what earlier pages left in the browser. What the server cannot store comes back as a sheet. */
async function sendLeftovers() {
  for (const key of inBrowser.keys(UNSENT)) {
    const left = inBrowser.get(key) ?? {};
    try {
      await put(left);
      inBrowser.remove(key);
    } catch (error) {
      if (error instanceof ServerAway) throw error;
      await attempt(() => adopt(key, left));
    }
  }
}

function adopt(key, { name, base, save }) {
  const sheet = Object.assign(fromSave(save), { name, storedStamp: base });
  inBrowser.remove(key);
  sheets.add(sheet);
  keep(sheet, false);
}

/** Another window's clock and verdict come without a new stamp, and are no reason to disturb the open sheet. */
function sheetFor(name, save, known) {
  const isAhead = () => save.seconds > known.attempt.seconds || save.hints > known.hints || (save.verdict && !known.verdict);
  const isCurrent = known && known.stamp === save?.stamp && (known === state.sheet || !isAhead());
  if (isCurrent || unsent.has(known)) return known;
  return Object.assign(fromSave(save), { name, storedStamp: save.stamp });
}

/** Take over what the folder holds now. Gives a complaint about the files that cannot be read, if any. */
export async function refresh() {
  await sendAll();
  const before = changes;
  const { folder, saves } = await request("GET", "/api/saves");
  if (changes !== before) return null;
  const known = new Map([...sheets].map((sheet) => [sheet.name, sheet]));
  const unreadable = [];
  sheets = new Set(unsent);
  solves = new Map();
  listing = Object.keys(saves);
  for (const [name, save] of Object.entries(saves)) {
    try {
      if (isStoredSolve(save)) solves.set(name, checkedSolve(save));
      else sheets.add(sheetFor(name, save, known.get(name)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unreadable.push(`${name}.json (${error.message})`);
    }
  }
  noteChange();
  return unreadable.length ? `Not opened, and left untouched in ${folder}: ${listed(unreadable)}` : null;
}

export async function openShelf() {
  watch(["online"], () => state.online && sendAll());
  addEventListener("blur", sendAll);
  addEventListener("pagehide", () => {
    for (const sheet of unsent) put(parcel(sheet), { keepalive: true }).catch(() => {});
  });
  await sendLeftovers();
  const complaint = await refresh();
  if (complaint) notify(complaint, "unreadable");
  for (const sheet of binned()) if (Date.now() - sheet.deleted > BIN_DAYS * 864e5) await discard(sheet);
}
