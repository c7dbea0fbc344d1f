// The door desk's lists: people to choose from, the last scans and those that need an eye, and who is present.

import { hasCode, sitting } from "../api.js";
import { h, messageOf, plainButton, whereabouts } from "../dom.js";
import { outbox, recent } from "./outbox.js";
import { ERRANDS, verdict } from "./verdict.js";

/** @import {Anybody, Desk} from "./desk.js" */
/** @import {Scan} from "./queue.js" */
/** @import {DeskRow} from "../types.js" */

const MOST_RECENT = 6;

/**
 * @param {Anybody[]} rows
 * @param {number} most
 * @param {(id: string) => void} onChoose
 */
export function peopleList(rows, most, onChoose) {
  const button = (/** @type {Anybody} */ row) =>
    h(
      "button",
      { type: "button", "data-key": row.id, onclick: () => onChoose(row.id) },
      h(
        "span",
        {},
        h("bdi", {}, row.name),
        " ",
        h("small", {}, row.id, "present" in row && row.present && " · present"),
      ),
      h("b", {}, "sittings" in row ? `in ${row.sittings}` : whereabouts(row)),
    );
  return h(
    "div",
    { class: "found-people" },
    rows.slice(0, most).map(button),
    rows.length > most && h("p", {}, `These are ${most} of ${rows.length}. Type more of a name to find the others.`),
  );
}

/**
 * The id by which a scan's check-in can be undone, if it made one or may yet.
 * @type {(scan: Scan, desk: Desk) => string | undefined}
 */
export function idToUndo(scan, desk) {
  const { route, body, outcome } = scan;
  const checksIn =
    route === "POST checkins" || (route === "POST latecomers" && !body.replaces && !outcome?.answer?.already);
  if (!checksIn || recent.undoOf(scan)) return undefined;
  if (outcome) return verdict(scan, desk).row?.present ? outcome.answer?.id : undefined;
  return route === "POST checkins" && body.id && (desk.find(body.id) || !desk.isLoaded) ? body.id : undefined;
}

/**
 * An undo has no line of its own, so that the buttons stay where they are.
 * @param {Desk} desk
 * @param {(id: string, of: string) => void} undo
 */
export function recentList(desk, undo) {
  const isOwn = (/** @type {Scan} */ { body }) => !body.of && (!body.event || body.event === desk.event.id);
  const line = (/** @type {Scan} */ scan) => {
    const { look, words, row } = verdict(recent.undoOf(scan) ?? scan, desk);
    const id = idToUndo(scan, desk);
    const what = h("small", {}, words, row?.seat && [" · ", h("bdi", {}, whereabouts(row))]);
    return h(
      "li",
      { class: look, "data-key": scan.key },
      h("span", {}, h("b", {}, h("bdi", {}, scan.who)), what),
      id && plainButton("Undo", () => undo(id, scan.key), { "aria-label": `Undo ${scan.who}` }),
    );
  };
  const scans = recent.scans
    .filter((scan) => isOwn(scan) && scan.sitting === sitting.get())
    .slice(-MOST_RECENT)
    .reverse();
  return scans.length > 0 && [h("h2", {}, "Last scans"), h("ul", { class: "scans recent" }, scans.map(line))];
}

/** @param {string} event The desk's own. */
export function scanLists(event) {
  const { onTicket } = recent;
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
      dismissal && plainButton(dismissal, () => outbox.forget(scan)),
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
    waiting.length > 0 && [
      h("h2", {}, "Not sent yet"),
      h("ul", { class: "scans", "data-key": "unsent" }, waiting.map(unsent)),
    ],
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
