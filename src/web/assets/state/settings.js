// The settings as the page shows them and as the server last had them, and the changes between the two.

import { api, Refused } from "../api.js";
import { changed, isSame, valueAt } from "./keys.js";
import { announce } from "./notice.js";
import { Stored } from "./stored.js";

/** @import {Change, Keys, Path} from "./keys.js" */
/** @import {Revision, SettingsView} from "../types.js" */

/** @typedef {{version: string, keys: Keys}} Seen What the user was looking at. */

/** @type {Seen} As it was read along with the rest of the page. */
let shown = { version: "", keys: {} };
/** @type {Seen} The server's, as far as is known. */
export let latest = shown;
/** The versions since the last change that was made elsewhere. */
let own = new Set([""]);
let areKeysKnown = false;
/** @type {Set<{changes: Change[], isSaved: boolean}>} Shown at once, before the page is read again. */
export const pending = new Set();

/** @type {Stored<{version: string, to: string, label: string}[]>} */
export const undoable = new Stored("undo", []);

/** @returns {Seen} */
export const seen = () => ({
  version: shown.version,
  keys: [...pending].flatMap(({ changes }) => changes).reduce(changed, shown.keys),
});

/** @param {Path} path */
export const setting = (...path) => valueAt(seen().keys, path);

/** @param {SettingsView} view */
function learn({ version, settings }) {
  if (version !== latest.version) own = new Set([version]);
  [latest, areKeysKnown] = [{ version, keys: settings }, true];
}

export const askForLatest = async () => learn(await api("GET settings"));

/** After an upload or an undo, only the version is known. */
export const knowLatest = async () => void (areKeysKnown || (await askForLatest()));

/** @param {SettingsView} view */
export function show(view) {
  learn(view);
  shown = latest;
  for (const edit of pending) if (edit.isSaved) pending.delete(edit);
}

/**
 * Notes a change that this tab has saved.
 * @param {Revision | {version: string}} revision
 * @param {string | null} label What Undo would take back; null if it is an undo itself.
 * @param {Change[]} [changes]
 */
export function record(revision, label, changes) {
  const { version } = revision;
  if (label && version !== latest.version)
    undoable.set([...undoable.get(), { version, to: latest.version, label }].slice(-100));
  own.add(version);
  latest = { version, keys: changes?.reduce(changed, latest.keys) ?? latest.keys };
  areKeysKnown &&= Boolean(changes);
  announce(label ? "Saved." : "Undone.", "effects" in revision ? revision : undefined);
}

export const conflict = () =>
  new Refused({ code: "stale", cure: null, error: "This was changed elsewhere meanwhile. Look at it again." });

/** @param {Seen} then */
export const isOwn = (then) => own.has(then.version);

/**
 * Whether a change still means what its user meant: the same room or file, with the value that they saw.
 * @param {Seen} then
 * @param {Change} change
 */
export function stillApplies(then, { path }) {
  const isUnchanged = (/** @type {Path} */ place) => isSame(valueAt(then.keys, place), valueAt(latest.keys, place));
  const depth = path.findIndex((key) => typeof key === "number") + 1;
  if (depth) {
    const [list, item] = [path.slice(0, depth - 1), path.slice(0, depth)];
    const identity = isOwn(then) ? ["file"] : ["file", "sheet", "name"];
    if ((valueAt(latest.keys, list)?.length ?? 0) < (valueAt(then.keys, list)?.length ?? 0)) return false;
    if (!identity.every((key) => isUnchanged([...item, key]))) return false;
  }
  return isOwn(then) || isUnchanged(path);
}
