// How a joined file is matched with the roster.

import { asList, field, h, input, select } from "./dom.js";

/**
 * @param {import("./api.js").Settings} settings
 * @param {number} index
 * @param {string[]} columns
 * @param {string[]} rosterColumns
 */
export function joinChoices({ keys: { roster }, save }, index, columns, rosterColumns) {
  const join = roster.join[index];
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => save(["roster", "join", index, key], value);
  const id = String(join.id ?? join.match ?? asList(roster.id)[0] ?? "");
  return [
    field(
      "Matched by",
      select(`join-${index + 1}`, columns, id, (column) => set("id", column)),
    ),
    field(
      "With the roster's",
      select(`match-${index + 1}`, [["", "id"], ...rosterColumns], join.match ?? "", (column) =>
        set("match", column || null),
      ),
    ),
    field(
      "Skip people who are not on the roster",
      input({ id: `skip-${index + 1}`, type: "checkbox", checked: join.unmatched === "skip" }, ({ checked }) =>
        set("unmatched", checked ? "skip" : null),
      ),
    ),
    h("button", { onclick: () => save(["roster", "join", index], null) }, "Remove"),
  ];
}
