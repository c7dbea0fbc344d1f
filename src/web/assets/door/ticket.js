// What the desk says of the latest scan. It is worked out anew from what is known, so that it cannot go stale.

import { h } from "../dom.js";

/** @import {Desk} from "./desk.js" */
/** @import {Scan} from "./queue.js" */
/** @import {DeskRow} from "../types.js" */

/**
 * @typedef {object} Verdict
 * @property {"welcome" | "doubt" | "waiting" | "refused"} look
 * @property {string} words
 * @property {DeskRow} [row]
 */

export const ERRANDS = {
  "POST checkins": "Check-in",
  "POST checkins/undo": "Undo",
  "POST latecomers": "Latecomer",
  "POST latecomers/remove": "Removal",
};

/**
 * @param {Scan} scan
 * @param {Pick<Desk, "find" | "askedAt">} desk
 * @param {number} answeredAt
 * @returns {Verdict}
 */
export function verdict({ route, body, outcome, tries }, desk, answeredAt) {
  const { answer, problem } = outcome ?? {};
  if (!outcome) {
    const row = body.id ? desk.find(body.id) : undefined;
    const doubt =
      route === "POST checkins" && (row ? row.present && ", and already checked in" : ", and not on the list");
    return { look: "waiting", words: `${ERRANDS[route]} not sent yet${doubt || ""}`, row };
  }
  if (!answer) return { look: "refused", words: `✕ ${problem}` };
  const hasNews = desk.askedAt > answeredAt;
  // The answer to a repeat is the first one again, and much may have happened since.
  if (!hasNews && tries > 1) return { look: "waiting", words: "Sent. Waiting for news", row: answer };
  const row = hasNews ? desk.find(answer.id) : answer;
  const doubt = (/** @type {string} */ words) => /** @type {Verdict} */ ({ look: "doubt", words, row });
  if (route === "POST latecomers/remove") return doubt(row?.seat ? "Added again since" : "Removed");
  if (route === "POST checkins/undo") return doubt(row?.present ? "⚠ Back in since the undo" : "Check-in undone");
  if (body.replaces && !answer.present) return doubt("Corrected, and not checked in");
  if (row?.came_as) return doubt(`⚠ This id was checked in as ${row.came_as}`);
  if (!row?.present) return doubt("⚠ Undone at another desk");
  if (!row.seat) return doubt("⚠ Present, with no seat");
  if (row.seat !== answer.seat || row.room !== answer.room) return doubt("⚠ Moved to another seat");
  const isNews = !answer.already || !body.name || body.replaces || Object.keys(body.columns ?? {}).length > 0;
  if (route === "POST latecomers" && isNews) {
    return { look: "welcome", words: body.replaces ? "✓ Corrected" : "✓ Seated and checked in", row };
  }
  return answer.already ? doubt("⚠ Already checked in") : { look: "welcome", words: "✓ Checked in", row };
}

/**
 * @param {Verdict} verdict
 * @param {string} who
 * @param {(HTMLElement | false | undefined)[]} buttons
 */
export function ticket({ look, words, row }, who, buttons) {
  return h(
    "div",
    { class: `ticket ${look}` },
    h("p", { class: "words" }, words),
    h("p", { class: "who" }, row ? [h("bdi", {}, row.name), " ", h("small", {}, row.id)] : h("bdi", {}, who)),
    row && h("p", { class: "room-name" }, h("bdi", {}, row.seat ? row.room : "No seat yet")),
    row?.seat && h("p", { class: "seat-name" }, row.seat),
    row?.paper && h("p", { class: "room-name" }, "Paper ", h("bdi", {}, row.paper)),
    row?.notes && h("p", {}, "Note: ", h("bdi", {}, row.notes)),
    buttons,
  );
}
