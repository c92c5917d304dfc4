// Talks to the server, and notices when it goes away and comes back.

import { update } from "./state.js";

const HEARTBEAT_MS = 2000;

/** A failure with a message for the user. */
export class Refusal extends Error {}

export class ServerAway extends Refusal {
  constructor() {
    super("the server is not running");
  }
}

/** Gives the reply's JSON, or a Blob if it is a file. */
export async function request(method, path, body, options = {}) {
  let response, value;
  try {
    response = await fetch(path, { method, body: body && JSON.stringify(body), ...options });
    const isJson = response.headers.get("content-type") === "application/json";
    value = await (isJson ? response.json() : response.blob());
  } catch {
    options.signal?.throwIfAborted();
    update({ online: false });
    throw new ServerAway();
  }
  update({ online: true });
  options.signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(value.error ?? `the server answered with status ${response.status}`);
  return value;
}

/** Ask the Python API. Aborting the signal ends the worker process that has the question. */
export const ask = (question, body, signal) => request("POST", `/api/ask/${question}`, body, { signal });

/** Run `work`, and hand a refusal's message to `complain`, if given. Withdrawn work ends in silence. */
export async function attempt(work, complain = () => {}) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) complain(error.message);
    else if (error.name !== "AbortError") throw error;
  }
}

export function keepInTouch() {
  const beat = () => attempt(() => request("HEAD", "/"));
  setInterval(() => document.hidden || beat(), HEARTBEAT_MS);
}
