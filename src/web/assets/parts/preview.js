// Shows what a file would do, lets the user change how it is read, and saves it only then.

import { hasCode, refusalOnly, Refused } from "../api.js";
import { callout, h } from "../dom.js";
import { perform } from "../state/saving.js";
import { askForLatest, latest, record } from "../state/settings.js";
import { ask, showWaiting } from "./dialog.js";
import { say } from "./words.js";

/** @import {Content} from "../dom.js" */
/** @import {Revision, Save} from "../types.js" */

/**
 * @template {Revision} Result
 * @typedef {object} Upload
 * @property {string} title
 * @property {string} yes
 * @property {(terms: {version: string, save: Save}) => Promise<Result>} send
 * @property {(result: Result) => Content} view
 * @property {(outcome: Result | Refused, again: () => void) => Content} [options]
 */

/**
 * @template {Revision} Result
 * @param {import("../state/notice.js").Control} control
 * @param {Upload<Result>} upload
 */
export function preview(control, { title, yes, send, view, options }) {
  /** @param {Save} save */
  const outcomeOf = (save) => send({ version: latest.version, save }).catch(refusalOnly);
  return perform(control, async () => {
    showWaiting(title);
    await askForLatest();
    for (;;) {
      const outcome = await outcomeOf("never");
      const isRefused = outcome instanceof Refused;
      const main = () => (isRefused ? callout("problem", say(outcome, { hasLinks: false })) : view(outcome));
      const body = (/** @type {() => void} */ again) => [h("div", {}, main()), options?.(outcome, again)];
      const answer = await ask(isRefused ? "Nothing was added" : title, body, isRefused ? null : yes);
      if (!answer) return false;
      const saved = answer === "yes" && (await outcomeOf("now"));
      if (saved && !(saved instanceof Refused)) return (record(saved, control.label), true);
      if (saved && !hasCode(saved, "stale")) throw saved;
      // What it would do to settings that have changed meanwhile is shown anew.
      await askForLatest();
    }
  });
}
