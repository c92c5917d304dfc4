// @ts-check
// The browser's own storage, which may be full or switched off. The server's folder is what counts.
//
// Books and the site share it when they have one origin. They share the preferences too, but not their work:
// a save's name tells whose it is. Books that are already published go on writing under these names.

/** As book/web_pages.py makes them, alone or at the end of a key. */
const BOOK_SAVE = /(^|:)book-[0-9a-f]{20}-\d+(~\d+)?$/;

/** The keys that say which board to reopen. */
const PLACE = ["open", "scratch"];

let inBook = false;

export function useBookStorage() {
  inBook = true;
}

/** @param {string} name */
export const isBookSave = (name) => BOOK_SAVE.test(name);

/** @param {string} key */
const ownKey = (key) => (inBook && PLACE.includes(key) ? `book:${key}` : key);

/** @param {string} key */
const isOwn = (key) => !key.startsWith("unsent:") || isBookSave(key) === inBook;

/** @param {"localStorage" | "sessionStorage"} area */
function storage(area) {
  /** @type {(action: (store: Storage) => any) => any} */
  const quietly = (action) => {
    try {
      return action(window[area]);
    } catch {
      return undefined;
    }
  };
  /** @param {string} key */
  const read = (key) => quietly((store) => JSON.parse(store.getItem(key) ?? "null"));
  return {
    /** @param {string} key */
    get(key) {
      // An older book keeps its place under the site's key.
      const isOlderPlace = inBook && key === "open" && isBookSave(String(read(key)));
      return read(ownKey(key)) ?? (isOlderPlace ? read(key) : null);
    },
    /** @type {(key: string, value: unknown) => void} */
    set: (key, value) => quietly((store) => store.setItem(ownKey(key), JSON.stringify(value))),
    /** @type {(key: string) => void} */
    remove: (key) => quietly((store) => store.removeItem(ownKey(key))),
    /** @type {(prefix: string) => string[]} */
    keys: (prefix) =>
      quietly((store) => Object.keys(store).filter((key) => key.startsWith(prefix) && isOwn(key))) ?? [],
  };
}

export const inBrowser = storage("localStorage");
export const inTab = storage("sessionStorage");
