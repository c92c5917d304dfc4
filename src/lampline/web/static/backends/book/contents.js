// @ts-check
// What a playable book holds. book/web_pages.py makes the real contents, which take this module's place.
// On the site they are the starter puzzles.

/**
 * @typedef {[number, number]} Place
 * @typedef {[Place, Place, boolean]} Link
 * @typedef {{ sets: [number, number, string | number][], links?: Link[], text: string }} Step
 *
 * @typedef {object} PackedPage
 * @property {string} name That of its save.
 * @property {{ kind: "lightup" | "meander", grid: any[], doubles?: boolean, id?: string | number }} puzzle
 * @property {string} genre
 * @property {string} grade
 * @property {any[]} solution
 * @property {number[]} forms For each step of its explanation, the index of its form.
 * @property {number[]} cells The cells that fill those forms in, one step's after another's.
 *
 * @typedef {PackedPage & { steps: Step[] }} Page
 */

export const contents = {
  title: "",
  subtitle: "",
  author: "",
  front: /** @type {string[]} */ ([]),
  /** The date of the first puzzle, if there is one a day. */
  daily: /** @type {string | null} */ (null),
  /** By kind and technique. */
  ideas: /** @type {Record<string, Record<string, object>>} */ ({}),
  /** Steps in JSON, with `@n` for the name of their nth cell and `$n` for its row and column. */
  forms: /** @type {string[]} */ ([]),
  pages: /** @type {PackedPage[]} */ ([]),
};
