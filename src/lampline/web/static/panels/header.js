// The choice of puzzle and mode, the sheet's heading, and the word that the server is away.

import { byId, onClicks, setText } from "../dom.js";
import { kindOf } from "../kinds/index.js";
import { attemptOrNotify } from "../notices.js";
import { state, watch } from "../state.js";
import { sizeName } from "../words.js";
import { openLatest } from "../store/opening.js";

export const sheetName = ({ title, board }) => title ?? kindOf(board).title;

function showChoice() {
  const chosen = { kind: state.board.kind, mode: state.sheet.mode };
  for (const [name, value] of Object.entries(chosen)) {
    for (const choice of document.querySelectorAll(`[data-choose-${name}]`)) {
      choice.setAttribute("aria-pressed", choice.getAttribute(`data-choose-${name}`) === value);
    }
  }
  for (const part of document.querySelectorAll("[data-only]")) {
    part.hidden = !Object.values(chosen).includes(part.dataset.only);
  }
  byId("main").hidden = false;
}

function showHeading() {
  const { sheet, board } = state;
  setText(byId("title"), sheetName(sheet));
  setText(byId("size"), sizeName(board));
  setText(byId("grade"), sheet.grade ?? "");
  byId("no-doubles").hidden = board.doubles;
  document.title = `${sheetName(sheet)} ${sizeName(board)} · Lampline`;
}

function choose({ chooseKind = state.board?.kind ?? "lightup", chooseMode = state.sheet?.mode ?? "play" }) {
  if (chooseKind === state.board?.kind && chooseMode === state.sheet.mode) return;
  attemptOrNotify(() => openLatest(chooseKind, chooseMode));
}

export function setUpHeader() {
  watch(["sheet"], showChoice);
  watch(["sheet", "board", "revision"], showHeading);
  watch(["online"], () => (byId("away").hidden = state.online));
  for (const choice of document.querySelectorAll("[data-choose-kind], [data-choose-mode]")) {
    choice.addEventListener("click", () => choose(choice.dataset));
  }
  onClicks({ "show-help": () => byId("help-dialog").showModal() });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  }
}
