// Starts the page.

import { attempt, keepInTouch, request } from "./api.js";
import { setUpKeyboard } from "./board/keyboard.js";
import { setUpLayout } from "./board/layout.js";
import { setUpPointer } from "./board/pointer.js";
import { setUpView } from "./board/view.js";
import { byId } from "./dom.js";
import { addIcons } from "./icons.js";
import { notify } from "./notices.js";
import { setUpExplore } from "./panels/explore.js";
import { setUpGame } from "./panels/game.js";
import { setUpHeader } from "./panels/header.js";
import { hint, setUpHints } from "./panels/hints.js";
import { setUpNewGame } from "./panels/newgame.js";
import { followLink, present, setUpOpen } from "./panels/open.js";
import { setUpSetup } from "./panels/setup.js";
import { setUpShare } from "./panels/share.js";
import { nextTool, setUpToolbar } from "./panels/toolbar.js";
import { setUpVerdict } from "./panels/verdict.js";
import { setUpWalk } from "./panels/walk.js";
import { setUpPreferences } from "./preferences.js";
import { state } from "./state.js";
import { catchUp, lastOpen, noteOpen, redo, show, undo } from "./store/actions.js";
import { openBlank, openLatest } from "./store/opening.js";
import { openShelf } from "./store/shelf.js";

/**
 * Watchers run in this order: the verdict's questions leave before any drawing starts, and the header
 * uncovers the board before the layout measures its room.
 */
function setUp() {
  addIcons();
  setUpPreferences();
  setUpVerdict();
  setUpHeader();
  setUpLayout();
  setUpView();
  setUpToolbar();
  setUpPointer();
  setUpKeyboard({ h: hint, t: nextTool, u: undo, r: redo, "?": () => byId("help-dialog").showModal() });
  setUpWalk();
  setUpGame();
  setUpHints();
  setUpNewGame();
  setUpExplore();
  setUpSetup();
  setUpOpen();
  setUpShare();
}

async function openFirstSheet() {
  await openShelf();
  const { opening } = await request("POST", "/api/start");
  if (opening) present(opening, "play");
  await followLink();
  if (state.sheet) return;
  if (lastOpen()) show(lastOpen());
  else await openLatest("lightup", "play");
}

setUp();
await attempt(openFirstSheet, notify);
if (!state.sheet) openBlank("lightup");
keepInTouch();
addEventListener("pagehide", noteOpen);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
