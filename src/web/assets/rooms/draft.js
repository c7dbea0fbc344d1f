// The drawing that is not saved yet. It outlasts a reload, and a visit to other pages.

import { confirmInTurn } from "../parts/dialog.js";
import { Stored } from "../state/stored.js";

/** @type {Stored<import("./drawing.js").Sketch | import("../floor/drawing.js").FloorSketch | null>} */
export const draft = new Stored("drawing", null);

/** @param {import("./drawing.js").Drawing | import("../floor/drawing.js").FloorDrawing} drawing */
export async function startDrawing(drawing) {
  const warning = `The drawing of ${draft.get()?.name || "a new room"} is not saved yet, and would be lost.`;
  const isAgreed =
    !draft.get()?.isChanged || (await confirmInTurn("Start another drawing?", warning, "Discard it and start"));
  if (!isAgreed) return;
  draft.set(drawing.sketch());
  location.hash = "#draw";
}
