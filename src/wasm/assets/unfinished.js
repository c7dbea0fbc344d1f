// Work that this tab has, and that is in neither the event nor its copies.

import { count } from "../../web/assets/dom.js";
import { hasEarlyKeys } from "../../web/assets/door/early.js";
import { outbox } from "../../web/assets/door/outbox.js";
import { draft } from "../../web/assets/rooms/draft.js";

/** In words, or empty if there is none. */
export function unfinishedWork() {
  const [{ unsent, problems }, drawing] = [outbox, draft.get()];
  return [
    unsent.length && `${count(unsent.length, "scan")} that could not be stored`,
    problems.length && `${count(problems.length, "scan")} to look at`,
    hasEarlyKeys() && "what was scanned before the door desk was open",
    drawing?.isChanged && `the drawing of ${drawing.name || "a new room"}`,
  ]
    .filter(Boolean)
    .join("; ");
}
