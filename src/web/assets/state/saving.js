// Sends changes to the settings, one at a time, and asks first where one would lose something.

import { api, hasCode } from "../api.js";
import { ask, closeDialog } from "../parts/dialog.js";
import { effectsView } from "../parts/effects.js";
import { isSame, valueAt } from "./keys.js";
import { attempt, notice } from "./notice.js";
import {
  askForLatest,
  conflict,
  isOwn,
  knowLatest,
  latest,
  pending,
  record,
  seen,
  stillApplies,
  undoable,
} from "./settings.js";
import { enqueue } from "./tasks.js";

/** @import {Change, Seen} from "./keys.js" */
/** @import {Control} from "./notice.js" */

/**
 * @typedef {object} Terms
 * @property {Seen} [then] What the user saw when they began; by default, what they see now.
 * @property {boolean} [isMeant] What it loses is its very purpose, so nothing is asked.
 * @property {{title: string, yes: string, more?: import("../dom.js").Content}} [question] Asked before anything shows.
 */

/**
 * @param {Control} control
 * @param {Change[]} changes
 * @param {Terms} terms
 * @returns {Promise<boolean>} Whether it was saved. If it was refused, the control says why.
 */
export function save(control, changes, { then = seen(), ...terms } = {}) {
  const subject = JSON.stringify(changes.map(({ path }) => path));
  const [edit, refuse] = [{ changes, isSaved: false }, attempt(control, subject)];
  if (!terms.question) pending.add(edit);
  return enqueue(async () => {
    edit.isSaved = await send(control.label, changes, { then, ...terms }).catch(refuse);
    closeDialog();
    if (!edit.isSaved) pending.delete(edit);
    else if (notice.refusals.get(control.id)?.subject === subject) notice.refusals.delete(control.id);
    return edit.isSaved;
  });
}

/**
 * @param {string} label
 * @param {Change[]} changes
 * @param {Terms & {then: Seen}} terms
 */
async function send(label, changes, { then, question, isMeant }) {
  const body = changes.map(({ path, value }) => ({ path: path.map(String), value }));
  /** @param {import("../types.js").Save} when */
  const patch = (when) => api("PATCH settings", { version: latest.version, changes: body, save: when });
  const { title = `Change “${label}”?`, yes = "Change it", more } = question ?? {};
  await knowLatest();
  for (let tries = 0; tries < 3 && changes.every((change) => stillApplies(then, change)); tries++) {
    try {
      const revision = await patch(question ? "never" : isMeant ? "now" : "if-harmless");
      if (!revision.is_saved && !(await ask(title, () => [effectsView(revision.effects), more], yes))) return false;
      record(revision.is_saved ? revision : await patch("now"), label, changes);
      return true;
    } catch (error) {
      if (!hasCode(error)) return settleLostAnswer(error, label, changes);
      if (!hasCode(error, "stale")) throw error;
      await askForLatest();
    }
  }
  throw conflict();
}

/**
 * Looks whether changes arrived although their answer did not.
 * @param {unknown} error
 * @param {string} label
 * @param {Change[]} changes
 */
async function settleLostAnswer(error, label, changes) {
  const now = await api("GET settings").catch(() => null);
  const hasArrived = now && changes.every(({ path, value }) => isSame(valueAt(now.settings, path), value));
  if (!hasArrived) throw error;
  record(now, label, changes);
  return true;
}

/**
 * Does some work in its turn. If that fails, the control says why.
 * @template T
 * @param {Control} control
 * @param {() => Promise<T>} work
 */
export function perform(control, work) {
  const refuse = attempt(control);
  return enqueue(() => work().catch(refuse).finally(closeDialog));
}

/**
 * A change by another route, which counts only if nobody else has changed the settings since the user saw them.
 * @param {Control} control
 * @param {(version: string) => Promise<import("../types.js").Revision>} request
 */
export function revise(control, request) {
  const then = seen();
  return perform(control, async () => {
    if (!isOwn(then)) throw conflict();
    record(await request(latest.version), control.label);
    return true;
  });
}

/** The change that Undo would take back, unless another has followed it elsewhere. */
export const lastChange = () =>
  undoable
    .get()
    .slice(-1)
    .find(({ version }) => version === latest.version);

export function undo() {
  const change = lastChange();
  return perform({ id: "undo", label: "Undo" }, async () => {
    if (!change) throw conflict();
    const revision = await api("POST settings/undo", { version: change.version, to: change.to }).catch((error) => {
      if (hasCode(error, "stale")) undoable.set([]);
      throw error;
    });
    undoable.set(undoable.get().slice(0, -1));
    record(revision, null);
  });
}
