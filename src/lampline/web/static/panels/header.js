// The choice of puzzle and mode, the sheet's heading, and the word that the server is away.

import { byId, setText } from "../dom.js";
import { showCourse } from "../learn/course.js";
import { attemptOrNotify, notify } from "../notices.js";
import { latestOnly, state, watch } from "../state.js";
import { sizeName } from "../words.js";
import { show } from "../store/actions.js";
import { openAs, openLatest } from "../store/opening.js";

const ODDITIES = { multiple: "not unique", none: "unsolvable" };

const nextSignal = latestOnly();

/** For a game that Play opened in place of a blank board, that board. */
const blankBehind = new WeakMap();

export function namePage(title) {
  setText(byId("page-title"), title);
}

function showChoice() {
  const chosen = { genre: state.sheet.genre, mode: state.sheet.mode };
  for (const [name, value] of Object.entries(chosen)) {
    for (const choice of document.querySelectorAll(`[data-choose-${name}]`)) {
      choice.setAttribute("aria-pressed", choice.getAttribute(`data-choose-${name}`) === value);
    }
  }
  for (const part of document.querySelectorAll("[data-only]")) {
    part.hidden = !part.dataset.only.split(" ").some((name) => Object.values(chosen).includes(name));
  }
  document.body.dataset.mode = chosen.mode;
  byId("main").hidden = false;
}

function showHeading() {
  const { sheet, board } = state;
  const oddity = sheet.mode === "play" && ODDITIES[sheet.verdict];
  setText(byId("title"), sheet.label);
  setText(byId("size"), sizeName(board));
  setText(byId("grade"), sheet.grade ?? "");
  setText(byId("oddity"), oddity || (sheet.genre === "meander" && !board.doubles ? "no doubles" : ""));
  document.title = [...new Set([sheet.label, byId("page-title").textContent])].join(" · ");
}

/** Play and Set are two views of the puzzle on show. A board that nobody has begun to set is not worth playing. */
async function choose(choice) {
  const { sheet } = state;
  const { chooseGenre = sheet?.genre ?? "lightup", chooseMode = sheet?.mode ?? "play" } = choice.dataset;
  if (chooseMode === "learn") return showCourse(chooseGenre);
  if (sheet?.mode === "learn") return attemptOrNotify(() => openLatest(chooseGenre, chooseMode, nextSignal()));
  if (chooseGenre === sheet?.genre && chooseMode === sheet.mode) return;
  if (chooseGenre === sheet?.genre && blankBehind.has(sheet)) {
    show(blankBehind.get(sheet), { isScratch: true });
    return blankBehind.delete(sheet);
  }
  if (chooseGenre === sheet?.genre && (sheet.mode === "play" || /[^.]/.test(sheet.board.clues)))
    return openAs(chooseMode);
  choice.ariaBusy = true;
  await attemptOrNotify(() => openLatest(chooseGenre, chooseMode, nextSignal()));
  if (chooseGenre === sheet?.genre && state.sheet !== sheet) blankBehind.set(state.sheet, sheet);
  choice.ariaBusy = false;
}

export function setUpHeader() {
  watch(["sheet"], showChoice);
  watch(["sheet", "board", "revision"], showHeading);
  watch(["online"], () => (byId("away").hidden = state.online));
  watch(["newlyOffline"], () => notify("Lampline now works offline too."));
  byId("skip").addEventListener("click", () => byId("cells").focus());
  for (const choice of document.querySelectorAll("[data-choose-genre], [data-choose-mode]")) {
    choice.addEventListener("click", () => choose(choice));
  }
}
