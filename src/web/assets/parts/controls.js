// A control for each kind of setting. It is known by its path, saves by itself, and shows its own refusal.

import { hasCode } from "../api.js";
import { field, h, labelled } from "../dom.js";
import { asList, isAlike } from "../state/keys.js";
import { attempt, detach, dismiss, notice, typed } from "../state/notice.js";
import { save } from "../state/saving.js";
import { redraw } from "../state/screen.js";
import { seen, setting } from "../state/settings.js";
import { isAsking } from "./dialog.js";
import { KINDS } from "./kinds.js";
import { labelOf } from "./labels.js";
import { button, inputOf, radios, select, selectField, tick } from "./widgets.js";
import { sayBriefly } from "./words.js";

/** @import {Content} from "../dom.js" */
/** @import {Path} from "../state/keys.js" */
/** @import {Option} from "./widgets.js" */

/** @param {Path} path */
export const idOf = (path) => path.join(".");

/**
 * @param {Path} path
 * @param {unknown} value
 */
export const set = (path, value, label = labelOf(path), id = idOf(path)) => save({ id, label }, [{ path, value }]);

/**
 * A control, and under it why its last change was refused.
 * @param {string} id
 * @param {...Content} control
 */
export function withRefusal(id, ...control) {
  const refusal = notice.refusals.get(id);
  const why = refusal && h("p", { class: "refusal" }, sayBriefly(refusal.error));
  return h("div", { class: "control", "data-key": id }, control, why);
}

/**
 * @typedef {object} Format
 * @property {(value: any) => string} show
 * @property {(text: string) => unknown} read Of text that is not empty. It throws if that cannot be read.
 */

/** @type {Format} */
export const TEXT = { show: String, read: (text) => text };

/** @type {Format} For a setting that may also hold a pattern, which another control shows. */
export const DISTANCE = { show: (value) => (/\d/.test(value) ? String(value) : ""), read: TEXT.read };

/** @type {Format} */
export const NUMBER = {
  show: String,
  read(text) {
    if (!/^\d{1,9}$/.test(text)) throw new Error("Type a whole number, or nothing.");
    return Number(text);
  },
};

/**
 * @param {"," | ";"} mark With ";", commas part nothing.
 * @returns {Format}
 */
export const listOf = (mark = ",") => ({
  show: (value) => asList(value).join(`${mark} `),
  read: (text) =>
    text
      .split(mark === "," ? /[,;]/ : mark)
      .map((part) => part.trim())
      .filter(Boolean),
});

/**
 * It saves on Enter, and when it is left. Escape takes the typing back.
 * @param {Path} path
 * @param {Format} format
 * @param {{label?: string, name?: string, id?: string, size?: number, placeholder?: string, empty?: unknown}} options
 *   `name` is what the bar calls it, if the label says too little there.
 */
export function textSetting(
  path,
  format,
  { label = labelOf(path), name, id = idOf(path), empty = null, ...looks } = {},
) {
  const control = { id, label: name ?? label };
  const saved = () => (setting(...path) === undefined ? "" : format.show(setting(...path)));
  async function commit() {
    const entry = typed.get(id);
    if (!entry?.isDirty || isAsking()) return;
    entry.isDirty = false;
    const text = entry.text.trim();
    if (text === saved()) return dismiss(id);
    try {
      await save(control, [{ path, value: text ? format.read(text) : empty }], { then: entry.seen });
    } catch (error) {
      attempt(control)(error);
    }
    if (typed.get(id) !== entry) return;
    if (!notice.refusals.has(id)) dismiss(id);
    else if (hasCode(notice.refusals.get(id)?.error, "stale")) detach(id);
  }
  /** @param {Event} event */
  function oninput(event) {
    const earlier = typed.get(id);
    typed.set(id, { text: inputOf(event).value, isDirty: true, seen: earlier?.isDirty ? earlier.seen : seen() });
    if (!earlier?.isDirty) redraw();
  }
  /** @param {KeyboardEvent} event */
  function onkeydown({ key, isComposing }) {
    const entry = typed.get(id);
    if (isComposing || !entry) return;
    if (key === "Escape") dismiss(id);
    // Enter tries a refused text again, since the cause may have been mended.
    if (key === "Enter" && notice.refusals.has(id) && !entry.isDirty)
      Object.assign(entry, { isDirty: true, seen: seen() });
    if (key === "Enter") commit();
  }
  const state = { ".value": typed.get(id)?.text ?? saved(), "aria-invalid": notice.refusals.has(id) && "true" };
  const listeners = { oninput, onkeydown, onblur: commit };
  return withRefusal(
    id,
    field(label, h("input", { id, size: 14, autocomplete: "off", ...looks, ...state, ...listeners })),
  );
}

