// @ts-check
// The back end of the static site: the library runs in web workers, and the saves stay in the browser.

import { update } from "../state.js";
import { storedAnswer } from "./book/answers.js";
import { Refusal } from "./refusal.js";
import { savesRequest } from "./saves.js";
import { ask, dispatch, firstWorkerReady, isReady, scriptAddress } from "./site/pool.js";
import { starterFor } from "./site/starters.js";

export const ABILITIES = ["engine"];

/** From the bundle, which lies beside worker.js. */
const LESSONS = new URL("../../../engine/lessons/", import.meta.url);

/** The build stores these replies, so that a lesson never waits for the solver. @param {any} body @param {AbortSignal} [signal] */
async function fromCourse({ genre, technique = "course" }, signal) {
  try {
    const response = await fetch(new URL(`${genre}-${technique}.json`, LESSONS), {
      signal,
    });
    return await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal("that lesson could not be loaded");
  }
}

/** @param {string} question @param {any} body @param {AbortSignal} [signal] */
async function answer(question, body, signal) {
  if (question === "course" || question === "lesson") return fromCourse(body, signal);
  if (isReady()) return ask(question, body, signal);
  const stored = question === "generate" ? await starterFor(body) : storedAnswer(question, body);
  signal?.throwIfAborted();
  return stored ?? ask(question, body, signal);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {any} body
 * @param {{ signal?: AbortSignal }} options
 */
export async function request(method, path, body, { signal }) {
  const [, , route, question] = path.split("/");
  if (route === "ask") return answer(question, body, signal);
  return route === "start" ? { opening: null } : savesRequest(method, path, body);
}

/** The solver starts to load only now, so that it takes no bandwidth from the first puzzle. */
export const keepInTouch = dispatch;

/** Once the solver has loaded, the service worker takes nothing of its bandwidth, and finds its files cached. */
async function keepForOffline() {
  await firstWorkerReady;
  // There is none over plain HTTP, or where storage is forbidden. The site then works while it is online.
  const { serviceWorker } = navigator;
  const wasKept = Boolean(serviceWorker.controller);
  await serviceWorker.register(scriptAddress("service-worker.js"));
  await serviceWorker.ready;
  update({ newlyOffline: !wasKept });
}

keepForOffline().catch(() => {});
