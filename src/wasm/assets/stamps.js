// Tells which of an event's files have changed.

/** @import {Changes, Stamps} from "./stored.js" */

/** @type {(old: Stamps, now: Stamps) => string[]} Those that are new, different or gone. */
export const changedPaths = (old, now) => Object.keys({ ...old, ...now }).filter((path) => old[path] !== now[path]);

/** @type {(old: Stamps, now: Stamps, read: (path: string) => Uint8Array | undefined) => Changes} */
export const changesBetween = (old, now, read) =>
  new Map(changedPaths(old, now).map((path) => [path, (path in now && read(path)) || null]));
