// @ts-check
// A playable book's one plain script: unpacks the page's modules, and starts it.

(async () => {
  const base64 = document.getElementById("modules")?.textContent ?? "";
  const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  /** @type {Record<string, string>} */
  const modules = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const imports = Object.entries(modules).map(([name, source]) => [
    name,
    `data:text/javascript;charset=utf-8,${encodeURIComponent(`${source}\n//# sourceURL=${name}`)}`,
  ]);
  /** @type {(type: string, text: string) => void} */
  const run = (type, text) =>
    document.head.append(Object.assign(document.createElement("script"), { type, text }));
  run("importmap", JSON.stringify({ imports: Object.fromEntries(imports) }));
  run("module", 'import "backends/book/start.js";');
})().catch(() => {
  document.body.textContent = "This file is damaged, or the browser is too old for it.";
});
