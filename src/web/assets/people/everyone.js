// Everyone as they were read, and how many have each need.

import { count, field, h } from "../dom.js";
import { nameAndId, searchIn } from "../names.js";
import { button, card, cells, hint, inputOf, row, table } from "../parts/widgets.js";
import { redraw } from "../state/screen.js";
import { typedColumn } from "./column.js";
import { personForm, removePerson } from "./typed.js";

/** @import {PersonRead} from "../types.js" */

const ROWS_SHOWN = 500;
const [NO_NEED, NOTE] = ["(no need)", "(a note)"];

/** @param {PersonRead} person */
const marksOf = ({ needs, notes }) => [...(needs.length ? needs : [NO_NEED]), ...(notes.length ? [NOTE] : [])];

/** @param {PersonRead[]} people */
export function indexOf(people) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const mark of people.flatMap(marksOf)) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return { people, counts: new Map([...counts].sort()), find: searchIn(people, nameAndId) };
}

/**
 * @param {ReturnType<typeof indexOf>} index
 * @param {{text: string, need: string}} search
 * @param {import("../types.js").RosterView} roster
 */
export function everyone({ people, counts, find }, search, roster) {
  if (!people.length) return null;
  const need = counts.has(search.need) ? search.need : "";
  const found = search.text.trim() ? find(search.text).map(({ item }) => item) : people;
  const listed = need ? found.filter((person) => marksOf(person).includes(need)) : found;
  const chip = (/** @type {[string, number]} */ [mark, total]) =>
    button(`${mark}: ${total}`, () => (search.need = mark === need ? "" : mark), {
      class: "chip",
      "aria-pressed": String(mark === need),
    });
  const oninput = (/** @type {Event} */ event) => ((search.text = inputOf(event).value), redraw());
  const hasIds = people.some(({ id, name }) => id !== name);
  const rows = listed.slice(0, ROWS_SHOWN).map((person) => {
    const { id, name, needs, notes } = person;
    const remove = button("Remove", () => removePerson(roster, person), {
      class: "small",
      "aria-label": `Remove ${name || id} (${id})`,
    });
    return cells([...(hasIds ? [id] : []), name, needs.join(", "), notes.join("; "), remove]);
  });
  return card(
    "Everyone, as read",
    row(
      field("Find", h("input", { id: "find", type: "search", placeholder: "Name or id", oninput })),
      [...counts].slice(0, 60).map(chip),
    ),
    table("Everyone", [...(hasIds ? ["Id"] : []), "Name", "Needs", "Notes", "Change"], rows),
    rows.length < people.length &&
      hint(
        `${rows.length} of ${count(people.length, "person")} are listed.`,
        listed.length > rows.length && " Find shows any other.",
      ),
    personForm(roster),
    typedColumn(roster),
  );
}
