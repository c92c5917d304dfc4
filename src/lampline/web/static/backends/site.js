// @ts-check
// The back end of the static site: the library runs in web workers, and the saves stay in the browser.

import { savesRequest } from "./saves.js";
import { ask, firstWorkerReady, scriptAddress } from "./site/pool.js";

export const ABILITIES = ["engine"];

/**
 * @param {string} method
 * @param {string} path
 * @param {any} body
 * @param {{ signal?: AbortSignal }} options
 */
export async function request(method, path, body, { signal }) {
  const [, , route, question] = path.split("/");
  if (route === "ask") return ask(question, body, signal);
  return route === "start" ? { opening: null } : savesRequest(method, path, body);
}

export function keepInTouch() {}

/** Once the solver has loaded, the service worker takes nothing of its bandwidth, and finds its files cached. */
async function keepForOffline() {
  await firstWorkerReady;
  // There is none over plain HTTP, or where storage is forbidden. The site then works while it is online.
  await navigator.serviceWorker?.register(scriptAddress("service-worker.js"));
}

keepForOffline().catch(() => {});
