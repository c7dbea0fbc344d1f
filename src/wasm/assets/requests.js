// Answers the pages' requests as the server would. Searches have a worker of their own, so that all else goes on.

import { Refused } from "../../web/assets/api.js";
import { h } from "../../web/assets/dom.js";
import { line } from "../../web/assets/parts/status.js";
import { button } from "../../web/assets/parts/widgets.js";
import { redraw } from "../../web/assets/state/screen.js";
import { stopped, unreadable } from "./refusals.js";
import { Runner } from "./runner.js";
import { tab } from "./tab.js";

const SEARCHES = ["/api/proposals", "/api/week/plan", "/api/week/repair"];
/** Only the worker that has made a proposal has it. */
const ACCEPTANCE = "/api/proposals/accept";
/** That of `api/plan.rs`. */
const PATIENCE_SECONDS = 120;
/** In bytes. */
const PAST_EVERY_LIMIT = 256 << 20;

export const [usual, searcher] = [new Runner(), new Runner()];

/** @type {number[]} When each search that has not ended was asked for. */
const searches = [];

/** @param {import("./stored.js").Request} request */
async function search(request) {
  const timer = setInterval(redraw, 500);
  searches.push(Date.now());
  try {
    return await tab.event.answer(searcher, request);
  } finally {
    searches.shift();
    clearInterval(timer);
    redraw();
  }
}

/**
 * In WebKit, a worker of a page on the disk can read no file.
 * @param {RequestInit["body"]} given
 */
async function read(given) {
  const blob = new Blob([/** @type {BlobPart} */ (given ?? "")]);
  const taken = blob.size < PAST_EVERY_LIMIT ? blob : new Blob();
  return { length: blob.size, body: await taken.arrayBuffer().catch(() => Promise.reject(unreadable())) };
}

/**
 * A worker always answers in the end, so no request is given up.
 * @type {typeof import("../../web/assets/host.js").host.fetch}
 */
export async function answer(address, { method = "GET", headers, body } = {}) {
  const [path, query = ""] = address.split("?");
  const isForPages = new Headers(headers).has("Hallplan-Pages");
  try {
    const request = { method, path, query, isForPages, ...(await read(body)) };
    const runner = path === ACCEPTANCE ? searcher : usual;
    const outcome = await (SEARCHES.includes(path) ? search(request) : tab.event.answer(runner, request));
    return new Response(outcome.body, outcome);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (tab.event.isGone) tab.items.stopKeeping();
    return new Response(JSON.stringify({ error: error.message, code: error.code, cure: null }), { status: 503 });
  }
}

export function searchProgress() {
  const seconds = Math.floor((Date.now() - searches[0]) / 1000);
  if (!seconds) return null;
  const bar = h("progress", { max: PATIENCE_SECONDS, value: seconds, "aria-label": "The search's time" });
  // A search starts again if its event has changed before its plans are stored.
  const limit = seconds > PATIENCE_SECONDS ? "" : `of at most ${PATIENCE_SECONDS} `;
  // A screen reader is not to read out every second.
  const words = h("span", { "aria-live": "off" }, `Searching: ${seconds} ${limit}seconds.`);
  return line(
    "plain",
    "search",
    [words, " ", bar],
    button("Stop the search", () => searcher.end(stopped())),
  );
}
