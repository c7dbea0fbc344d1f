// The settings as the page shows them and as the server last had them, and the changes between the two.
//
// The screen has `shown` with `pending` laid over it. Each request is sent with the version of `latest`, which runs
// ahead of `shown` from a save until the page has been read again.

import { api, Refused, Unanswered } from "../api.js";
import { capitalised } from "../dom.js";
import { host } from "../host.js";
import { changed, isSame, valueAt } from "./keys.js";
import { announce, detach, dismiss, notice, typed } from "./notice.js";
import { Stored } from "./stored.js";

/** @import {Change, Keys, Path, Seen} from "./keys.js" */
/** @import {Revision, SettingsView} from "../types.js" */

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
  for (const id of [...notice.refusals.keys()]) {
    const item = /^(rooms|roster\.join)\.\d+/.exec(id)?.[0].split(".");
    if (item && !isSameItem(shown, item)) detach(id);
  }
  for (const [id, { error, changes }] of notice.refusals) {
    const hasArrived =
      changes.length > 0 && changes.every(({ path, value }) => isSame(valueAt(latest.keys, path), value));
    if (error instanceof Unanswered && hasArrived && !typed.get(id)?.isDirty) dismiss(id);
  }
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
  announce(
    label ? `${capitalised(host.saved())}.` : "Undone.",
    "effects" in revision ? revision : undefined,
    Boolean(label),
  );
}

export const conflict = () =>
  new Refused({
    code: "stale",
    cure: null,
    error: [{ words: "This was changed elsewhere meanwhile. Look at it again." }],
  });

/** @param {Seen} then */
export const isOwn = (then) => own.has(then.version);

/** @type {(then: Seen, path: Path) => boolean} */
const isUnchanged = (then, path) => isSame(valueAt(then.keys, path), valueAt(latest.keys, path));

/**
 * Whether a place in the list of rooms or of joined files still has what the user saw there.
 * @param {Seen} then
 * @param {Path} item
 */
function isSameItem(then, item) {
  const length = (/** @type {Seen} */ { keys }) => valueAt(keys, item.slice(0, -1))?.length ?? 0;
  const identity = isOwn(then) ? ["file", "sheet"] : ["file", "sheet", "name"];
  return length(latest) >= length(then) && identity.every((key) => isUnchanged(then, [...item, key]));
}

/**
 * Whether a change still means what its user meant: the same room or file, with the value that they saw.
 * @param {Seen} then
 * @param {Change} change
 */
export function stillApplies(then, { path }) {
  const item = path.slice(0, path.findIndex((key) => typeof key === "number") + 1);
  return (!item.length || isSameItem(then, item)) && (isOwn(then) || isUnchanged(then, path));
}
