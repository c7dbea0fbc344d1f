// This device's queue: how its scans reach the server, and the count that every page shows.

import { api, patience, Refused } from "../api.js";
import { count, fill, h, whereabouts } from "../dom.js";
import { Queue } from "./queue.js";

/** @import {Outcome, Scan} from "./queue.js" */

const PAUSE_MILLISECONDS = 700;
/** Refusals that say nothing of the scan, and may pass. */
const PASSING = ["needs-token", "forbidden", "other-event", "needs-sitting", "storage", "internal"];
/** A check-in waits for these too. A latecomer does not, since it would hold up the check-ins behind it. */
const NOT_READY = ["no-plan", "incomplete", "unreadable"];

/**
 * @param {Scan} scan
 * @returns {Promise<Outcome>}
 */
async function send({ route, body, key, sitting, shown, tries }) {
  try {
    const answer = await api(route, { ...body, key }, { sitting, signal: patience(tries - 1) });
    const isElsewhere = shown && shown !== whereabouts(answer);
    return { answer, problem: isElsewhere ? `was shown ${shown}, but has ${whereabouts(answer)}` : undefined };
  } catch (error) {
    const waitsFor = route.includes("checkins") ? [...PASSING, ...NOT_READY] : PASSING;
    if (!(error instanceof Refused) || waitsFor.includes(error.code)) throw error;
    return { code: error.code, problem: error.message.replaceAll("`", "") };
  }
}

export const outbox = new Queue(localStorage, send, () => new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS)));

function paintCount() {
  const { unsent, problems, isKept } = outbox;
  const bar = /** @type {HTMLElement} */ (document.getElementById("unsent"));
  bar.className = unsent.length || problems.length ? "waiting" : "";
  fill(
    bar,
    h("b", {}, unsent.length ? `${count(unsent.length, "scan")} not sent yet` : "0 scans waiting"),
    unsent.length > 0 && !isKept && " · This device cannot store them: do not reload",
    problems.length > 0 && ` · ${problems.length} to look at`,
  );
}

outbox.addEventListener("change", paintCount);
addEventListener("storage", () => outbox.load());
outbox.load();
