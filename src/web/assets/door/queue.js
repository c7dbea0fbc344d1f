// The scans that the server may not have yet. Each is written down first, and sent with its key until it is answered.

import { looseForm } from "../names.js";

/** @import {CheckInUndo, Code, Latecomer, Ticket} from "../types.js" */

/**
 * @typedef {object} Order
 * @property {"POST checkins" | "POST checkins/undo" | "POST latecomers" | "POST latecomers/remove"} route
 * @property {Latecomer & Partial<CheckInUndo>} body Its `event` says whose scan it is.
 * @property {string | null} sitting
 * @property {string} who What staff would call the person.
 * @property {string} title Of the event.
 * @property {string} [shown] The room and seat that the desk showed meanwhile.
 * @property {boolean} [isRepeat] Whether the desk took them to be present already.
 *
 * @typedef {object} Outcome
 * @property {Ticket} [answer]
 * @property {Code} [code] Of a refusal.
 * @property {string} [problem] What staff must see. The scan is kept until they have.
 * @property {number} [at] When it came, by `Date.now`.
 *
 * @typedef {Order & {key: string, turn: number, tries: number, outcome?: Outcome, holdUp?: unknown}} Scan
 */

const PREFIX = "scan:";

/** `randomUUID` is only for pages that come over TLS. */
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");

/** @param {Order} order */
export const isAboutCheckIn = ({ route }) => route.startsWith("POST checkins");

/**
 * Each lane is sent on its own. So a latecomer who waits for a file holds up no check-in, nor one event another.
 * @param {Scan} scan
 */
const laneOf = (scan) => `${scan.body.event} ${isAboutCheckIn(scan) ? "check-ins" : "latecomers"}`;

/**
 * Whether a scan is about the same person as an earlier one, which it must then not overtake.
 * @type {(scan: Scan, earlier: Scan) => boolean}
 */
function follows({ body }, earlier) {
  const idsOf = (/** @type {Latecomer} */ { id, replaces }) =>
    [id, replaces].flatMap((own) => (own ? looseForm(own) : []));
  const sharesId = idsOf(body).some((id) => idsOf(earlier.body).includes(id));
  return body.of === earlier.key || (body.event === earlier.body.event && sharesId);
}

export class Queue extends EventTarget {
  /** @type {Scan[]} */
  #scans = [];
  /** The lanes that are being sent. */
  #sending = new Set();
  #storage;
  #send;
  #pause;
  /** False once the device has refused to keep a scan, which a reload would then lose. */
  isKept = true;

  /**
   * @param {import("../host.js").Items} storage Each scan is an item of its own, so that two tabs cannot overwrite each other's.
   * @param {(scan: Scan) => Promise<Outcome>} send If it throws, the scan is sent again.
   * @param {(scan: Scan) => Promise<void>} pause Before it is.
   */
  constructor(storage, send, pause) {
    super();
    this.#storage = storage;
    this.#send = send;
    this.#pause = pause;
  }

  get unsent() {
    return this.#scans.filter((scan) => !scan.outcome);
  }

  get problems() {
    return this.#scans.filter((scan) => scan.outcome?.problem);
  }

  /** Takes on what an earlier page or another tab has written down. */
  load() {
    const names = Array.from({ length: this.#storage.length }, (_, index) => this.#storage.key(index) ?? "");
    /** @type {Scan[]} */
    const stored = names
      .filter((name) => name.startsWith(PREFIX))
      .flatMap((name) => JSON.parse(this.#storage.getItem(name) ?? "[]"));
    const own = this.#scans.filter((scan) => !scan.outcome || !this.isKept || names.includes(PREFIX + scan.key));
    const others = stored.filter((scan) => own.every(({ key }) => key !== scan.key));
    this.#scans = [...own, ...others].sort((a, b) => a.turn - b.turn);
    this.#changed();
    this.#sendAll();
  }

  /** @param {Order} order */
  add(order) {
    /** @type {Scan} */
    const scan = {
      ...order,
      key: newKey(),
      turn: Math.max(Date.now(), (this.#scans.slice(-1)[0]?.turn ?? 0) + 1),
      tries: 0,
    };
    this.#scans.push(scan);
    this.#write(scan);
    this.#sendAll();
    return scan;
  }

  /** @param {Scan} scan */
  forget(scan) {
    this.#scans = this.#scans.filter((other) => other !== scan);
    this.#storage.removeItem(PREFIX + scan.key);
    this.#changed();
    this.#sendAll();
  }

  /** @param {Scan} scan */
  #write(scan) {
    const { outcome } = scan;
    // An answer may hold notes, which are not left on the device.
    const kept = { ...scan, holdUp: undefined, outcome: outcome && { code: outcome.code, problem: outcome.problem } };
    try {
      this.#storage.setItem(PREFIX + scan.key, JSON.stringify(kept));
    } catch {
      this.isKept = false;
    }
    this.#changed();
  }

  #sendAll() {
    new Set(this.unsent.map(laneOf)).forEach((lane) => this.#sendLane(lane));
  }

  /** @param {string} lane */
  #nextIn(lane) {
    const isFree = (/** @type {Scan} */ scan, /** @type {number} */ place, /** @type {Scan[]} */ all) =>
      laneOf(scan) === lane && !all.slice(0, place).some((earlier) => follows(scan, earlier));
    return this.unsent.find(isFree);
  }

  /** @param {string} lane */
  async #sendLane(lane) {
    if (this.#sending.has(lane)) return;
    this.#sending.add(lane);
    for (let scan; (scan = this.#nextIn(lane));) {
      scan.tries += 1;
      try {
        scan.outcome = await this.#send(scan);
      } catch (error) {
        scan.holdUp = error;
        this.#changed();
        await this.#pause(scan);
        continue;
      }
      this.dispatchEvent(new CustomEvent("answer", { detail: scan }));
      if (scan.outcome.problem) this.#write(scan);
      else this.forget(scan);
      this.#sendAll();
    }
    this.#sending.delete(lane);
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
