// What a desk knows of the event, and how it keeps up with the server.

import { api, patience, sitting } from "../api.js";
import { host } from "../host.js";
import { FIT, looseForm, nameAndId, searchIn } from "../names.js";

/** @import {DeskEvent, DeskRow, Elsewhere} from "../types.js" */
/** @typedef {DeskRow | Elsewhere} Anybody Of this sitting or another. */

const POLL_MILLISECONDS = 1500;

/**
 * Finds an id as it stands, or else the only one that it may be a loose form of.
 * @template {Anybody} T
 * @param {T[]} people
 * @returns {(id: string) => T | undefined}
 */
function byId(people) {
  const [exact, loose] = [new Map(people.map((person) => [person.id, person])), new Map()];
  for (const person of people) {
    const form = looseForm(person.id);
    loose.set(form, loose.has(form) ? undefined : person);
  }
  return (id) => exact.get(id) ?? loose.get(looseForm(id));
}

export class Desk {
  /** @type {DeskEvent} */
  event = { id: "", title: "Door desk", people: [], latecomers: [], questions: [], others: [] };
  /** By an id as it is scanned or typed. */
  find = byId(this.event.people);
  #findOther = byId(this.event.others);
  search = searchIn(/** @type {Anybody[]} */ ([]), nameAndId);
  #searchNames = this.search;
  /** When the latest news was asked for: it has all that the server had by then. */
  askedAt = 0;
  /** Whether the server goes by files that it can no longer read. */
  hasTrouble = false;
  /** @type {unknown} Why the latest news did not come. */
  failure = null;
  #seen = { version: 0, entry: 0 };
  #sitting = sitting.get();
  #copy = `desk:${this.#sitting}`;
  #isWanted = false;
  #wake = () => {};

  /** It starts from this tab's copy, so that it knows the seats after a reload on a bad network. */
  constructor() {
    this.#adopt({ ...this.event, ...JSON.parse(host.tabItems().getItem(this.#copy) ?? "{}") });
  }

  get isLoaded() {
    return this.event.id !== "";
  }

  /** @param {string} id */
  findElsewhere = (id) => (this.find(id) ? undefined : this.#findOther(id));

  /** @param {string} id */
  findAnywhere = (id) => this.find(id) ?? this.#findOther(id);

  /**
   * The id that Enter acts on, or none if there are people to choose from. Text that fits nobody is for the server to
   * judge, and so is any with a digit, which may be a card that nobody has.
   * @param {string} text
   */
  idFor(text) {
    if (this.findAnywhere(text)) return text;
    const hasDigit = /\d/.test(text);
    const named = this.#searchNames(text).filter(({ fit }) => !hasDigit || fit === FIT.exact);
    const [best, rival] = named;
    // Jo Smith, who is not on the list, is not Johanna Smithson.
    if (best?.fit >= FIT.word && !(rival?.fit >= FIT.start)) return best.item.id;
    return named.length || (!hasDigit && this.search(text).length) ? undefined : text;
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
    const askedAt = Date.now();
    const news = await api("GET desk", this.#seen, { sitting: this.#sitting, signal: patience(failures) });
    if (news.event) {
      this.#adopt(news.event);
      this.#keepCopy();
    }
    for (const { id, present } of news.changes ?? []) {
      const row = this.find(id);
      if (row?.id === id) row.present = present;
    }
    this.#seen = { version: news.version, entry: news.entry };
    [this.askedAt, this.hasTrouble] = [askedAt, news.trouble];
  }

  /** @param {DeskEvent} event */
  #adopt(event) {
    this.event = event;
    const everyone = [...event.people, ...event.others];
    [this.search, this.#searchNames] = [searchIn(everyone, nameAndId), searchIn(everyone, ({ name }) => [name])];
    [this.find, this.#findOther] = [byId(event.people), byId(event.others)];
  }

  /** Who is present would be out of date in a copy, and notes are not left on the device. */
  #keepCopy() {
    const people = this.event.people.map((row) => ({ ...row, present: false, notes: undefined }));
    host.tabItems().removeItem(this.#copy);
    for (const others of [this.event.others, []]) {
      try {
        return host.tabItems().setItem(this.#copy, JSON.stringify({ ...this.event, people, others }));
      } catch {
        // A whole week may not fit where one sitting does.
      }
    }
  }
}
