// This device's queue: how its scans reach the server, and the count that every page shows.

import { api, hasCode, patience, Refused } from "../api.js";
import { count, h, part } from "../dom.js";
import { host } from "../host.js";
import { called } from "../names.js";
import { patch } from "../state/patch.js";
import { isAboutCheckIn, Queue } from "./queue.js";
import { Recent } from "./recent.js";
import { reminder } from "./verdict.js";

/** @import {Outcome, Scan} from "./queue.js" */

const PAUSE_MILLISECONDS = { unanswered: 700, refused: 2000 };
/** After this long, the person may have walked on. */
const PROMPT_MILLISECONDS = 2000;
/** Refusals that say nothing of the scan, and may pass. */
const PASSING = ["needs-token", "forbidden", "other-event", "needs-sitting", "storage", "internal"];
/** A check-in waits for these too. A latecomer does not, since they are standing at the desk for a seat. */
const NOT_READY = ["no-plan", "incomplete", "unreadable"];

/**
 * @param {Scan} scan
 * @returns {Promise<Outcome>}
 */
async function send(scan) {
  const { route, body, key, sitting, tries, turn } = scan;
  try {
    const answer = await api(route, { ...body, key }, { sitting, signal: patience(tries - 1) });
    scan.who = called(answer);
    const isSeen = scan === recent.onTicket && Date.now() - turn < PROMPT_MILLISECONDS;
    const isOutdated = recent.undoOf(scan) || hasLaterUndo(scan);
    return { answer, problem: isOutdated ? undefined : reminder(scan, answer, isSeen), at: Date.now() };
  } catch (error) {
    const waitsFor = isAboutCheckIn(scan) ? [...PASSING, ...NOT_READY] : PASSING;
    if (!(error instanceof Refused) || waitsFor.includes(error.code)) throw error;
    return { code: error.code, problem: error.message, at: Date.now() };
  }
}

/** @type {(scan: Scan) => boolean} Of several undos for one person, the last tells how things stand. */
const hasLaterUndo = (scan) =>
  Boolean(scan.body.of) &&
  outbox.unsent.some((other) => other !== scan && other.body.of && other.body.id === scan.body.id);

/** @type {(scan: Scan) => Promise<void>} */
const pause = ({ holdUp }) =>
  new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS[hasCode(holdUp) ? "refused" : "unanswered"]));

export const outbox = new Queue(host.scanItems(), send, pause);

function paintCount() {
  const { unsent, problems, isKept } = outbox;
  const bar = part("unsent");
  bar.className = unsent.length || problems.length ? "waiting" : "";
  patch(
    bar,
    h("b", {}, unsent.length ? `${count(unsent.length, "scan")} not sent yet` : "0 scans waiting"),
    unsent.length > 0 && !isKept && " · This device cannot store them: do not reload",
    problems.length > 0 && ` · ${problems.length} to look at`,
  );
}

outbox.addEventListener("change", paintCount);
addEventListener("storage", () => outbox.load());
outbox.load();

export const recent = new Recent(outbox.unsent);
outbox.addEventListener("answer", () => recent.save());
