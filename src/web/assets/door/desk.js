// What a desk knows of the event, and how it keeps up with the server.

import { api, patience, sitting } from "../api.js";
import { nameAndId, searchIn } from "../names.js";

/** @import {DeskEvent, DeskRow} from "../types.js" */

const POLL_MILLISECONDS = 1500;

/**
 * What is left of an id that has been through a spreadsheet or a typist.
 * @param {string} id
 */
const looseForm = (id) => id.replace(/^0+(?=.)/, "").toLowerCase();

export class Desk {
  /** @type {DeskEvent} */
  event = { id: "", title: "Door desk", people: [], latecomers: [], questions: [] };
  search = searchIn(this.event.people, nameAndId);
  /** When the latest news was asked for: it has all that the server had by then. */
  askedAt = 0;
  /** Whether the server goes by files that it can no longer read. */
  hasTrouble = false;
  /** @type {unknown} Why the latest news did not come. */
  failure = null;
  /** @type {Map<string, DeskRow>} */
  #byId = new Map();
  /** @type {Map<string, DeskRow | undefined>} Undefined where several have that form. */
  #byLooseForm = new Map();
  #seen = { version: 0, entry: 0 };
  #sitting = sitting.get();
  #copy = `desk:${this.#sitting}`;
  #isWanted = false;
  #wake = () => {};

  /** It starts from this tab's copy, so that it knows the seats after a reload on a bad network. */
  constructor() {
    this.#adopt(JSON.parse(sessionStorage.getItem(this.#copy) ?? "null") ?? this.event);
  }

  /** @param {string} id As scanned or typed. */
  find(id) {
    return this.#byId.get(id) ?? this.#byLooseForm.get(looseForm(id));
  }

  askSoon() {
    this.#isWanted = true;
    this.#wake();
  }

  /**
   * One request at a time, so that older news never replaces newer.
   * @param {AbortSignal} signal
   * @param {() => void} onNews
   */
  async follow(signal, onNews) {
    for (let failures = 0; !signal.aborted;) {
      this.#isWanted = false;
      this.failure = await this.#ask(failures).catch((error) => error);
      failures = this.failure ? failures + 1 : 0;
      onNews();
      if (!this.#isWanted) await new Promise((done) => setTimeout((this.#wake = () => done(null)), POLL_MILLISECONDS));
    }
  }

  /** @param {number} failures */
  async #ask(failures) {
    const askedAt = performance.now();
    const news = await api("GET desk", this.#seen, { sitting: this.#sitting, signal: patience(failures) });
    if (news.event) {
      this.#adopt(news.event);
      this.#keepCopy();
    }
    for (const { id, present } of news.changes ?? []) Object.assign(this.#byId.get(id) ?? {}, { present });
    this.#seen = { version: news.version, entry: news.entry };
    [this.askedAt, this.hasTrouble] = [askedAt, news.trouble];
  }

  /** @param {DeskEvent} event */
  #adopt(event) {
    this.event = event;
    this.search = searchIn(event.people, nameAndId);
    this.#byId = new Map(event.people.map((row) => [row.id, row]));
    this.#byLooseForm.clear();
    for (const row of event.people) {
      const form = looseForm(row.id);
      this.#byLooseForm.set(form, this.#byLooseForm.has(form) ? undefined : row);
    }
  }

  /** Who is present would be out of date in a copy, and notes are not left on the device. */
  #keepCopy() {
    const people = this.event.people.map((row) => ({ ...row, present: false, notes: undefined }));
    try {
      sessionStorage.setItem(this.#copy, JSON.stringify({ ...this.event, people }));
    } catch {
      sessionStorage.removeItem(this.#copy);
    }
  }
}
