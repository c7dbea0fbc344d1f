// Seating in number order: by which column, in which groups, and along which path.

import { set, withRefusal } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { hint, row, selectField } from "../parts/widgets.js";
import { orderOf } from "../state/keys.js";
import { seen } from "../state/settings.js";

/** @type {[string, string][]} */
const PATHS = [
  ["columns", "Down each column"],
  ["rows", "Along each row"],
  ["snake-columns", "Down one column and up the next"],
  ["snake-rows", "Along one row and back the next"],
];

/** @type {[string, string][]} */
const STARTS = [
  ["left", "At the front, on the left"],
  ["right", "At the front, on the right"],
];

/**
 * The whole setting is saved each time, since the file may have a bare column in place of its keys.
 * @param {string} key
 * @param {string} label
 * @param {import("../parts/widgets.js").Option[]} options The first is what holds without the key.
 */
function part(key, label, options) {
  const id = key === "by" ? "rules.order" : `rules.order.${key}`;
  /** @param {string} value */
  function onChange(value) {
    const order = { ...orderOf(seen().keys), [key]: value || undefined };
    return set(["rules", "order"], order.by ? order : null, LABELS["rules.order"], id);
  }
  return withRefusal(id, selectField(label, id, options, orderOf(seen().keys)[key] ?? options[0][0], onChange));
}

/** @param {string[]} columns */
export const numberOrder = (columns) => [
  hint("Rooms fill as they are listed. Groups that are kept apart take columns in turn, and others follow each other."),
  row(
    part("by", "In the order of", [["", "(no order)"], ...columns]),
    orderOf(seen().keys).by && [
      part("group", "Within each", [["", "(no groups)"], ...columns]),
      part("path", "Going", PATHS),
      part("start", "Starting", STARTS),
    ],
  ),
];
