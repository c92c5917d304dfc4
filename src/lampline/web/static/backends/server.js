// @ts-check
// The back end of `lampline web`: talks to the server, and notices when it goes away and comes back.

import { update } from "../state.js";
import { Refusal, ServerAway } from "./refusal.js";
import { fetchWithSecret } from "./server/secret.js";

const HEARTBEAT_MS = 2000;

export const ABILITIES = ["engine", "print", "server", "vision"];

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {RequestInit} options
 */
export async function request(method, path, body, options = {}) {
  let response, value;
  try {
    const send = path.startsWith("/api/") ? fetchWithSecret : fetch;
    response = await send(path, { method, body: body && JSON.stringify(body), ...options });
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

export function keepInTouch() {
  setInterval(() => document.hidden || request("HEAD", "/").catch(() => {}), HEARTBEAT_MS);
}
