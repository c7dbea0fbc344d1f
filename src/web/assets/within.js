// The choice of who counts as a neighbour: a pattern, or a distance.

import { field, h, input, radios } from "./dom.js";

/** @type {Record<string, [string, (down: number, across: number) => boolean]>} */
const PATTERNS = {
  none: ["No spacing", () => false],
  beside: ["Left and right", (down, across) => down === 0 && across === 1],
  cross: ["Also front and back", (down, across) => down + across === 1],
  around: ["Also diagonals", (down, across) => down <= 1 && across <= 1],
  wide: ["Two seats all round", () => true],
  table: ["The same table", (down, across) => down >= 0 && down <= 1 && across <= 2],
};

export const PATTERN_NAMES = Object.keys(PATTERNS);

/** @param {string} pattern */
function picture(pattern) {
  const seat = (/** @type {number} */ index) => {
    const [line, across] = [Math.floor(index / 5) - 2, Math.abs((index % 5) - 2)];
    const down = pattern === "table" ? line : Math.abs(line);
    const isMe = down === 0 && across === 0;
    const isKept = !isMe && PATTERNS[pattern][1](down, across);
    return h("i", { class: isMe ? "me" : isKept && "kept" }, isKept && "×");
  };
  return h(
    "span",
    { class: "pattern", "aria-hidden": "true" },
    Array.from({ length: 25 }, (_, index) => seat(index)),
  );
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {string[]} patterns
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function within(name, legend, patterns, chosen, onChange) {
  const choices = radios(
    name,
    legend,
    patterns.map((each) => [each, picture(each), h("span", {}, PATTERNS[each][0], h("small", {}, each))]),
    chosen,
    onChange,
  );
  const distance = input(
    { id: `${name}-distance`, size: 7, placeholder: "1.5 m", value: /\d/.test(chosen) ? chosen : "" },
    ({ value }) => onChange(value.trim() || patterns[0]),
  );
  choices.append(field("Or closer than", distance));
  return choices;
}
