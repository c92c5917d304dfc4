// @ts-check
// A web worker that runs the library under Pyodide. Its Python half is web/browser.py.

/**
 * The one message that follows the start, and each question. After a failure the worker is of no more use.
 * @typedef {{ value?: unknown, refusal?: string, failure?: string, bytes?: number }} Report
 */

/** Where tools/build_site.py puts Pyodide and the library. */
const ENGINE = new URL("../../../engine/", import.meta.url);
const LOOK_EVERY_MS = 50;

/** @param {Report} report */
const send = (report) => postMessage(report);

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, ENGINE));
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

/** @param {string} name */
const archive = async (name) => (await download(name)).arrayBuffer();

/** Leaves the large files in the service worker's cache, which would otherwise download them a second time. */
function keepDownloads() {
  const { fetch } = globalThis;
  /** @type {Promise<void>[]} */
  const writes = [];
  /** @param {Response} response */
  const keep = async (response) => {
    const cache = await caches.open(new URL("..", ENGINE).href);
    if (await cache.match(response.url)) await response.body?.cancel();
    else await cache.put(response.url, response);
  };
  globalThis.fetch = async (...request) => {
    const response = await fetch(...request);
    if (response.ok && globalThis.isSecureContext) writes.push(keep(response.clone()).catch(() => {}));
    return response;
  };
  return writes;
}

/** Some file servers do not know WebAssembly's type. And Pyodide, if it cannot load that file, waits for ever. */
function mendStreaming() {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const response = await source;
      const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
      return await instantiate(isTyped ? response : new Response(response.body, { headers }), imports);
    } catch (error) {
      send({ failure: "pyodide.asm.wasm did not arrive whole" });
      throw error;
    }
  };
}

/**
 * A busy worker gets no messages, and a plain file server cannot grant shared memory. But the worker can see
 * whether the page has revoked an object URL, so each question comes with one.
 * @param {string} ticket
 */
function isValid(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A host's security policy may forbid them. */
const ticketsWork = isValid(URL.createObjectURL(new Blob()));

/** @param {string} ticket */
function withdrawalOf(ticket) {
  let lastLook = performance.now();
  return () => {
    if (!ticketsWork || performance.now() < lastLook + LOOK_EVERY_MS) return false;
    lastLook = performance.now();
    return !isValid(ticket);
  };
}

async function start() {
  const writes = keepDownloads();
  mendStreaming();
  const loading = import(new URL("pyodide.js", ENGINE).href).then((module) =>
    module.loadPyodide({ indexURL: ENGINE.href }),
  );
  const [pyodide, library] = await Promise.all([loading, archive("lampline.zip")]);
  /** @param {ArrayBuffer} zip */
  const install = (zip) => pyodide.unpackArchive(zip, "zip", { extractDir: "/lib/python3.13/site-packages" });
  await Promise.all(writes);
  install(library);
  const { answer } = pyodide.pyimport("lampline.web.browser");
  return { answer, install, bytes: () => pyodide._module.HEAP8.length };
}

/**
 * @param {Awaited<ReturnType<typeof start>>} python
 * @param {{ question: string, request: string, limits: { seconds: number, bytes: number }, ticket: string }} job
 * @returns {Promise<Report>}
 */
async function reportOn(python, job) {
  const { question, request, limits, ticket } = job;
  const proxy = python.answer(
    question,
    request,
    limits.seconds,
    limits.bytes,
    withdrawalOf(ticket),
    python.bytes,
  );
  if (!proxy) {
    const sat = await archive("sat.zip").catch(() => null);
    if (!sat)
      return { refusal: "this needs the SAT solver, which could not be downloaded; connect, and try again" };
    python.install(sat);
    return reportOn(python, job);
  }
  const [body, type, outcome] = proxy.toJs();
  proxy.destroy();
  const value =
    type === "application/json" ? JSON.parse(new TextDecoder().decode(body)) : new Blob([body], { type });
  return outcome ? { refusal: value.error } : { value };
}

try {
  const python = await start();
  self.onmessage = async ({ data }) => {
    try {
      send({ ...(await reportOn(python, data)), bytes: python.bytes() });
    } catch (error) {
      console.error(error);
      send({ failure: "Lampline failed; the browser's console has the details" });
    }
  };
  send({});
} catch (error) {
  console.error(error);
  send({ failure: error instanceof Error ? error.message : String(error) });
}
