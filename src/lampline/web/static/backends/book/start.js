// @ts-check
// Starts the page as a playable book, with the book's own words above its list of puzzles or its calendar.

import "../../main.js";
import { byId, html } from "../../dom.js";
import { notify } from "../../notices.js";
import { onFirstSolve } from "../../store/actions.js";
import { inFolderOrder } from "../../store/shelf.js";
import { storageRefused } from "../book.js";
import { originalName } from "../saves.js";
import { contents } from "./contents.js";
import { setUpDaily } from "./daily.js";

const { title, subtitle, author, front, daily, pages } = contents;
const isEmbedded = parent !== window;

function addTitlePage() {
  const dialog = byId(daily ? "calendar-dialog" : "open-dialog");
  const paragraphs = [subtitle, author, ...front.flatMap((text) => text.split(/\n\s*\n/))].filter(Boolean);
  dialog.querySelector(".body").prepend(...paragraphs.map((text) => html("p", { class: "as-typed" }, text)));
  dialog.ariaLabel = title || (daily ? "A puzzle a day" : "Puzzles");
  dialog.querySelector("h2").textContent = dialog.ariaLabel;
  byId("show-open").querySelector("span").textContent = "Puzzles";
  byId("show-open").hidden = Boolean(daily) || (pages.length === 1 && paragraphs.length === 0);
  byId("show-calendar").hidden = !daily;
}

/** The message holds nothing private, so any page may hear it. @param {any} sheet */
function tellHolder({ name, daily, seconds, hints }) {
  const index = pages.findIndex((page) => page.name === originalName(name));
  const id = pages[index].puzzle.id ?? daily?.date ?? index + 1;
  parent.postMessage({ type: "lampline:solved", id, seconds, hints }, "*");
}

addTitlePage();
if (isEmbedded) onFirstSolve(tellHolder);
if (daily) setUpDaily();
// A dialog takes the focus, which in a frame belongs to the page around it.
else if (!isEmbedded && pages.length > 1 && inFolderOrder().every(({ boards }) => boards.length === 1))
  byId("show-open").click();
storageRefused.then((cause) =>
  notify(`Your progress lasts only while this page is open, as ${cause}.`, "storage"),
);
