// Something that is read, and kept up to date, for a page that belongs to no event's files.

import { patience } from "../api.js";
import { callout, h, messageOf } from "../dom.js";
import { redraw } from "../state/screen.js";

const POLL_MILLISECONDS = 2000;

/** @template T */
export class Live {
  /** @type {T | null} Null while hallplan does not answer. */
  value = null;
  /** @type {Map<string, unknown>} Why the last action failed, by its place on the page. */
  failures = new Map();
  reads = 0;

  /**
   * @param {(signal: AbortSignal) => Promise<T>} source
   * @param {AbortSignal} leaving
   */
  constructor(source, leaving) {
    this.source = source;
    let isReading = false;
    const timer = setInterval(() => {
      if (!isReading) this.read().finally(() => (isReading = false));
      isReading = true;
    }, POLL_MILLISECONDS);
    leaving.addEventListener("abort", () => clearInterval(timer));
  }

  async read() {
    const own = ++this.reads;
    const value = await this.source(patience(3)).catch(() => null);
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
    await work().catch((error) => this.failures.set(place, error));
    await this.read();
  }

  /** @param {string} place */
  failure = (place) =>
    this.failures.has(place) && h("p", { class: "problem", role: "alert" }, messageOf(this.failures.get(place)));
}

export const unanswered = () =>
  callout("problem", "hallplan does not answer. If it was stopped, start it again: it opens a new tab.");
