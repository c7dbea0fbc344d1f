// This tab's last scans with what came of them, so that any can be looked at or undone. They outlast a reload.

import { host } from "../host.js";

/** @import {Scan} from "./queue.js" */

const NAME = "recent scans";
const MOST = 40;
const PRIVATE = ["columns", "notes", "holdUp"];

export class Recent {
  /** @type {Scan[]} The latest last. */
  scans;
  /** @type {Scan | undefined} The one that the ticket is about. */
  onTicket;

  /** @param {Scan[]} unsent The queue's own, which will get their answers. */
  constructor(unsent) {
    /** @type {Scan[]} */
    const stored = JSON.parse(host.tabItems().getItem(NAME) ?? "[]");
    this.scans = stored.flatMap((scan) => (scan.outcome ? scan : unsent.filter(({ key }) => key === scan.key)));
  }

  /** @param {Scan} scan */
  add(scan) {
    this.scans = [...this.scans.slice(1 - MOST), scan];
    this.onTicket = scan;
    this.save();
  }

  /** @param {Scan} scan */
  undoOf = ({ key }) => this.scans.find(({ body, outcome }) => body.of === key && !outcome?.code);

  /** Needs and notes are not left on the device. */
  save() {
    const text = JSON.stringify(this.scans, (name, value) => (PRIVATE.includes(name) ? undefined : value));
    try {
      host.tabItems().setItem(NAME, text);
    } catch {
      host.tabItems().removeItem(NAME);
    }
  }
}
