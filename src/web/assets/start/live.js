// What a route says, kept up to date for a page that belongs to no event's files.

import { api, patience } from "../api.js";
import { callout, h, messageOf } from "../dom.js";
import { redraw } from "../state/screen.js";

/** @import {Routes} from "../types.js" */

const POLL_MILLISECONDS = 2000;

/** @template {"GET start" | "GET phones"} Route */
export class Live {
  /** @type {Routes[Route]["output"] | null} Null while hallplan does not answer. */
  value = null;
  /** @type {Map<string, string>} Why the last action failed, by its place on the page. */
  failures = new Map();
  reads = 0;

  /**
   * @param {Route} route
   * @param {AbortSignal} leaving
   */
  constructor(route, leaving) {
    this.route = route;
    let isReading = false;
    const timer = setInterval(() => {
      if (!isReading) this.read().finally(() => (isReading = false));
      isReading = true;
    }, POLL_MILLISECONDS);
    leaving.addEventListener("abort", () => clearInterval(timer));
  }

  async read() {
    const own = ++this.reads;
    const value = await api(this.route, null, { signal: patience(3) }).catch(() => null);
    // A slow answer must not undo a later one.
    if (own === this.reads) this.value = value;
    redraw();
  }

  /**
   * @param {string} place
   * @param {() => Promise<unknown>} work
   */
  async act(place, work) {
    this.failures.clear();
    await work().catch((error) => this.failures.set(place, messageOf(error)));
    await this.read();
  }

  /** @param {string} place */
  failure = (place) =>
    this.failures.has(place) && h("p", { class: "problem", role: "alert" }, this.failures.get(place));
}

export const unanswered = () =>
  callout("problem", "hallplan does not answer. If it was stopped, start it again: it opens a new tab.");
