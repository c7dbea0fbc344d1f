// What the web page itself refuses. Each goes to the pages as a route's refusal would.

import { Refused } from "../../web/assets/api.js";

/** @type {(code: import("../../web/assets/types.js").Code, words: string) => Refused} */
const refusal = (code, words) => new Refused({ code, cure: null, error: [{ words }] });

/** @param {unknown} cause */
export const storeFailed = (cause) =>
  refusal(
    "storage",
    cause instanceof DOMException && cause.name === "QuotaExceededError"
      ? "This browser's store is full, so this was not stored. Save a copy; then delete events that you no longer need, or free space on this computer."
      : `This browser refuses to store or read the event, so nothing was changed. Save a copy if you can. Cause: ${cause}`,
  );

export const gone = () =>
  refusal(
    "not-found",
    "This event is no longer in this browser: it was deleted in another tab, or the browser has cleared its store. To go on, save a copy if that is offered, close the event on the page Your events, and open the copy.",
  );

export const contended = () =>
  refusal("storage", "The event kept changing meanwhile, so this was not done. Try again.");

export const unreadable = () =>
  refusal(
    "unreadable",
    "The file cannot be read. If it is open in another program, close it there. Then choose it again.",
  );

export const stopped = () => refusal("ignored", "You stopped the search, and nothing was changed.");

export const crashed = () =>
  refusal(
    "internal",
    "hallplan could not do this, and nothing was changed. If you gave it a file, that may be damaged, or too large for this browser.",
  );

export const cannotRun = () =>
  refusal(
    "internal",
    "This browser cannot run hallplan. It needs Chrome or Edge 97, Firefox 113 or Safari 16.4, or a later one, with WebAssembly allowed.",
  );
