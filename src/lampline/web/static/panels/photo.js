// @ts-check
// A photograph as one closed line: a preview, the options of `draw --photo`, and the plotter's file.

import { ask, attempt } from "../api.js";
import { byId, download, html, onClicks, onSubmit } from "../dom.js";
import { encoded, scaled } from "../store/uploads.js";
import { sentence } from "../words.js";
import { onPicture } from "./open.js";

const MOST_PREVIEW_PIXELS = 700;

/** @type {Blob} */
let photo;
let [seed, plot, work] = [0, "", new AbortController()];

/**
 * On a canvas, since a path this long would be painted anew at each scroll. Spare paper is cropped.
 * @param {{ svg: string, width: number, height: number }} made
 */
function preview({ svg, width, height }) {
  const attribute = (/** @type {string} */ name) => svg.match(` ${name}="([^"]*)"`)?.[1] ?? "";
  const [, , paperWidth, paperHeight] = attribute("viewBox").split(" ").map(Number);
  const shown = byId("photo-preview");
  const fit = Math.min(shown.clientWidth / width, shown.clientHeight / height) * devicePixelRatio;
  const cell = 4 * Math.min(fit, MOST_PREVIEW_PIXELS / Math.max(width, height));
  const scale = cell / Math.min(paperWidth / width, paperHeight / height);
  const canvas = html("canvas", { width: Math.ceil(width * cell), height: Math.ceil(height * cell) });
  const pen = canvas.getContext("2d");
  pen.translate((canvas.width - paperWidth * scale) / 2, (canvas.height - paperHeight * scale) / 2);
  pen.scale(scale, scale);
  pen.lineWidth = Number(attribute("stroke-width"));
  pen.stroke(new Path2D(attribute("d")));
  // Halving averages every pixel. The browser's own shrinking skips some, and shows a false tartan.
  const small = scaled(scaled(canvas, 0.5), 0.5);
  Object.assign(shown, { width: small.width, height: small.height }).getContext("2d").drawImage(small, 0, 0);
}

/** Only a file that matches the options can be had. @param {string} words @param {string} [svg] */
function show(words, svg = "") {
  plot = svg;
  byId("photo-note").textContent = words;
  byId("photo-download").disabled = !svg;
  byId("photo-preview").classList.toggle("stale", !svg);
}

function draw() {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  const { size, paper, pen, every_cell } = byId("photo-form").elements;
  const plotted = { paper: paper.value, pen: pen.value ? pen.valueAsNumber : undefined };
  const options = { size: Number(size.value), every_cell: every_cell.checked, seed, ...plotted };
  show("Drawing the line…");
  attempt(
    async () => {
      const made = await ask("photo", { photo: await encoded(photo), ...options }, signal);
      const summary = `One closed line on ${made.width}×${made.height} cells.`;
      if (signal.aborted) return;
      preview(made);
      show(made.warning ? sentence(made.warning) : summary, made.svg);
    },
    (cause = "") => signal.aborted || show(sentence(cause)),
  );
}

/** @param {Blob} file */
function open(file) {
  [photo, seed] = [file, 0];
  byId("photo-preview").width = 1;
  if (!byId("photo-dialog").open) byId("photo-dialog").showModal();
  draw();
}

export function setUpPhoto() {
  const [form, dialog, chooser] = ["photo-form", "photo-dialog", "photo-file"].map(byId);
  onPicture(open);
  form.addEventListener("change", draw);
  onSubmit(form, () => {});
  // A picture that is dropped on the dialog closes it and opens it again before this is heard.
  dialog.addEventListener("close", () => dialog.open || work.abort());
  chooser.addEventListener("change", () => {
    if (chooser.files.length) open(chooser.files[0]);
    chooser.value = "";
  });
  onClicks({
    "choose-photo": () => chooser.click(),
    "photo-again"() {
      seed += 1;
      draw();
    },
    "photo-download": () => download("line-art.svg", new Blob([plot], { type: "image/svg+xml" })),
  });
}
