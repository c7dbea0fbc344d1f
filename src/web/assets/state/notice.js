// What there is to say of the latest changes: the last one that was saved, and each that was not.

import { redraw } from "./screen.js";

/**
 * @typedef {object} Control Where a change was made.
 * @property {string} id
 * @property {string} label
 */

/**
 * @typedef {object} Refusal
 * @property {string} label
 * @property {unknown} error
 * @property {string} link
 * @property {import("./keys.js").Change[]} changes Of the settings, if it was about those.
 * @property {() => Promise<unknown>} [retry]
 */

export const notice = {
  /** @type {{text: string, revision?: import("../types.js").Revision, isSave: boolean} | null} */
  done: null,
  /** @type {Map<string, Refusal>} By their controls' ids. Each stays until it is corrected or dismissed. */
  refusals: new Map(),
};

/** @type {Map<string, {text: string, isDirty: boolean, seen: import("./keys.js").Seen}>} Text that is not saved. */
export const typed = new Map();

/**
 * @param {string | null} text
 * @param {import("../types.js").Revision} [revision]
 */
export function announce(text, revision, isSave = false) {
  notice.done = text ? { text, revision, isSave } : null;
  redraw();
}

/** @param {string} id */
export function dismiss(id) {
  notice.refusals.delete(id);
  typed.delete(id);
  redraw();
}

/**
 * Call it when the user acts. What it returns notes a refusal of that, even if they are on another page by then.
 * @param {Control} control
 * @param {Partial<Pick<Refusal, "changes" | "retry">>} about
 */
export function attempt({ id, label }, { changes = [], retry } = {}) {
  const link = `${location.hash.split("/")[0] || "#people"}/${encodeURIComponent(id)}`;
  notice.refusals.delete(id);
  announce(null);
  return (/** @type {unknown} */ error) => {
    notice.refusals.set(id, { label, error, link, changes, retry });
    redraw();
    return /** @type {const} */ (false);
  };
}

/**
 * Keeps a refusal in the bar, but no longer at its control, which is another room's or file's by now.
 * @param {string} id
 */
export function detach(id) {
  const refusal = notice.refusals.get(id);
  if (!refusal || typed.get(id)?.isDirty) return;
  dismiss(id);
  notice.refusals.set(`earlier ${id}`, { ...refusal, link: refusal.link.split("/")[0], retry: undefined });
}
