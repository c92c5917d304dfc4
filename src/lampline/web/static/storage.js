// The browser's own storage, which may be full or switched off. The server's folder is what counts.

function storage(area) {
  const quietly = (action) => {
    try {
      return action(window[area]);
    } catch {
      return undefined;
    }
  };
  return {
    get: (key) => quietly((store) => JSON.parse(store.getItem(key))),
    set: (key, value) => quietly((store) => store.setItem(key, JSON.stringify(value))),
    remove: (key) => quietly((store) => store.removeItem(key)),
    keys: (prefix) => quietly((store) => Object.keys(store).filter((key) => key.startsWith(prefix))) ?? [],
  };
}

export const inBrowser = storage("localStorage");
export const inTab = storage("sessionStorage");
