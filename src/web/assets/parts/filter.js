// A setting that admits only people with some values in some columns.

import { field, h } from "../dom.js";
import { isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { idOf, listOf, textSetting, ticksSetting } from "./controls.js";
import { labelOf } from "./labels.js";
import { hint, select } from "./widgets.js";

const MOST_TICKS = 60;

/** @type {Map<string, string>} The column whose values are on offer, for each such setting. */
const offered = new Map();

/**
 * @param {import("../state/keys.js").Path} path
 * @param {import("../types.js").FileView[]} files
 */
export function filterSetting(path, files, label = labelOf(path)) {
  const id = idOf(path);
  const [used, next] = [Object.keys(setting(...path) ?? {}), offered.get(id) ?? ""];
  const isNew = next && !used.some((column) => isAlike(column, next));
  /** @param {string} column */
  function values(column) {
    const lists = files.flatMap(({ columns, values }) => values.filter((_, place) => isAlike(columns[place], column)));
    const all = [...new Set(lists.flatMap((list) => list ?? []))];
    const own = { label: `${label}: ${column}` };
    return all.length && all.length <= MOST_TICKS
      ? ticksSetting([...path, column], all, own)
      : textSetting([...path, column], listOf(";"), { ...own, size: 30, placeholder: "One value; another" });
  }
  const columns = [...new Set(files.flatMap((file) => file.columns))];
  const chooser = select(id, [["", "Choose a column…"], ...columns], next, (column) => offered.set(id, column));
  return h(
    "div",
    { "data-key": id },
    field(label, chooser),
    (isNew ? [...used, next] : used).map(values),
    isNew && hint(`Until you choose a value, ${next} limits nobody.`),
  );
}
