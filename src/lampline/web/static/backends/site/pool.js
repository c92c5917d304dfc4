// @ts-check
// The web workers that run the library, each with one question at a time.
//
// A worker takes seconds to start, so there is one until a question is kept waiting. For the same reason a
// withdrawn question is asked to stop (see worker.js), and its worker is ended only if it does not.

import { update } from "../../state.js";
import { Refusal } from "../refusal.js";

const MOST_WORKERS = 3;
const PATIENCE_MS = 500;
const LIMITS = { seconds: 60, bytes: 2 ** 30 };

/** The library stops itself when withdrawn or out of time. Only this much later is its worker ended. */
const GRACE_MS = 2000;

/** WebAssembly never gives memory back, so a worker that has grown this large is not kept. */
const RETIRING_BYTES = 256 << 20;

/**
 * @typedef {object} Job
 * @property {string} question
 * @property {string} request
 * @property {AbortSignal} signal
 * @property {(value: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {Job[]} */
let waiting = [];
/** @type {Set<Solver>} */
const solvers = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let impatience;

const readiness = new EventTarget();
export const firstWorkerReady = new Promise((resolve) => readiness.addEventListener("ready", resolve));

// @ts-expect-error TypeScript does not know Trusted Types.
const policy = globalThis.trustedTypes?.createPolicy("workers", { createScriptURL: String });

/**
 * The page's security policy takes no plain string as the address of a script.
 * @param {string | URL} address
 */
export const scriptAddress = (address) => policy?.createScriptURL(address) ?? address;

class Solver {
  ready = false;
  /** @type {Job | null} */
  job = null;
  #worker = new Worker(scriptAddress(new URL("worker.js", import.meta.url)), { type: "module" });
  #endOfJob = new AbortController();

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#receive({ failure: "a file is missing" });
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    this.#endOfJob = new AbortController();
    const { signal } = this.#endOfJob;
    const ticket = URL.createObjectURL(new Blob());
    const withdraw = () => {
      URL.revokeObjectURL(ticket);
      this.#endIn(GRACE_MS);
    };
    signal.addEventListener("abort", () => URL.revokeObjectURL(ticket));
    job.signal.addEventListener("abort", withdraw, { signal });
    this.#endIn(1000 * LIMITS.seconds + GRACE_MS);
    this.#worker.postMessage({ question: job.question, request: job.request, limits: LIMITS, ticket });
  }

  /** @param {number} delay */
  #endIn(delay) {
    const failure = `the time limit of ${LIMITS.seconds} s was reached`;
    const timer = setTimeout(() => this.#receive({ failure }), delay);
    this.#endOfJob.signal.addEventListener("abort", () => clearTimeout(timer));
  }

  /** @param {import("./worker.js").Report} report */
  #receive({ value, refusal, failure, bytes = 0 }) {
    this.#endOfJob.abort();
    if (failure || bytes > RETIRING_BYTES) {
      this.#worker.terminate();
      solvers.delete(this);
    }
    if (!this.ready) return this.#started(failure);
    if (failure || refusal) this.job?.reject(new Refusal(failure ?? refusal));
    else this.job?.resolve(value);
    this.job = null;
    dispatch();
  }

  /** @param {string} [failure] */
  #started(failure) {
    this.ready = !failure;
    if (this.ready) {
      readiness.dispatchEvent(new Event("ready"));
      dispatch();
    } else if (solvers.size === 0) {
      const refusal = new Refusal(
        `the solver could not be loaded (${failure}); connect, and reload the page`,
      );
      for (const job of waiting.splice(0)) job.reject(refusal);
      update({ loading: false });
    }
  }
}

function addSolver() {
  if (solvers.size < MOST_WORKERS && [...solvers].every(({ ready }) => ready)) solvers.add(new Solver());
}

export const isReady = () => [...solvers].some(({ ready }) => ready);

/** Start a worker if there is none, and hand out the questions that wait. */
export function dispatch() {
  if (solvers.size === 0) addSolver();
  for (const solver of solvers) {
    const job = solver.ready && !solver.job && waiting.shift();
    if (job) solver.take(job);
  }
  clearTimeout(impatience);
  if (waiting.length) impatience = setTimeout(addSolver, PATIENCE_MS);
  update({ loading: !isReady() });
}

/**
 * @param {string} question
 * @param {object} body
 */
export function ask(question, body, signal = new AbortController().signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { question, request: JSON.stringify(body), signal, resolve, reject };
    signal.addEventListener("abort", () => {
      waiting = waiting.filter((other) => other !== job);
      if (waiting.length === 0) clearTimeout(impatience);
      reject(signal.reason);
    });
    waiting.push(job);
    dispatch();
  });
}
