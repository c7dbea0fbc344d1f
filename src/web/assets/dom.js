// Builds elements. Text only ever goes in as text.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An attribute that is a function is a listener, one that is false is left out, and `style` takes properties.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * As `fill`, but it leaves alone what would look the same, so that a slow click is not lost to a repaint.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function update(element, ...children) {
  const draft = h("div", {}, ...children);
  if (draft.innerHTML !== element.innerHTML) element.replaceChildren(...draft.childNodes);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  const isTick = control instanceof HTMLInputElement && control.type === "checkbox";
  return isTick
    ? h("label", { class: "tick" }, control, label)
    : h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} id
 * @param {(string | [string, string])[]} options Values, or values with their words.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function select(id, options, chosen, onChange) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([value]) => fold(value) === fold(chosen))) pairs.push([chosen, chosen]);
  const items = pairs.map(([value, words]) => h("option", { value, selected: fold(value) === fold(chosen) }, words));
  /** @type {HTMLSelectElement} */
  const element = h("select", { id, onchange: () => onChange(element.value) }, items);
  return element;
}

/**
 * @param {Record<string, unknown>} attributes
 * @param {(input: HTMLInputElement) => unknown} onChange
 */
export function input(attributes, onChange) {
  /** @type {HTMLInputElement} */
  const element = h("input", { ...attributes, onchange: () => onChange(element) });
  return element;
}

/**
 * Says something at the foot of the window; nothing clears it.
 * @param {string} text
 * @param {"problem" | "good" | "plain"} kind
 */
export function notify(text, kind = "good") {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  const message = h("p", { class: kind }, text, " ", h("button", { onclick: () => notify("") }, "Close"));
  fill(notice, text && message);
  if (kind === "good") setTimeout(() => message.remove(), 4000);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Text as it is compared: without accents, letter case or stray spaces.
 * @param {string} text
 */
export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  const plural = noun === "person" ? "people" : `${noun}s`;
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/**
 * A setting that may be one text or a list, as a list.
 * @param {unknown} value
 */
export const asList = (value) => [value ?? []].flat().map(String);

/**
 * What was typed with commas between, as a list; null if that is nothing.
 * @param {string} text
 * @param {string} mark With ";", commas part nothing.
 */
export function parts(text, mark = ",") {
  const found = text
    .split(mark === "," ? /[,;]/ : mark)
    .map((part) => part.trim())
    .filter(Boolean);
  return found.length ? found : null;
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {[string, ...Child[]][]} options Each value with what shows it.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function radios(name, legend, options, chosen, onChange) {
  const radio = (/** @type {string} */ value) =>
    h("input", {
      type: "radio",
      name,
      id: `${name}-${value}`,
      checked: value === fold(chosen),
      onchange: () => onChange(value),
    });
  return h(
    "fieldset",
    { class: "row" },
    h("legend", {}, legend),
    options.map(([value, ...shown]) => h("label", { class: "choice" }, radio(value), shown)),
  );
}
