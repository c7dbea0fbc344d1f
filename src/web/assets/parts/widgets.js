// Controls and boxes that know nothing of the settings.

import { count, field, h } from "../dom.js";
import { isAlike, isSame } from "../state/keys.js";
import { redraw } from "../state/screen.js";

/** @import {Attributes, Content} from "../dom.js" */
/** @typedef {string | [string, string]} Option A value, or a value with its words. */

/** @type {Set<string>} The buttons and forms whose work is under way. */
const working = new Set();

/**
 * @param {string} key
 * @param {() => unknown} act
 */
async function once(key, act) {
  if (working.has(key)) return;
  working.add(key);
  try {
    const work = act();
    redraw();
    await work;
  } finally {
    working.delete(key);
    redraw();
  }
}

/**
 * It acts once for a double click, and not again until its work is done.
 * @param {string} words
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(words, act, attributes = {}) {
  const key = String(attributes["aria-label"] ?? words);
  const onclick = (/** @type {MouseEvent} */ click) => click.detail < 2 && once(key, act);
  const state = { "aria-disabled": working.has(key) && "true", "data-key": key };
  return h("button", { type: "button", onclick, ...state, ...attributes }, words);
}

/**
 * Its fields keep what is typed until the work has succeeded.
 * @param {string} id
 * @param {(values: Record<string, string>) => unknown} act Gives true if the fields are to be cleared.
 * @param {...Content} content
 */
export function form(id, act, ...content) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const read = () =>
      Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value).trim()]));
    const values = read();
    // The next entry may be under way by then.
    return once(
      `${id} ${JSON.stringify(values)}`,
      async () => (await act(values)) === true && isSame(read(), values) && element.reset(),
    );
  };
  /** @param {MouseEvent} click */
  const onclick = (click) => click.detail > 1 && click.target instanceof HTMLButtonElement && click.preventDefault();
  return h("form", { id, class: "row", onsubmit, onclick }, content);
}

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {Option[]} options */
const withWords = (options) => options.map((option) => (typeof option === "string" ? [option, option] : option));

/** @param {Option[]} options */
const optionList = (options) => withWords(options).map(([value, words]) => h("option", { value }, words));

/**
 * A closed list would choose, and so save, each option that a key passes.
 * @param {KeyboardEvent} event
 */
function openOnKey(event) {
  const [list, { key, ctrlKey, metaKey, altKey }] = [/** @type {HTMLSelectElement} */ (event.target), event];
  if (!/^(Arrow|Page|Home$|End$|\S$)/.test(key) || ctrlKey || metaKey || altKey || !("showPicker" in list)) return;
  event.preventDefault();
  list.showPicker();
}

/**
 * A value that is not among the options is shown all the same.
 * @param {string} id
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function select(id, options, chosen, onChange) {
  const values = withWords(options).map(([value]) => value);
  const known = values.find((value) => value === chosen) ?? values.find((value) => isAlike(value, chosen));
  const onchange = (/** @type {Event} */ event) => (onChange(inputOf(event).value), redraw());
  return h(
    "select",
    { id, ".value": known ?? chosen, onchange, onkeydown: openOnKey },
    optionList(known === undefined ? [...options, chosen] : options),
  );
}

/** @type {(label: string, ...rest: Parameters<typeof select>) => HTMLElement} */
export const selectField = (label, ...rest) => field(label, select(...rest));

/**
 * A list whose choice is read when its form is sent.
 * @type {(label: string, name: string, options: Option[]) => HTMLElement}
 */
export const formSelect = (label, name, options) => field(label, h("select", { name }, optionList(options)));

/**
 * @param {string} label
 * @param {string} id
 * @param {boolean} isTicked
 * @param {(isTicked: boolean) => unknown} onChange
 */
export function tick(label, id, isTicked, onChange) {
  const onchange = (/** @type {Event} */ event) => (onChange(inputOf(event).checked), redraw());
  const box = h("input", { type: "checkbox", id, "aria-label": label, ".checked": isTicked, onchange });
  return h("label", { class: "tick", "data-key": id }, box, label);
}

/**
 * @param {string} id
 * @param {string} legend
 * @param {[string, ...Content[]][]} options Each value with what shows it.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 * @param {Content} [more]
 */
export function radios(id, legend, options, chosen, onChange, more) {
  const radio = (/** @type {string} */ value) => {
    const onchange = () => (onChange(value), redraw());
    return h("input", { type: "radio", name: id, id: `${id}-${value}`, ".checked": isAlike(value, chosen), onchange });
  };
  const choices = options.map(([value, ...shown]) => h("label", { class: "choice" }, radio(value), shown));
  return h("fieldset", { id, class: "row" }, h("legend", {}, legend), choices, more);
}

/** @type {(...content: Content[]) => HTMLElement} */
export const row = (...content) => h("div", { class: "row" }, content);

/** @type {(...content: Content[]) => HTMLElement} */
export const hint = (...content) => h("p", { class: "hint" }, content);

/** @type {(href: string, words: string) => HTMLElement} */
export const link = (href, words) => h("a", { href }, words);

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const card = (title, ...content) =>
  h("article", { class: "card", "data-key": title }, h("h2", {}, title), content);

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * It is open if it is in use, and then stays so until the user folds it.
 * @param {string} id
 * @param {Content} title
 * @param {unknown} isInUse
 * @param {...Content} content
 */
export function fold(id, title, isInUse, ...content) {
  if (isInUse) unfolded.add(id);
  return h("details", { id, class: "fold", open: unfolded.has(id) }, h("summary", {}, title), content);
}

/**
 * @param {Content[]} items
 * @param {number} most
 * @param {number} total If only the first are given.
 */
export const bullets = (items, most = 1000, total = items.length) =>
  h(
    "ul",
    {},
    items.slice(0, most).map((item) => h("li", {}, item)),
    total > most && h("li", {}, `and ${count(total - most, "other")}`),
  );

/**
 * @param {string} label
 * @param {Content[]} headings
 * @param {Content[]} rows Each a `tr`.
 */
export function table(label, headings, rows) {
  const box = { class: "scroll table", tabindex: 0, role: "group", "aria-label": label };
  return h("div", box, h("table", {}, h("thead", {}, rowOf("th", headings)), h("tbody", {}, rows)));
}

/** @type {(tag: "th" | "td", contents: Content[]) => HTMLElement} */
const rowOf = (tag, contents) => h("tr", {}, ...contents.map((content) => h(tag, {}, content)));

/** @param {Content[]} contents */
export const cells = (contents) => rowOf("td", contents);
