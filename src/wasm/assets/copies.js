// Says where the event is kept and what no copy has, and asks for one.

import { h } from "../../web/assets/dom.js";
import { saveCopy } from "../../web/assets/parts/copy.js";
import { line } from "../../web/assets/parts/status.js";
import { button } from "../../web/assets/parts/widgets.js";
import { reload } from "../../web/assets/state/tasks.js";
import { changedPaths } from "./stamps.js";
import { tab } from "./tab.js";

/** @import {Entry} from "./stored.js" */

/** @param {number} time */
export const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {Entry} entry */
const uncopied = ({ copy, stamps }) => changedPaths(copy?.stamps ?? {}, stamps);

/** @param {Entry} [entry] */
export const needsCopy = (entry) => Boolean(entry && uncopied(entry).length);

/** @param {Entry} entry */
export function lastCopy(entry) {
  if (!entry.copy) return "No copy has been saved.";
  return `Last copy saved ${when(entry.copy.at)}.${needsCopy(entry) ? " There are changes since." : ""}`;
}

/** @param {Entry} entry What could not be made again from the organiser's own files. */
function atStake(entry) {
  const has = (/** @type {string} */ file) => uncopied(entry).some((path) => path.endsWith(file));
  return has("/plan.csv") ? "plan" : has("/attendance.db") && "check-ins";
}

export async function saveAndNoteCopy() {
  await reload();
  const stamps = tab.event.entry?.stamps ?? {};
  // A store that is full cannot note it, and the bar then goes on asking.
  if (await saveCopy()) await tab.event.noteCopy({ at: Date.now(), stamps }).catch(() => {});
}

export function copyBar() {
  const { entry, isKept, isGone } = tab.event;
  if (!tab.isOpen || !entry) return null;
  const save = button("Save a copy", saveAndNoteCopy);
  if (isGone)
    return line(
      "due",
      "copy",
      `This event is deleted from the browser, but this tab can still save a copy. ${lastCopy(entry)}`,
      save,
    );
  const stake = atStake(entry);
  const place = isKept
    ? "Kept in this browser, which may delete it."
    : "In this tab only: closing or reloading it loses the event.";
  const words = [stake && h("b", {}, `Save a copy with the latest ${stake}. `), place, " ", lastCopy(entry)];
  return line(stake || (!isKept && needsCopy(entry)) ? "due" : "", "copy", words, save);
}
