// Notices changes that were made elsewhere, and that hallplan has stopped answering.

import { api, patience, refusalOnly } from "../api.js";
import { redraw } from "./screen.js";
import { isBusy, reload } from "./tasks.js";

const POLL_MILLISECONDS = 2000;

/** The event's files as they were just before the page was read. */
export const files = { setup: "", plans: "", folder: "", event: "", isInDoubt: false };

/** @param {() => ("setup" | "plans")[]} followed What the page depends on; nothing while it must not change. */
export async function watchFiles(followed) {
  for (;;) {
    await new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
    if (isBusy() || !followed().length) continue;
    const now = await api("GET freshness", null, { signal: patience(3) })
      .catch(refusalOnly)
      .catch(() => null);
    if (isBusy() || !followed().length) continue;
    if (!now) {
      files.isInDoubt = true;
      redraw();
    } else if (now instanceof Error || files.isInDoubt || followed().some((kind) => now[kind] !== files[kind])) {
      await reload();
    }
  }
}
