// @ts-check
// What a playable book holds. book/web_pages.py puts the real contents in this module's place.

/**
 * @typedef {[number, number]} Place
 * @typedef {[Place, Place, boolean]} Link
 * @typedef {{ sets: [number, number, string | number][], links?: Link[], text: string }} Step
 *
 * @typedef {object} Page
 * @property {string} name That of its save.
 * @property {{ kind: "lightup" | "meander", grid: any[], doubles?: boolean, id?: string | number }} puzzle
 * @property {string} genre
 * @property {string} grade
 * @property {any[]} solution
 * @property {Step[]} steps Its explanation.
 */

export const contents = {
  title: "",
  subtitle: "",
  author: "",
  front: /** @type {string[]} */ ([]),
  /** By kind and technique. */
  ideas: /** @type {Record<string, Record<string, object>>} */ ({}),
  pages: /** @type {Page[]} */ ([]),
};
