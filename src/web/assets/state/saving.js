// Sends changes to the settings, one at a time, and asks first where one would lose something.

import { api, hasCode, Refused } from "../api.js";
import { ask, closeDialog } from "../parts/dialog.js";
import { effectsView } from "../parts/effects.js";
import { isSame, valueAt } from "./keys.js";
import { attempt, dismiss, notice, typed } from "./notice.js";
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
  const retry = () => save(control, changes, { then, ...terms });
  const [edit, refuse] = [{ changes, isSaved: false }, attempt(control, { changes, retry })];
  const pathsOf = (/** @type {Change[]} */ some = []) => some.map(({ path }) => path);
  if (!terms.question) pending.add(edit);
  return enqueue(async () => {
    edit.isSaved = await send(control.label, changes, { then, ...terms }).catch(refuse);
    closeDialog();
    if (!edit.isSaved) pending.delete(edit);
    // A later change to the same makes up for a refusal.
    else if (isSame(pathsOf(notice.refusals.get(control.id)?.changes), pathsOf(changes)))
      notice.refusals.delete(control.id);
    if (edit.isSaved && changes.some(({ path, value }) => path[2] === "scale" && value)) retryWithScale();
    return edit.isSaved;
  });
}

/** A distance that was refused since a room had no scale is tried again, now that one has got it. */
function retryWithScale() {
  for (const [id, { error, retry }] of [...notice.refusals]) {
    const parts = error instanceof Refused ? error.parts : [];
    const lacksScale = parts.some(
      (part) => typeof part === "object" && "setting" in part && part.setting.key === "rooms.scale",
    );
    if (lacksScale) retry?.().then((isSaved) => isSaved && !typed.get(id)?.isDirty && dismiss(id));
  }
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
 * @param {() => Promise<unknown>} [retry]
 */
export function perform(control, work, retry) {
  const refuse = attempt(control, { retry });
  return enqueue(() => work().catch(refuse).finally(closeDialog));
}

/**
 * A change by another route, which counts only if nobody else has changed the settings since the user saw them.
 * @param {Control} control
 * @param {(version: string) => Promise<import("../types.js").Revision>} request
 * @returns {Promise<boolean>}
 */
export function revise(control, request) {
  const then = seen();
  return perform(
    control,
    async () => {
      if (!isOwn(then)) throw conflict();
      record(await request(latest.version), control.label);
      return true;
    },
    () => revise(control, request),
  );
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
