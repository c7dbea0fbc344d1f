// A column that is typed in here, such as who sits at the head table. It is kept as a file that is joined to the roster.

import { callout, field, h } from "../dom.js";
import { called } from "../names.js";
import { set } from "../parts/controls.js";
import { kindOf } from "../parts/kinds.js";
import { LABELS } from "../parts/labels.js";
import { addJoined } from "../parts/several.js";
import { button, fold, hint, inputOf, row } from "../parts/widgets.js";
import { isAlike } from "../state/keys.js";
import { redraw } from "../state/screen.js";
import { setting } from "../state/settings.js";
import { Stored } from "../state/stored.js";
import { columnsOf } from "./columns.js";
import { csvFile } from "./typed.js";

/** @import {RosterView} from "../types.js" */

/** No more of a file's rows come to the pages. */
const MOST_PEOPLE = 300;
const [WHO, TABLE] = ["Person id", "Table"];
/** @type {Partial<Record<import("../types.js").EventKind, string>>} */
const USUAL = { classroom: "Gender", dinner: TABLE };

/** @type {Stored<{column?: string, values?: Record<string, Record<string, string>>}>} By column and id, until they are used. */
const draft = new Stored("column", {});

/**
 * @param {string} column
 * @param {[id: string, value: string][]} values
 */
async function use(column, values) {
  const file = csvFile(`${column.replace(/[^\p{L}\p{N} ]/gu, "") || "Column"}.csv`, [[WHO, column], ...values]);
  if (!(await addJoined(file))) return;
  draft.set({ column });
  if (isAlike(column, TABLE) && !setting("roster", "seat"))
    await set(["roster", "seat"], column, LABELS["roster.seat"]);
}

/** With no ids, they are numbered in the list's order, which a joined file cannot go by. @param {RosterView} roster */
function namesakesIn({ people }) {
  const bare = people.map(({ id }) => id.replace(/ \(\d+\)$/, ""));
  return setting("roster", "id")
    ? []
    : people.filter((_, place) => bare.indexOf(bare[place]) !== bare.lastIndexOf(bare[place]));
}

/** @param {RosterView} roster */
export function typedColumn(roster) {
  if (!roster.people.length || roster.people.length > MOST_PEOPLE) return null;
  const { column: typed = USUAL[kindOf()] ?? "", values = {} } = draft.get();
  const column = typed.trim();
  const file = roster.files.find(
    ({ columns }) => columns.length === 2 && columns[0] === WHO && isAlike(columns[1], column),
  );
  const saved = file?.rows.map(({ cells: [id, value] }) => /** @type {[string, string]} */ ([id, value])) ?? [];
  const known = new Map([...saved, ...Object.entries(values[column] ?? {})]);
  const namesakes = namesakesIn(roster);
  const people = roster.people.filter((person) => !namesakes.includes(person));
  const filled = people.flatMap(({ id }) => {
    const value = known.get(id)?.trim();
    return value ? [/** @type {[string, string]} */ ([id, value])] : [];
  });
  /** @param {import("../types.js").PersonRead} person */
  function cell(person) {
    /** @param {Event} event */
    function oninput(event) {
      const now = draft.get().values ?? {};
      draft.set({ column: typed, values: { ...now, [column]: { ...now[column], [person.id]: inputOf(event).value } } });
      redraw();
    }
    return field(called(person), h("input", { ".value": known.get(person.id) ?? "", size: 10, oninput }));
  }
  const rename = (/** @type {Event} */ event) => (
    draft.set({ ...draft.get(), column: inputOf(event).value }),
    redraw()
  );
  const isTaken = !file && columnsOf(roster).some((own) => isAlike(own, column));
  return fold(
    "typed-column",
    kindOf() === "dinner"
      ? "Type in a column, such as who sits at the head table"
      : "Type in a column, such as boy or girl",
    false,
    row(field("The column", h("input", { id: "column", ".value": typed, size: 14, maxlength: 40, oninput: rename }))),
    isTaken
      ? callout(
          "plain",
          `Your list has a column ${column} already. Change it in your spreadsheet, and replace the list.`,
        )
      : column && [
          hint(
            isAlike(column, TABLE)
              ? "Type a table's name, such as Head, for those who must sit at it."
              : "Leave empty any that you do not need.",
            " Tab goes to the next person.",
          ),
          h("div", { class: "cells" }, people.map(cell)),
          namesakes.length > 0 &&
            callout(
              "problem",
              `These need names that differ, in your list, before they can have a value: ${namesakes.map(called).join(", ")}.`,
            ),
          row(button("Use this column", () => use(column, filled), { class: "main", disabled: !filled.length })),
        ],
  );
}
