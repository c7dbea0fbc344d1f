// Talks to the server.

import { host } from "./host.js";
import { piecesOf, placeInSettings, withoutLink } from "./parts/wording.js";
import { redraw } from "./state/screen.js";

/** @import {Code, Refusal, Routes} from "./types.js" */

/** A request that the server refused. Tell one from another by its code, never by its words. */
export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor({ error, code, cure }) {
    // What is refused before it reaches a route, such as for an expired link, comes as a plain sentence.
    const parts = typeof error === "string" ? [{ words: error }] : error;
    super(placeInSettings(parts) + piecesOf(parts).map(withoutLink).join(""));
    this.parts = parts;
    this.code = code;
    this.cure = cure;
  }
}

/** A time in which no request was answered. */
let latestSilence = { isOver: true };

/** A request that got no answer, and so may have been carried out or not. Its words follow what is known by now. */
export class Unanswered extends Error {
  /** @param {boolean} isChange */
  constructor(isChange) {
    super();
    this.isChange = isChange;
    this.silence = latestSilence = latestSilence.isOver ? { isOver: false } : latestSilence;
  }

  get message() {
    if (this.silence.isOver)
      return `hallplan was out of reach, and is back. ${this.isChange ? "If this was not done, do it" : "Try"} again.`;
    const doubt = this.isChange ? ", so it is not known whether this was done" : "";
    return `hallplan did not answer${doubt}. Is it still running?`;
  }
}

/**
 * For `catch`, where a refusal is something to show.
 * @param {unknown} error
 */
export function refusalOnly(error) {
  if (error instanceof Refused) return error;
  throw error;
}

/**
 * @param {unknown} error
 * @param {Code} [code] By default, any.
 */
export const hasCode = (error, code) => error instanceof Refused && (!code || error.code === code);

/** @param {number} milliseconds */
function timeout(milliseconds) {
  const control = new AbortController();
  setTimeout(() => control.abort(), milliseconds);
  return control.signal;
}

/**
 * Gives up on a request that takes too long. It waits longer after each failure, since the network may only be slow.
 * @param {number} failures
 */
export const patience = (failures) => timeout(Math.min(4000 + 2000 * failures, 15_000));

/**
 * One request that is never answered must not hold up all later ones.
 * @param {string} route
 */
const deadline = (route) => timeout(/proposals$|print|week/.test(route) ? 300_000 : 60_000);

/** Each tab has a sitting of its own, so that no desk changes another's. */
export const sitting = {
  get: () => host.tabItems().getItem("sitting"),
  /** @param {string | null} name */
  set: (name) => (name ? host.tabItems().setItem("sitting", name) : host.tabItems().removeItem("sitting")),
};

/**
 * An address on the server, for this tab's sitting.
 * @param {string} path
 * @param {object} [values]
 * @param {string | null} [name] Of another sitting.
 */
export function address(path, values = {}, name = sitting.get()) {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined));
  if (name) query.set("sitting", name);
  return String(query) ? `${path}?${query}` : path;
}

/**
 * Sends a route its input: as JSON, or in the address of a GET or of a file.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["input"]} [input]
 * @param {{file?: Blob, sitting?: string | null, signal?: AbortSignal}} [options]
 * @returns {Promise<Routes[Route]["output"]>}
 */
export async function api(route, input, { file, sitting, signal = deadline(route) } = {}) {
  const [method, path] = route.split(" ");
  const isJson = method !== "GET" && !file;
  const url = address(`/api/${path}`, isJson || !input ? {} : input, sitting);
  const headers = { "Content-Type": file ? "application/octet-stream" : "application/json", "Hallplan-Pages": "1" };
  const body = isJson ? JSON.stringify(input ?? {}) : file;
  const response = await host.fetch(url, { method, headers, body, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer || !(response?.ok || answer.code)) throw new Unanswered(method !== "GET");
  if (!latestSilence.isOver) redraw();
  latestSilence.isOver = true;
  if (!response?.ok) throw new Refused(answer);
  return answer;
}
