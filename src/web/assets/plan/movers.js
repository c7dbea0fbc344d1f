// Whom the pages have moved, by hand or by a repair, and who is still to be told.

import { count, h, whereabouts } from "../dom.js";
import { button, cells, table } from "../parts/widgets.js";
import { perform } from "../state/saving.js";

/** @import {PersonView, SeatingView, Whereabouts} from "../types.js" */

const MOST_LISTED = 2000;

/**
 * The new seats are the plan's as it is now, whoever has changed it since.
 * @param {SeatingView} seating
 * @returns {[PersonView, Whereabouts][]} Each with the seat that they had first.
 */
export function moversOf({ people, first_seats }) {
  const firstSeats = new Map(Object.entries(first_seats));
  return people.flatMap((person) => {
    const from = firstSeats.get(person.id);
    return from && whereabouts(from) !== whereabouts(person) ? [[person, from]] : [];
  });
}

/** @param {unknown[]} movers */
export const toTell = (movers) => `${count(movers.length, "person")} to tell of a new seat`;

/**
 * @param {ReturnType<typeof moversOf>} movers
 * @param {typeof import("../api.js").api} call
 */
export function moversView(movers, call) {
  if (!movers.length) return null;
  const seats = Object.fromEntries(movers.map(([{ id, room, seat }]) => [id, { room, seat }]));
  const clear = () => perform({ id: "movers", label: "The list of movers" }, () => call("POST movers/told", { seats }));
  const line = (/** @type {(typeof movers)[0]} */ [person, from]) =>
    cells([person.name, person.id, whereabouts(from), whereabouts(person)]);
  return h(
    "article",
    { class: "card", id: "movers" },
    h("div", { class: "row" }, h("h2", {}, toTell(movers)), button("Clear this list", clear)),
    table("Movers", ["Name", "Id", "Had", "Has now"], movers.slice(0, MOST_LISTED).map(line)),
    movers.length > MOST_LISTED && `The first ${MOST_LISTED} are listed.`,
  );
}
