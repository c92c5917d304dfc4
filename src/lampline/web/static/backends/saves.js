// @ts-check
// The saves of a page that has no server, in the browser's IndexedDB. The routes are the server's, and so is
// the rule of web/saves.py: a write replaces only what its tab knew of.

import { isBookSave } from "../storage.js";
import { Refusal } from "./refusal.js";

const STORE = "saves";

/** @typedef {{ stamp: string }} Save */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("lampline");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

/**
 * One transaction, which no other tab can come between. `work` gives a function that reads its result.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => Result} work
 * @returns {Promise<Result>}
 */
async function transact(mode, work) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(STORE, mode);
    const result = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return result();
  } catch (error) {
    // Browsers drop a connection now and then, so the next try makes a new one.
    connection = null;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Refusal(isFull ? "the browser's storage is full" : "the browser lets this page store nothing");
  }
}

/**
 * @param {string} name
 * @param {Save | undefined} stored
 * @param {Save} save
 * @param {string | null} base The stamp of the save that this one grew out of.
 */
function treatment(name, stored, save, base) {
  // A clock that has run on brings back no deleted board. A book's saves all have a stamp before they are stored.
  if (!stored && save.stamp === base && !isBookSave(name)) return "ignore";
  if (!stored || stored.stamp === base) return "replace";
  const [[tab, change], [storedTab, storedChange]] = [save, stored].map(({ stamp }) => stamp.split(":"));
  if (save.stamp === base || (tab === storedTab && Number(storedChange) > Number(change))) return "ignore";
  return tab === storedTab ? "replace" : "keep both";
}

/**
 * The name of the save from which one has branched off.
 * @param {string} name
 */
export const originalName = (name) => name.split("~")[0];

/** @param {string} name */
export const branchName = (name) => `${originalName(name)}~${crypto.getRandomValues(new Uint32Array(1))[0]}`;

/**
 * @param {string} name
 * @param {Save} save
 * @param {string | null} base
 */
const write = (name, save, base) =>
  transact("readwrite", (store) => {
    const stored = store.get(name);
    stored.onsuccess = () => {
      const chosen = treatment(name, stored.result, save, base);
      if (chosen === "keep both") name = branchName(name);
      if (chosen !== "ignore") store.put(save, name);
    };
    return () => ({ name });
  });

export const allSaves = () =>
  transact("readonly", (store) => {
    const [names, saves] = [store.getAllKeys(), store.getAll()];
    return () => Object.fromEntries(names.result.map((name, index) => [name, saves.result[index]]));
  });

/** The site never learns of a book's saves, so it can neither list nor delete them. */
async function siteSaves() {
  return Object.fromEntries(Object.entries(await allSaves()).filter(([name]) => !isBookSave(name)));
}

/** @param {string} name */
const remove = (name) =>
  transact("readwrite", (store) => {
    store.delete(name);
    return () => ({});
  });

/**
 * @param {string} method
 * @param {string} path
 * @param {Save} [save]
 */
export async function savesRequest(method, path, save) {
  if (method === "GET") return { folder: "this browser", saves: await siteSaves() };
  const [, encoded, query] = /^\/api\/saves\/([^?]+)(.*)$/.exec(path) ?? [];
  const name = decodeURIComponent(encoded);
  if (method === "DELETE") return remove(name);
  if (typeof save?.stamp !== "string") throw new Refusal("a save needs a stamp");
  return write(name, save, new URLSearchParams(query).get("base"));
}