/**
 * @param {Path} path
 * @param {true | string} on The value that a tick stands for.
 */
export function tickSetting(path, label = labelOf(path), on = true) {
  const onChange = (/** @type {boolean} */ isTicked) => set(path, isTicked ? on : null, label);
  return withRefusal(idOf(path), tick(label, idOf(path), setting(...path) === on, onChange));
}

/**
 * The empty value removes the key.
 * @param {Path} path
 * @param {Option[]} options
 */
export function selectSetting(path, options, { label = labelOf(path), usual = "" } = {}) {
  const onChange = (/** @type {string} */ value) => set(path, value || null, label);
  return withRefusal(idOf(path), selectField(label, idOf(path), options, String(setting(...path) ?? usual), onChange));
}

export const kindSetting = () =>
  selectSetting(
    ["kind"],
    Object.entries(KINDS).map(([kind, { name }]) => [kind, name]),
    { usual: "exam" },
  );

/**
 * The same for a key that is true, false or not there.
 * @param {Path} path
 * @param {Option[]} options
 */
export function flagSetting(path, options, label = labelOf(path)) {
  const onChange = (/** @type {string} */ value) => set(path, value ? value === "true" : null, label);
  return withRefusal(idOf(path), selectField(label, idOf(path), options, String(setting(...path) ?? ""), onChange));
}

/**
 * @param {Path} path
 * @param {string} legend
 * @param {[string, ...Content[]][]} options The first is what holds without the key. An empty value removes the key.
 */
export const radioSetting = (path, legend, options) =>
  withRefusal(
    idOf(path),
    radios(idOf(path), legend, options, String(setting(...path) ?? options[0][0]), (value) => set(path, value || null)),
  );

/**
 * @param {Path} path
 * @param {string} item
 * @param {boolean} isIn
 * @param {{label: string, usual?: string[], empty?: unknown}} options
 */
export function setMember(path, item, isIn, { label, usual = [], empty = null }) {
  const others = asList(setting(...path) ?? usual).filter((known) => !isAlike(known, item));
  const all = isIn ? [...others, item] : others;
  return set(path, all.length ? all : empty, label);
}

/**
 * An item of a list, which a click takes out.
 * @param {Path} path
 * @param {string} item
 * @param {{label: string, says: string, words?: string}} looks `says` is for a screen reader.
 */
export const memberChip = (path, item, { label, says, words = item }) =>
  button(`${words} ✕`, () => void setMember(path, item, false, { label }), { class: "chip", "aria-label": says });

/**
 * A list in the order of choosing.
 * @param {Path} path
 * @param {string[]} options
 */
export function listSetting(path, options, label = labelOf(path)) {
  const [id, chosen] = [idOf(path), asList(setting(...path))];
  const chip = (/** @type {string} */ item) => memberChip(path, item, { label, says: `${label}: remove ${item}` });
  const rest = options.filter((option) => !chosen.some((known) => isAlike(known, option)));
  const adder = select(id, [["", chosen.length ? "Add…" : "(none)"], ...rest], "", (item) =>
    setMember(path, item, true, { label }),
  );
  const chips = h("div", { class: "chips" }, chosen.map(chip), labelled(label, adder));
  return withRefusal(id, h("div", { class: "field" }, h("span", {}, label), chips));
}

/**
 * @param {Path} path
 * @param {string[]} options
 * @param {{label?: string, usual?: string[], empty?: unknown, lastTick?: string}} terms
 *   `usual` holds without the key, and `empty` stands for no tick. `lastTick` says why one must stay.
 */
export function ticksSetting(path, options, { label = labelOf(path), usual = [], empty, lastTick } = {}) {
  const [id, chosen] = [idOf(path), asList(setting(...path) ?? usual)];
  const all = [...options, ...chosen.filter((name) => !options.some((option) => isAlike(option, name)))];
  /** @param {string} item */
  const box = (item) => {
    const isTicked = chosen.some((name) => isAlike(name, item));
    const onChange = (/** @type {boolean} */ isIn) =>
      lastTick && !isIn && asList(setting(...path) ?? usual).length === 1
        ? attempt({ id, label })(new Error(lastTick))
        : setMember(path, item, isIn, { label, usual, empty });
    return tick(item || "(empty)", `${id}-${item}`, isTicked, onChange);
  };
  return withRefusal(id, h("fieldset", { id, class: "row" }, h("legend", {}, label), all.map(box)));
}
