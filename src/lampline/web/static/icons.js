// Line icons on a square of 24.

import { svg } from "./dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const ICONS = {
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  check: "M4 13l5 5L20 7",
  cross: "M7 7l10 10M17 7L7 17",
  dot: ring(12, 12, 1) + ring(12, 12, 2.2),
  erase: "M9 20l-5-5L15 4l6 6-10 10zM9 20h11M9 10l6 6",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  help: ring(12, 12, 9) + "M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1.2-1.5 2.2M12 16.8v.2",
  larger: ring(11, 11, 7) + "M16 16l5 5M8 11h6M11 8v6",
  line: "M3 18h4a5 5 0 0 0 5-5v-2a5 5 0 0 1 5-5h4",
  menu: "M4 6h16M4 12h16M4 18h16",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  next: "M9 5l7 7-7 7",
  open: "M3 19V5h6l2 3h10v11z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  plus: "M12 5v14M5 12h14",
  previous: "M15 5l-7 7 7 7",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  smaller: ring(11, 11, 7) + "M16 16l5 5M8 11h6",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  turn: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export function addIcons() {
  for (const node of document.querySelectorAll("[data-icon]")) node.prepend(icon(node.dataset.icon));
}
