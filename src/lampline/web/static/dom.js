// Builds elements. Text only ever goes in as text nodes, so nothing imported can become markup.

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** @type {(tag: string, attributes?: object, ...children: any[]) => any} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** Replace an element's children. If one of them had the focus, `heir()` names who gets it. */
export function refill(parent, children, heir = () => parent.querySelector("button")) {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren(...children.filter(Boolean));
  if (hadFocus) (heir() ?? byId("cells")).focus({ preventScroll: true });
}

/** Screen readers speak a live region again whenever its text is set, even to the same. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function onClicks(handlers) {
  for (const [id, handler] of Object.entries(handlers)) byId(id).addEventListener("click", () => handler());
}

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler(Object.fromEntries(new FormData(form)));
  });
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
