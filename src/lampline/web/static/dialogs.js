// @ts-check
// Dialogs, and the menu that holds on a small screen all that has no room beside the board.

import { button, byId, html, onClicks } from "./dom.js";
import { icon } from "./icons.js";

/** As in page.css. */
const COMPACT = "(width < 900px) or (height < 520px)";

/** Give a dialog its heading, from its label, and the ways to close it. @param {HTMLDialogElement} dialog */
export function dressDialog(dialog) {
  const close = button(icon("cross"), () => dialog.close(), { class: "plain", "aria-label": "Close" });
  const body = html("div", { class: "body" }, ...dialog.children);
  dialog.replaceChildren(html("header", {}, html("h2", {}, dialog.getAttribute("aria-label")), close), body);
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = event.target === dialog;
  });
  // On the click and not before, or the same tap would go on to the board below.
  dialog.addEventListener("click", (event) => beganOutside && event.target === dialog && dialog.close());
}

export const isDialogOpen = () => Boolean(document.querySelector("dialog[open]"));

function setUpMenu() {
  const [menu, compact] = [byId("menu-dialog"), matchMedia(COMPACT)];
  const homes = [...document.querySelectorAll("[data-menu]")].map((part) => {
    const home = document.createComment("");
    part.before(home);
    return { part, home };
  });
  const arrange = () => {
    menu.close();
    if (compact.matches) menu.querySelector(".body").append(...homes.map(({ part }) => part));
    else for (const { part, home } of homes) home.after(part);
  };
  arrange();
  compact.addEventListener("change", arrange);
  // What a button does shows on the board, so the menu gets out of the way first.
  const leave = (/** @type {any} */ event) =>
    event.target.closest("button:not([data-stays])") && menu.close();
  menu.addEventListener("click", leave, { capture: true });
  onClicks({ "show-menu": () => menu.showModal() });
}

export function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dressDialog(dialog);
  setUpMenu();
}
