// The door desk's lists: people to choose from, scans that need an eye, and who is present.

import { hasCode } from "../api.js";
import { h, messageOf, whereabouts } from "../dom.js";
import { outbox } from "./outbox.js";
import { ERRANDS } from "./ticket.js";

/** @import {Scan} from "./queue.js" */
/** @import {DeskRow} from "../types.js" */

/**
 * @param {DeskRow[]} rows
 * @param {number} most
 * @param {(id: string) => void} onChoose
 */
export function peopleList(rows, most, onChoose) {
  const button = (/** @type {DeskRow} */ row) =>
    h(
      "button",
      { type: "button", onclick: () => onChoose(row.id) },
      h("span", {}, h("bdi", {}, row.name), " ", h("small", {}, row.id, row.present && " · present")),
      h("b", {}, whereabouts(row)),
    );
  return h(
    "div",
    { class: "found-people" },
    rows.slice(0, most).map(button),
    rows.length > most && h("p", {}, `These are ${most} of ${rows.length}. Type more of a name to find the others.`),
  );
}

/**
 * @param {string} event The desk's own.
 * @param {Scan | undefined} onTicket
 */
export function scanLists(event, onTicket) {
  /**
   * @param {Scan} scan
   * @param {string | undefined} words
   * @param {string | false} dismissal
   */
  const line = (scan, words, dismissal) =>
    h(
      "li",
      { "data-key": scan.key },
      h(
        "span",
        {},
        h("b", {}, h("bdi", {}, scan.who)),
        scan.body.event && scan.body.event !== event && ` (${scan.title})`,
        words && `: ${words}`,
      ),
      dismissal && h("button", { onclick: () => outbox.forget(scan) }, dismissal),
    );
  const problems = outbox.problems.filter((scan) => scan !== onTicket || scan.outcome?.answer);
  const problem = (/** @type {Scan} */ scan) =>
    line(scan, (scan.outcome?.code ? `${ERRANDS[scan.route]} refused. ` : "") + scan.outcome?.problem, "Seen");
  const whyHeld = (/** @type {Scan} */ { holdUp }) =>
    hasCode(holdUp, "needs-sitting")
      ? "The event's sittings have changed since: scan this person again."
      : messageOf(holdUp);
  const unsent = (/** @type {Scan} */ scan) =>
    line(
      scan,
      ERRANDS[scan.route] + (hasCode(scan.holdUp) ? `. ${whyHeld(scan)}` : ""),
      (hasCode(scan.holdUp, "other-event") || hasCode(scan.holdUp, "needs-sitting")) && "Throw away",
    );
  // One scan that is on its way is on the ticket, and a list for it would only flicker.
  const waiting = outbox.unsent.some((scan) => scan !== onTicket || scan.holdUp) ? outbox.unsent : [];
  return [
    problems.length > 0 && [h("h2", {}, "To look at"), h("ul", { class: "scans" }, problems.map(problem))],
    waiting.length > 0 && [h("h2", {}, "Not sent yet"), h("ul", { class: "scans" }, waiting.map(unsent))],
  ].flat();
}

/** @param {DeskRow[]} people */
export function headCounts(people) {
  /** @type {Map<string, DeskRow[]>} */
  const rooms = new Map();
  for (const row of people) {
    if (row.room) (rooms.get(row.room) ?? rooms.set(row.room, []).get(row.room))?.push(row);
  }
  const line = (/** @type {[string, DeskRow[]]} */ [name, rows]) => {
    const here = rows.filter((row) => row.present).length;
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, h("progress", { value: here, max: rows.length, "aria-hidden": "true" })),
      h("td", {}, `${here} of ${rows.length}`),
    );
  };
  return [h("h2", {}, "Present"), h("table", { class: "counts" }, line(["Everyone", people]), [...rooms].map(line))];
}
