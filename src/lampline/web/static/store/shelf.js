// Keeps every sheet in the server's folder.
//
// A change goes into the browser's storage at once and to the server a moment later. What is still in the
// browser when a page starts is sent first, so nothing is lost to a closed tab or an absent server.

import { Refusal, ServerAway, attempt, request } from "../api.js";
import { dismiss, notify } from "../notices.js";
import { state, watch } from "../state.js";
import { inBrowser } from "../storage.js";
import { listed } from "../words.js";
import { fromSave, toSave } from "./savefile.js";
import { randomName } from "./sheet.js";

const DELAY_MS = 300;
const RETRY_MS = 5000;
const UNSENT = "unsent:";
const TAB = randomName();

let sheets = new Set();
const unsent = new Set();
let changes = 0;
let timer;
let sending = Promise.resolve();

export const shelved = () => [...sheets].sort((one, other) => other.touched - one.touched);

const keyOf = (sheet) => `${UNSENT}${TAB}:${sheet.name}`;
const parcel = (sheet) => ({ name: sheet.name, base: sheet.storedStamp, save: toSave(sheet) });
const address = (name) => `/api/saves/${encodeURIComponent(name)}`;

const put = ({ name, base, save }, options) =>
  request("PUT", `${address(name)}?${new URLSearchParams({ base })}`, save, options);

/** `edited` is false where only the clock has moved, which must not count as a rival to another tab's work. */
export function keep(sheet, edited = true) {
  if (edited || !sheet.stamp) sheet.stamp = `${TAB}:${++changes}`;
  sheets.add(sheet);
  unsent.add(sheet);
  inBrowser.set(keyOf(sheet), parcel(sheet));
  sendIn(DELAY_MS);
}

function sendIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(sendAll, delay);
}

async function send(sheet) {
  const sent = parcel(sheet);
  const { name } = await put(sent);
  inBrowser.remove(keyOf(sheet));
  if (name !== sheet.name) notify("This board was also changed elsewhere. Both versions are under Open.");
  Object.assign(sheet, { name, storedStamp: sent.save.stamp });
  if (sheet.stamp === sent.save.stamp) unsent.delete(sheet);
  else inBrowser.set(keyOf(sheet), parcel(sheet));
  dismiss("saving");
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

export async function discard(sheet) {
  await sendAll();
  await request("DELETE", address(sheet.name));
  inBrowser.remove(keyOf(sheet));
  unsent.delete(sheet);
  sheets.delete(sheet);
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
  keep(sheet, false);
}

function sheetFor(name, save, known) {
  if (known && (unsent.has(known) || known.stamp === save?.stamp)) return known;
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
  for (const [name, save] of Object.entries(saves)) {
    try {
      sheets.add(sheetFor(name, save, known.get(name)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unreadable.push(`${name}.json (${error.message})`);
    }
  }
  return unreadable.length ? `Not opened, and left untouched in ${folder}: ${listed(unreadable)}` : null;
}

export async function openShelf() {
  await sendLeftovers();
  const complaint = await refresh();
  if (complaint) notify(complaint, "unreadable");
  watch(["online"], () => state.online && sendAll());
  addEventListener("pagehide", () => {
    for (const sheet of unsent) put(parcel(sheet), { keepalive: true }).catch(() => {});
  });
}
