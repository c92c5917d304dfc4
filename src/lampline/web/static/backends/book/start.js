// @ts-check
// Starts the page as a playable book, with the book's own words above its list of puzzles.

import "../../main.js";
import { html } from "../../dom.js";
import { notify } from "../../notices.js";
import { inFolderOrder } from "../../store/shelf.js";
import { storageRefused } from "../book.js";
import { contents } from "./contents.js";

const { title, subtitle, author, front, pages } = contents;

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

function addTitlePage() {
  const paragraphs = [subtitle, author, ...front.flatMap((text) => text.split(/\n\s*\n/))].filter(Boolean);
  part("#open-note").before(...paragraphs.map((text) => html("p", { class: "as-typed" }, text)));
  part("#open-dialog h2").textContent = title;
  part("#open-dialog").ariaLabel = title;
  part("#show-open span").textContent = "Puzzles";
  part("#show-open").hidden = pages.length === 1 && paragraphs.length === 0;
}

addTitlePage();
if (pages.length > 1 && inFolderOrder().every(({ boards }) => boards.length === 1))
  part("#show-open").click();
storageRefused.then((cause) =>
  notify(`Your progress lasts only while this page is open, as ${cause}.`, "storage"),
);
