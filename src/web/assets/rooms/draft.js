// The drawing that is not saved yet. It outlasts a reload, and a visit to other pages.

import { confirmInTurn } from "../parts/dialog.js";
import { Stored } from "../state/stored.js";

/** @type {Stored<import("./drawing.js").Sketch | null>} */
export const draft = new Stored("drawing", null);

/** @param {import("./drawing.js").Drawing} drawing */
export async function startDrawing(drawing) {
  const warning = `The drawing of ${draft.get()?.name || "a new room"} is not saved yet, and would be lost.`;
  const isAgreed =
    !draft.get()?.isChanged || (await confirmInTurn("Start another drawing?", warning, "Discard it and start"));
  if (!isAgreed) return;
  draft.set(drawing.sketch());
  location.hash = "#draw";
}
