// Saves the whole event as one zip.

import { announce } from "../state/notice.js";
import { reload } from "../state/tasks.js";
import { downloadFrom } from "./download.js";

/** @returns {Promise<boolean>} Whether the browser was handed it. */
export async function saveCopy() {
  // It is to have every change that is still waiting.
  await reload();
  const isDone = await downloadFrom("/api/event.zip", "The copy");
  if (isDone) announce("The copy is with your downloads. It holds everyone's names, so keep it safe.");
  return isDone;
}
