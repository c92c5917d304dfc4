// The page's only way to the library and the saves. The site and the playable book are this same page, with
// another back end named in the next line.

import * as backend from "./backends/server.js";
import { Refusal, ServerAway } from "./backends/refusal.js";

export { Refusal, ServerAway };

/** Gives the reply's JSON, or a Blob if it is a file. */
export const request = (method, path, body, options = {}) => backend.request(method, path, body, options);

/** Ask the Python API. Aborting the signal stops the work. */
export const ask = (question, body, signal) => request("POST", `/api/ask/${question}`, body, { signal });

/** Whether the back end has an ability: "engine", "print", "server" or "vision". */
export const can = (ability) => backend.ABILITIES.includes(ability);

export const keepInTouch = () => backend.keepInTouch();

/** Run `work`, and hand a refusal's message to `complain`, if given. Withdrawn work ends in silence. */
export async function attempt(work, complain = () => {}) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) complain(error.message);
    else if (error.name !== "AbortError") throw error;
  }
}
