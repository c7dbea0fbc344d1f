// Which of the roster's columns is what, and which rows count.

import { field, h } from "../dom.js";
import { listSetting, memberChip, selectSetting, setMember, withRefusal } from "../parts/controls.js";
import { filterSetting } from "../parts/filter.js";
import { LABELS } from "../parts/labels.js";
import { fold, form, hint, row } from "../parts/widgets.js";
import { asList } from "../state/keys.js";
import { setting } from "../state/settings.js";

/** @import {RosterView} from "../types.js" */

/**
 * Even while the roster cannot be read as a whole.
 * @param {RosterView} roster
 */
export const columnsOf = ({ columns, files }) =>
  [...new Set([...files.flatMap((file) => file.columns), ...columns])].filter(Boolean);

/**
 * The tags that seats have, and those that hallplan always knows.
 * @param {RosterView} roster
 */
export const tagsOf = ({ tags }) => [...new Set(["left", "accessible", "power", ...tags])];

/** @param {RosterView} roster */
export function columnChoices(roster) {
  const columns = columnsOf(roster);
  const several = (/** @type {string} */ key) => listSetting(["roster", key], columns);
  const one = (/** @type {string} */ key) => selectSetting(["roster", key], [["", "(none)"], ...columns]);
  const id = asList(setting("roster", "id")).length > 1 ? several("id") : one("id");
  const flags = [...new Set([...Object.keys(setting("roster", "flags") ?? {}), ...tagsOf(roster)])];
  return [
    h("h2", {}, "Which column is which"),
    row(id, ["name", "needs", "notes"].map(several)),
    fold(
      "more-columns",
      "Yes-or-no columns, fixed seats and sittings",
      ["flags", "room", "seat", "avoid", "sitting"].some((key) => setting("roster", key)),
      h(
        "div",
        { class: "row", id: "roster.flags" },
        flags.map((tag) => listSetting(["roster", "flags", tag], columns, `Yes means ${tag}`)),
      ),
      row(one("room"), one("seat"), several("avoid"), several("sitting"), one("course")),
      hint(
        "For an exam week, choose the column that names each row's sitting, or a date and a time; and the one that names its exam.",
      ),
    ),
  ];
}

/** @param {RosterView} roster */
export function rowChoices(roster) {
  const [path, label] = [["roster", "ignore"], LABELS["roster.ignore"]];
  const ignored = asList(setting(...path));
  const chip = (/** @type {string} */ who) => memberChip(path, who, { label, says: `Take back: ${who}` });
  return fold(
    "rows",
    "Leave rows or people out",
    ignored.length || setting("roster", "where") || setting("roster", "unless"),
    filterSetting(
      ["roster", "where"],
      roster.files.filter((file) => file.join === null),
    ),
    filterSetting(["roster", "unless"], roster.files),
    withRefusal(
      "roster.ignore",
      form(
        "roster.ignore",
        ({ who }) => setMember(path, who, true, { label }),
        field("An id or a name to leave out", h("input", { name: "who", required: true, pattern: ".*\\S.*" })),
        h("button", {}, label),
      ),
    ),
    row(ignored.map(chip)),
  );
}
