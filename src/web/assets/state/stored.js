// What outlasts a reload of this tab. It is kept for one event, since another may be served at the same address.

import { host } from "../host.js";
import { files } from "./freshness.js";

/** @template T */
export class Stored {
  /**
   * @param {string} name
   * @param {T} usual
   */
  constructor(name, usual) {
    this.key = () => `${name} ${files.event}`;
    this.usual = usual;
    /** @type {Map<string, T>} */
    this.values = new Map();
    /** False once the browser has refused to keep it. */
    this.isKept = true;
  }

  /** @returns {T} */
  get() {
    const key = this.key();
    if (!this.values.has(key)) this.values.set(key, JSON.parse(host.tabItems().getItem(key) ?? "null") ?? this.usual);
    return /** @type {T} */ (this.values.get(key));
  }

  /** @param {T} value */
  set(value) {
    this.values.set(this.key(), value);
    try {
      host.tabItems().setItem(this.key(), JSON.stringify(value));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }
}
