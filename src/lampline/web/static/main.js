// Starts the page.

import { attempt, can, keepInTouch, request } from "./api.js";
import { setUpKeyboard } from "./board/keyboard.js";
import { setUpLayout } from "./board/layout.js";
import { setUpPointer } from "./board/pointer.js";
import { setUpView } from "./board/view.js";
import { setUpDialogs } from "./dialogs.js";
import { addIcons } from "./icons.js";
import { setUpCourse } from "./learn/course.js";
import { setUpLesson } from "./learn/lesson.js";
import { notify, setUpNotices } from "./notices.js";
import { setUpExplore } from "./panels/explore.js";
import { setUpGame } from "./panels/game.js";
import { namePage, setUpHeader } from "./panels/header.js";
import { hint, setUpHints } from "./panels/hints.js";
import { setUpLibrary } from "./panels/library.js";
import { setUpNewGame } from "./panels/newgame.js";
import { followLink, present, setUpOpen } from "./panels/open.js";
import { setUpPhoto } from "./panels/photo.js";
import { setUpReading } from "./panels/reading.js";
import { setUpRecord } from "./panels/record.js";
import { setUpRules, showRules, welcome } from "./panels/rules.js";
import { setUpSetup } from "./panels/setup.js";
import { setUpShare } from "./panels/share.js";
import { nextTool, setUpToolbar } from "./panels/toolbar.js";
import { setUpVerdict } from "./panels/verdict.js";
import { setUpWalk } from "./panels/walk.js";
import { setUpPreferences } from "./preferences.js";
import { latestOnly, state } from "./state.js";
import { keepUp, lastOpen, redo, show, undo, warnIfBinned } from "./store/actions.js";
import { openBlank, openLatest } from "./store/opening.js";
import { openShelf } from "./store/shelf.js";

/**
 * Watchers run in this order: the verdict's questions leave before any drawing starts, and the header and the
 * toolbar take their room before the layout measures what is left.
 */
function setUp() {
  for (const part of document.querySelectorAll("[data-needs]"))
    part.classList.toggle("lacking", !can(part.dataset.needs));
  addIcons();
  setUpDialogs();
  setUpNotices();
  setUpPreferences();
  setUpRules();
  setUpVerdict();
  setUpHeader();
  setUpToolbar();
  setUpLayout();
  setUpView();
  setUpPointer();
  setUpKeyboard({ h: hint, t: nextTool, u: undo, r: redo, "?": showRules });
  setUpWalk();
  setUpGame();
  setUpHints();
  setUpCourse();
  setUpLesson();
  setUpNewGame();
  setUpExplore();
  setUpSetup();
  setUpLibrary();
  setUpOpen();
  setUpReading();
  setUpPhoto();
  setUpShare();
  setUpRecord();
}

const nextSignal = latestOnly();

async function openFirstSheet() {
  await attempt(openShelf, (cause) => notify(cause, "unreadable"));
  const { opening, title, isDaily } = await request("POST", "/api/start");
  if (title) namePage(title);
  if (isDaily) return;
  if (opening) present(opening, "play");
  await followLink();
  if (state.sheet) return;
  const last = lastOpen();
  if (!last) return openLatest("lightup", "play", nextSignal());
  show(last, { isScratch: true });
  warnIfBinned();
}

setUp();
welcome();
await attempt(openFirstSheet, notify);
if (!state.sheet && can("engine")) openBlank("lightup");
keepInTouch();
keepUp();
