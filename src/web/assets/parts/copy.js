// Saves the whole event as one zip.

import { count } from "../dom.js";
import { outbox } from "../door/outbox.js";
import { announce } from "../state/notice.js";
import { reload } from "../state/tasks.js";
import { confirmInTurn } from "./dialog.js";
import { downloadFrom } from "./download.js";

/** @returns {Promise<boolean>} Whether the browser was handed it. */
export async function saveCopy() {
  // It is to have every change that is still waiting.
  await reload();
  const lack = `It will lack the ${count(outbox.unsent.length, "scan")} that the door desk has not sent yet.`;
  if (outbox.unsent.length && !(await confirmInTurn("Save a copy now?", lack, "Save it all the same"))) return false;
  const isDone = await downloadFrom("/api/event.zip", "The copy");
  if (isDone) announce("The copy is with your downloads. It holds everyone's names, so keep it safe.");
  return isDone;
}
