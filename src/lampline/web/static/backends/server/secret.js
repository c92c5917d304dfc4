// @ts-check
// Shows the server its secret, and tells a visitor who lacks it how to get in.
//
// The secret comes after the address's `#`, which no request or Referer holds. It is kept in localStorage,
// which belongs to one port. A cookie would be sent to every port of the host.

import { byId, html } from "../../dom.js";
import { inBrowser } from "../../storage.js";

const IN_ADDRESS = /#secret=(\w*)[^#]*/;

/**
 * The secret of the latest address. It is stored only once the server has accepted it, so that a bad link
 * locks no one out.
 * @type {string | null}
 */
let offered = null;

/** @type {HTMLDialogElement | null} */
let lock = null;

/** @type {(() => void)[]} */
const waiting = [];

function retryWaiting() {
  for (const retry of waiting.splice(0)) retry();
}

/** @param {HashChangeEvent} [change] */
function takeFromAddress(change) {
  const found = IN_ADDRESS.exec(globalThis.location?.hash ?? "");
  if (!found) return;
  offered = found[1];
  const rest = location.href.replace(IN_ADDRESS, "");
  // The link that met the lock is still to be opened, and the page does so as it goes on starting.
  const interrupted = lock && !rest.includes("#") && change?.oldURL;
  if (lock) change?.stopImmediatePropagation();
  history.replaceState(null, "", interrupted || rest);
  retryWaiting();
}

function showLock() {
  if (lock) return;
  const code = (/** @type {string} */ text) => html("code", {}, text);
  const heading = "This browser is not let in yet";
  const paragraphs = [
    ["Open the whole address that ", code("lampline web"), " printed in its terminal. It looks like this:"],
    [code(`${location.origin}/#secret=…`)],
    ["Once is enough. The secret keeps other users of this computer away from your boards."],
    ["If you did not start this Lampline, run ", code("lampline web"), " to get your own."],
  ];
  const dialog = html(
    "dialog",
    { "aria-label": heading, closedby: "none", onclose: () => dialog.isConnected && dialog.showModal() },
    html("header", {}, html("h2", {}, heading)),
    html("div", { class: "body" }, ...paragraphs.map((parts) => html("p", {}, ...parts))),
  );
  dialog.style.outline = "none";
  document.body.append(dialog);
  dialog.showModal();
  lock = dialog;
  // The welcome would say that the solver is loading.
  byId("welcome").classList.add("lacking");
}

function removeLock() {
  if (!lock) return;
  lock.remove();
  lock = null;
  byId("welcome").classList.remove("lacking");
  retryWaiting();
}

/**
 * Fetch with the secret. While the server refuses it, wait for another, from this tab's address or another tab.
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export async function fetchWithSecret(path, options) {
  const best = () => offered ?? inBrowser.get("secret") ?? "";
  const secret = best();
  const response = await fetch(path, { ...options, headers: { Authorization: `Bearer ${secret}` } });
  if (response.status !== 401) {
    // The address that `lampline web` opens by itself holds a ticket, which is exchanged for the secret.
    const granted = response.headers.get("Lampline-Secret");
    if (granted || secret === offered) {
      offered = granted ?? secret;
      inBrowser.set("secret", offered);
    }
    removeLock();
    return response;
  }
  if (secret === offered) offered = null;
  if (secret === best()) {
    showLock();
    await new Promise((resolve) => waiting.push(() => resolve(null)));
  }
  return fetchWithSecret(path, options);
}

// The tests also load the page's modules in Node, which has no address and no such events.
takeFromAddress();
globalThis.window?.addEventListener("hashchange", takeFromAddress);
globalThis.window?.addEventListener("storage", ({ key }) => key === "secret" && retryWaiting());
