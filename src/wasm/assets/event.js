// An event that a tab has open. A request's answer counts only once its changes are stored.
//
// Tabs hold no lock. A change is stored only if the files are still those that it started from, and is otherwise
// worked out again.

import { redraw } from "../../web/assets/state/screen.js";
import { browserStore } from "./browser-store.js";
import { contended, gone } from "./refusals.js";
import { changedPaths } from "./stamps.js";
import { tabStore } from "./tab-store.js";
import { Turns } from "./turns.js";

/** @import {Runner} from "./runner.js" */
/** @import {Changes, Entry, Outcome, Request, Stamps} from "./stored.js" */

const MOST_TRIES = 8;
const COPY = "/api/event.zip";

export class OpenEvent {
  /** @type {Entry | undefined} As it was last seen. */
  entry;
  /** Whether the browser's store has lost it. */
  isGone = false;
  #store;
  /** No change may come between the reading of all files and their move to another store. */
  #writing = new Turns();

  /** @param {string} [id] Of one that the browser keeps. Without it, this is a new one, in the tab. */
  constructor(id) {
    this.id = id ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.#store = id ? browserStore : tabStore();
  }

  get isKept() {
    return this.#store === browserStore;
  }

  /** Brings its entry up to date. */
  look = async () => this.#see((await this.#store.read(this.id, this.entry?.stamps ?? {}))?.entry);

  /** @type {(runner: Runner, request: Request) => Promise<Outcome>} */
  answer = (runner, request) =>
    runner.turns.take(async () => {
      const { id } = this;
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const stored = await this.#store.read(id, runner.known(id));
        this.#see(stored?.entry);
        if (this.isGone) return this.#rescue(runner, request);
        const stamps = stored?.entry.stamps ?? {};
        const outcome = await runner.run({ id, stamps, changes: stored?.changes ?? new Map(), request });
        if (!outcome.changes.size || (await this.#commit(stamps, outcome))) return outcome;
      }
      throw contended();
    });

  /**
   * A worker still has the files as it last saw them, which is enough for a copy.
   * @param {Runner} runner
   * @param {Request} request
   */
  #rescue(runner, request) {
    const stamps = runner.known(this.id);
    if (request.path !== COPY || !Object.keys(stamps).length) throw gone();
    return runner.run({ id: this.id, stamps, changes: new Map(), request });
  }

  /**
   * @param {Stamps} before
   * @param {Outcome} outcome
   */
  #commit(before, { stamps, changes, listed }) {
    const { title = "", has_plan: hasPlan = false } = listed ?? {};
    /** @param {Entry} [old] */
    const revise = (old) =>
      changedPaths(before, old?.stamps ?? {}).length
        ? undefined
        : { ...old, id: this.id, title, hasPlan, stamps, changedAt: Date.now() };
    return this.#write(revise, changes);
  }

  /** @param {number} at The time of the copy that it was just made from. */
  noteSource = (at) =>
    this.#write((old) => old && { ...old, changedAt: at, sourceAt: at, copy: { at, stamps: old.stamps } }, new Map());

  /** @param {NonNullable<Entry["copy"]>} copy */
  async noteCopy(copy) {
    if (this.isGone && this.entry) this.#see({ ...this.entry, copy });
    else await this.#write((old) => old && { ...old, copy }, new Map());
  }

  /**
   * @param {(old?: Entry) => Entry | undefined} revise
   * @param {Changes} changes
   */
  async #write(revise, changes) {
    const entry = await this.#writing.take(() => this.#store.write(this.id, revise, changes));
    if (entry) this.#see(entry);
    return Boolean(entry);
  }

  /** @param {Entry} [entry] */
  #see(entry) {
    if (entry) {
      if (entry.changedAt !== this.entry?.changedAt || entry.copy?.at !== this.entry?.copy?.at) redraw();
      this.entry = entry;
    } else if (this.isKept && !this.isGone) {
      this.isGone = true;
      redraw();
    }
  }

  /** Moves it from the tab to the browser's store. */
  keep = () =>
    this.#writing.take(async () => {
      const all = await this.#store.read(this.id, {});
      if (all) await browserStore.write(this.id, () => all.entry, all.changes);
      this.#store = browserStore;
    });

  remove = () => this.#writing.take(() => this.#store.remove(this.id));
}
