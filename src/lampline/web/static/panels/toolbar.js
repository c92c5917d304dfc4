// The tools under the board, and undo and redo.

import { onLayout } from "../board/layout.js";
import { offersPanning } from "../board/pointer.js";
import { clueTools } from "../board/stroke.js";
import { button, byId, html, onClicks, refill } from "../dom.js";
import { icon } from "../icons.js";
import { EMPTY } from "../kinds/grid.js";
import { kindOf } from "../kinds/index.js";
import { announce } from "../notices.js";
import { state, update, watch } from "../state.js";
import { redo, undo } from "../store/actions.js";

const ERASER = { value: EMPTY, label: "Erase", icon: "erase" };

/** Where Ctrl+Z belongs to the text. */
const TYPED_IN = "dialog, textarea, input:not([type=checkbox], [type=range])";

let tools = [];

const available = () =>
  state.sheet.mode === "set" ? [...clueTools(), ERASER] : kindOf(state.board).playTools;

function toolButton({ value, label, icon: name }) {
  const face = name ? icon(name) : kindOf(state.board).toolFace(value);
  const node = button(face, () => update({ tool: value }), {
    class: "tool",
    "aria-label": label,
    title: label,
  });
  if (state.sheet.mode !== "set") node.append(html("span", {}, label));
  return node;
}

function showTools() {
  const now = available();
  if (JSON.stringify(now) !== JSON.stringify(tools)) {
    tools = now;
    refill(byId("tools"), tools.map(toolButton));
  }
  if (!tools.some(({ value }) => value === state.tool)) update({ tool: tools[0].value });
  tools.forEach(({ value }, index) =>
    byId("tools").children[index].setAttribute("aria-pressed", value === state.tool),
  );
}

export function nextTool() {
  const next = tools[(tools.findIndex(({ value }) => value === state.tool) + 1) % tools.length];
  update({ tool: next.value });
  announce(next.label);
}

function showPanning() {
  byId("pan").hidden = !offersPanning();
  byId("pan").setAttribute("aria-pressed", state.panning);
}

function showHistory() {
  const { at, boards } = state.sheet;
  // Not `disabled`, which would throw the keyboard's focus away on the last undo.
  byId("undo").setAttribute("aria-disabled", at === 0);
  byId("redo").setAttribute("aria-disabled", at === boards.length - 1);
}

function historyKeys(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.target.closest(TYPED_IN)) return;
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!action || !state.sheet) return;
  event.preventDefault();
  action();
}

export function setUpToolbar() {
  watch(["sheet", "board", "tool"], showTools);
  watch(["sheet", "board", "revision"], showHistory);
  watch(["panning"], showPanning);
  onLayout(showPanning);
  onClicks({ undo, redo, pan: () => update({ panning: !state.panning }) });
  addEventListener("keydown", historyKeys);
}
