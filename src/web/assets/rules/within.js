// The choice of who counts as a neighbour: a pattern, or a distance.

import { h } from "../dom.js";
import { DISTANCE, idOf, set, textSetting, withRefusal } from "../parts/controls.js";
import { PATTERNS } from "../parts/labels.js";
import { radios } from "../parts/widgets.js";
import { setting } from "../state/settings.js";

/** @type {Record<string, (down: number, across: number) => boolean>} */
const SHAPES = {
  none: () => false,
  beside: (down, across) => down === 0 && across === 1,
  cross: (down, across) => down + across === 1,
  around: (down, across) => down <= 1 && across <= 1,
  wide: () => true,
  table: (down, across) => down >= 0 && down <= 1 && across <= 2,
};

/** @param {string} pattern */
function picture(pattern) {
  const seat = (/** @type {number} */ index) => {
    const [line, across] = [Math.floor(index / 5) - 2, Math.abs((index % 5) - 2)];
    const down = pattern === "table" ? line : Math.abs(line);
    const isMe = down === 0 && across === 0;
    const isKept = !isMe && SHAPES[pattern](down, across);
    return h("i", { class: isMe ? "me" : isKept && "kept" }, isKept && "×");
  };
  return h(
    "span",
    { class: "pattern", "aria-hidden": "true" },
    Array.from({ length: 25 }, (_, index) => seat(index)),
  );
}

/**
 * @param {import("../state/keys.js").Path} path
 * @param {string} label
 * @param {string} legend
 * @param {string} usual The pattern that takes the place of a distance that is cleared. Only "none" offers none.
 */
export function withinSetting(path, label, legend, usual) {
  const [id, patterns] = [idOf(path), Object.keys(PATTERNS).filter((each) => each !== "none" || usual === "none")];
  const valueOf = (/** @type {string} */ pattern) => (pattern === "none" ? null : pattern);
  const distance = textSetting(path, DISTANCE, {
    id: `${id}-distance`,
    label: "Or closer than",
    name: label,
    size: 12,
    placeholder: "such as 1.5 m",
    empty: valueOf(usual),
  });
  /** @type {[string, HTMLElement, string][]} */
  const options = patterns.map((each) => [each, picture(each), PATTERNS[each]]);
  return withRefusal(
    id,
    radios(id, legend, options, setting(...path) ?? usual, (each) => set(path, valueOf(each), label), distance),
  );
}
