// What an open page gives the window.

import type { Content } from "./dom.js";

/** Draws what was read, with the state as it is by then. */
export type View = () => Content;

export type Visit = {
  /** It is called again after each change. */
  load: () => Promise<View>;
  /** What stays in sight at the foot of the window. */
  footer?: View;
  /** While it is, changes that were made elsewhere wait. */
  isInUse?: () => boolean;
};
