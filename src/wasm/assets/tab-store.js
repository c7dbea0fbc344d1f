// One event in the tab's memory, where no other page can read it.

import { changesBetween } from "./stamps.js";

/** @import {Entry, Store} from "./stored.js" */

/** @returns {Store} */
export function tabStore() {
  /** @type {Entry | undefined} */
  let entry;
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  return {
    read: async (_, known) =>
      entry ? { entry, changes: changesBetween(known, entry.stamps, (path) => files.get(path)) } : null,

    async write(_, revise, changes) {
      const revised = revise(entry);
      if (!revised) return undefined;
      changes.forEach((bytes, path) => (bytes ? files.set(path, bytes) : files.delete(path)));
      return (entry = revised);
    },

    async remove() {
      entry = undefined;
      files.clear();
    },
  };
}
