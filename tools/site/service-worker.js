// @ts-check
// Keeps the site for use offline. The build puts `RELEASE` and `FILES` in.
//
// Each release has a folder named after its content, so files of two releases cannot be taken for each other.
// The page itself comes from the network when it can, so a reload brings a new release. A new service worker
// takes over, and clears out the old files, only once no tab is left that might need them.

const RELEASE = "";
const FILES = [""];

const PAGE_PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** A cache is named after its release's folder, as in backends/site/worker.js. One origin may hold several sites. */
const PREFIX = `${scope}release-`;
const CACHE = `${scope}${RELEASE}/`;

async function install() {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (file) => (await cache.match(file, { ignoreVary: true })) ?? cache.add(file)),
  );
  await cache.put(scope, page);
}

async function clearOldReleases() {
  // They are listed by age, and a younger one may be installing.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) await caches.delete(name);
}

async function page() {
  const fresh = fetch(scope, { cache: "no-cache" });
  const kept = await caches.match(scope, { cacheName: CACHE });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response?.ok && !response.redirected ? response : kept;
}

/** @param {Request} request */
const file = async (request) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) =>
  event.waitUntil(clearOldReleases().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === scope || address === `${scope}index.html`) event.respondWith(page());
  else if (address.startsWith(PREFIX)) event.respondWith(file(event.request));
});
