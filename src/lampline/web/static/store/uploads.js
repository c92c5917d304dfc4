// @ts-check
// A file on its way to the library.

import { Refusal } from "../api.js";
import { html } from "../dom.js";

/** Encoded for a request, this much stays under the server's cap. */
const MOST_BYTES = 5 << 20;

/** A larger picture is scaled down to this many pixels a side. */
const SENT_PIXELS = 1200;

/** @param {CanvasImageSource & { width: number, height: number }} image @param {number} scale */
export function scaled(image, scale) {
  const canvas = html("canvas", {
    width: Math.ceil(image.width * scale),
    height: Math.ceil(image.height * scale),
  });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** @param {Blob} file @returns {Promise<Blob>} */
async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Refusal("that is more than the 5M the page can open");
  });
  const canvas = scaled(image, Math.min(SENT_PIXELS / Math.max(image.width, image.height), 1));
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** In Base64. @param {Blob} file @returns {Promise<string>} */
export async function encoded(file) {
  const sent = file.size > MOST_BYTES ? await shrunk(file) : file;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(sent.size ? (String(reader.result).split(",").at(-1) ?? "") : "");
    reader.onerror = () => reject(new Refusal("that is not a file that can be read"));
    reader.readAsDataURL(sent);
  });
}
