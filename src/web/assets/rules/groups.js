// The controls of the rules that go by a column's values.

import { field, h } from "../dom.js";
import { idOf, radioSetting, selectSetting, set, withRefusal } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { button, hint, select } from "../parts/widgets.js";
import { isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { withinSetting } from "./within.js";

/** @typedef {{usual: string, words?: string, control: (path: string[], label: string, legend: string) => HTMLElement}} Reach */

/** @type {(usual: string, words?: string) => Reach} */
export const amongNeighbours = (usual, words) => ({
  usual,
  words,
  control: (path, label, legend) => withinSetting(path, label, legend, usual),
});

/** @type {Reach} */
export const IN_EACH_PLACE = {
  usual: "table",
  control: (path, _, legend) =>
    radioSetting(path, legend, [
      ["table", "At each table"],
      ["room", "In each room"],
    ]),
};

/**
 * A rule for any number of columns, each with its own reach. Choosing a column saves it.
 * @param {string} key
 * @param {string} explanation
 * @param {string[]} columns
 */
export function groupRule(key, explanation, columns, { usual, words, control } = amongNeighbours("cross")) {
  const [id, label, used] = [`rules.${key}`, LABELS[`rules.${key}`], Object.keys(setting("rules", key) ?? {}).sort()];
  /** @param {string} column */
  function existing(column) {
    const path = ["rules", key, column];
    const remove = button("Remove", () => set(path, null, label, id), {
      "aria-label": `Remove the rule for ${column}`,
    });
    return h("div", { class: "row", "data-key": idOf(path) }, control(path, label, `By ${column}`), remove);
  }
  const others = columns.filter((column) => !used.some((known) => isAlike(known, column)));
  const adder = select(id, [["", "Choose a column…"], ...others], "", (column) =>
    set(["rules", key, column], usual, label, id),
  );
  return h(
    "div",
    { "data-key": key },
    hint(explanation),
    withRefusal(id, field(`${words ?? label} by`, adder)),
    used.map(existing),
  );
}

/** @type {(key: string, columns: string[]) => HTMLElement} */
export const byColumn = (key, columns) =>
  selectSetting(["rules", key], [["", "(no such rule)"], ...columns], {
    label: `${LABELS[`rules.${key}`]}, if they have the same`,
  });
