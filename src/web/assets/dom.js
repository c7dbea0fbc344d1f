// Builds elements. Text only ever goes in as text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | unknown[]} Content Lists may hold lists. */
/** @typedef {Record<string, unknown>} Attributes */

/** @type {WeakMap<EventTarget, Attributes>} What each element was last given. */
export const attributesOf = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  const listener = event.currentTarget && attributesOf.get(event.currentTarget)?.[`on${event.type}`];
  if (typeof listener === "function") listener(event);
}

/**
 * An attribute that is a function is a listener, and one that is false is left out. A name such as `.value` is a
 * property. An attribute that is as it was last time is left alone, so what the user has made of it stays.
 * @param {HTMLElement} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  const old = attributesOf.get(element) ?? {};
  attributesOf.set(element, attributes);
  for (const name of Object.keys({ ...old, ...attributes })) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name.slice(2), dispatch);
    else if (name.startsWith(".")) {
      if (Reflect.get(element, name.slice(1)) !== value) Reflect.set(element, name.slice(1), value);
    } else if (value === old[name]) continue;
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Content} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const child of children.flat(9)) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  assign(element, attributes);
  return element;
}

/** @param {string} id Of an element that `index.html` has. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  assign(control, { ...attributesOf.get(control), "aria-label": label });
  return control;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  labelled(label, control);
  const isTick = control instanceof HTMLInputElement && control.type === "checkbox";
  return isTick
    ? h("label", { class: "tick" }, control, label)
    : h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * Every click counts. Its key keeps a press that began on one button from ending on another in its place.
 * @type {(words: string, act: () => unknown, attributes?: Attributes) => HTMLElement}
 */
export const plainButton = (words, act, attributes = {}) =>
  h("button", { ...attributes, type: "button", "data-key": words, onclick: act }, words);

/** @type {(kind: "good" | "plain" | "problem", ...content: Content[]) => HTMLElement} */
export const callout = (kind, ...content) => h("p", { class: kind }, content);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  const plural = { person: "people", duty: "duties" }[noun] ?? `${noun}s`;
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{room: string, seat: string}} row */
export const whereabouts = ({ room, seat }) => (seat ? `${room} ${seat}` : "no seat");
