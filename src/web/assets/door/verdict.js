// What the desk says of a scan. It is worked out anew from what is known, so that it cannot go stale.

import { whereabouts } from "../dom.js";

/** @import {Desk} from "./desk.js" */
/** @import {Scan} from "./queue.js" */
/** @import {DeskRow, Ticket} from "../types.js" */

/** @typedef {"welcome" | "repeat" | "undone" | "elsewhere" | "doubt" | "waiting" | "refused"} Look */
/** @typedef {Pick<Desk, "find" | "findElsewhere" | "askedAt" | "isLoaded">} Knowledge */

/**
 * @typedef {object} Verdict
 * @property {Look} look Each has its own colour and sound.
 * @property {string} words
 * @property {DeskRow} [row] Whose seat to show.
 */

export const ERRANDS = {
  "POST checkins": "Check-in",
  "POST checkins/undo": "Undo",
  "POST latecomers": "Request for a seat",
  "POST latecomers/remove": "Removal",
};

/** @type {(look: Look, words: string, row?: DeskRow) => Verdict} */
const said = (look, words, row) => ({ look, words, row });

/** @type {(scan: Scan, desk: Knowledge) => Verdict} */
export function verdict(scan, desk) {
  const { route, body, outcome, tries } = scan;
  const other = route === "POST checkins" && !outcome?.answer && body.id ? desk.findElsewhere(body.id) : undefined;
  if (other) return said("elsewhere", `➜ Wrong sitting. Theirs is ${other.sittings}`);
  if (!outcome) return whileUnsent(scan, desk);
  const { answer, problem, at = 0 } = outcome;
  if (!answer) return said("refused", `✕ ${problem}`);
  const hasNews = desk.askedAt > at;
  // The answer to a repeat is the first one again, and much may have happened since.
  if (!hasNews && tries > 1) return said("waiting", "Sent. Checking…", answer.present ? answer : undefined);
  return answered(scan, answer, hasNews ? desk.find(answer.id) : answer);
}

/** @type {(scan: Scan, desk: Knowledge) => Verdict} */
function whileUnsent({ route, body, isRepeat }, desk) {
  const row = body.id ? desk.find(body.id) : undefined;
  if (route === "POST latecomers" && !body.replaces) return said("waiting", "No seat to show yet. Ask them to wait");
  if (route !== "POST checkins") return said("waiting", `${ERRANDS[route]} not sent yet`);
  if (isRepeat) return said("repeat", "⚠ Already checked in. Not sent yet", row);
  if (!row && desk.isLoaded) return said("doubt", "! Not on the list. Not sent yet");
  return said("waiting", "Check-in not sent yet", row);
}

/** @type {(form: Scan["body"]) => boolean} Whether a latecomer's form names somebody and asks for nothing new. */
const isBareRepeat = ({ name, replaces, columns }) =>
  Boolean(name && !replaces && columns && !Object.keys(columns).length);

/** @type {(scan: Scan, answer: Ticket, row: DeskRow | undefined) => Verdict} */
function answered({ route, body }, answer, row) {
  if (route === "POST latecomers/remove")
    return row?.seat ? said("doubt", "! Added again since", row) : said("undone", "↩ Removed");
  if (route === "POST checkins/undo") {
    if (!row?.present) return said("undone", "↩ Check-in undone");
    return said("doubt", answer.present ? "! Still present, by another scan" : "! Checked in again since", row);
  }
  if (body.replaces && !answer.present) return said("doubt", "! Corrected, and not checked in", row);
  if (row?.came_as) return said("doubt", `! This id was checked in as ${row.came_as}`, row);
  if (!row?.present) return said("undone", "↩ Check-in was undone");
  if (!row.seat) return said("doubt", "! Present, with no seat", row);
  if (row.seat !== answer.seat || row.room !== answer.room) return said("doubt", "! Moved to another seat", row);
  if (route === "POST latecomers" && !(answer.already && isBareRepeat(body)))
    return said("welcome", body.replaces ? "✓ Corrected" : "✓ Seated and checked in", row);
  return answer.already ? said("repeat", "⚠ Already checked in", row) : said("welcome", "✓ Checked in", row);
}

/**
 * What staff must be told of an answer, even after the ticket has gone on to the next person.
 * @param {Scan} scan
 * @param {Ticket} answer
 * @param {boolean} isSeen Whether the ticket shows it while the person is still there.
 */
export function reminder({ route, shown }, answer, isSeen) {
  const seat = whereabouts(answer);
  if (shown && shown !== seat) return `was shown ${shown}, but has ${seat}`;
  if (isSeen || route === "POST latecomers/remove") return undefined;
  if (route === "POST checkins/undo")
    return answer.present ? "is still present, since another scan checked them in too" : undefined;
  if (route === "POST latecomers") return `now has ${seat}. See that they know`;
  if (answer.came_as) return `has an id that was checked in as ${answer.came_as}`;
  if (answer.already) return "was checked in already. The card may have been used twice";
  return shown ? undefined : `has ${seat}. See that they know`;
}
