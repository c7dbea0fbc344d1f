// A button for each cure that a refusal or a problem comes with.

import { api } from "../api.js";
import { withoutColumns } from "../state/keys.js";
import { announce } from "../state/notice.js";
import { perform, save } from "../state/saving.js";
import { seen } from "../state/settings.js";
import { setMember } from "./controls.js";
import { ask } from "./dialog.js";
import { LABELS } from "./labels.js";
import { button, link } from "./widgets.js";

/** @param {number} [line] By default the whole plan goes. */
const salvage = (line) =>
  perform({ id: "salvage", label: "The plan" }, async () => {
    const warning = () => "Everyone loses their seat, and you make the plan again. A copy of the file is kept.";
    if (!line && !(await ask("Set the whole plan aside?", warning, "Set it aside"))) return;
    const { copy } = await api("POST seating/salvage", { line });
    announce(`Done. The plan as it was is kept in the event's folder, as ${copy}.`);
  });

/** @param {import("../types.js").Cure | null | undefined} cure */
export function cureButtons(cure) {
  switch (cure?.kind) {
    case "ignore": {
      const label = LABELS["roster.ignore"];
      return button(`Leave out ${cure.who}`, () => setMember(["roster", "ignore"], cure.who, true, { label }));
    }
    case "forget-column": {
      const label = `Stop using the column ${cure.column}`;
      return button(label, () => save({ id: "forget", label }, withoutColumns(seen().keys, [cure.column])));
    }
    case "drop-plan-row":
      return [
        cure.line && button(`Drop line ${cure.line} of the plan`, () => salvage(cure.line ?? undefined)),
        " ",
        button("Set the whole plan aside", () => salvage()),
      ];
    case "need":
      return link("#people/needs", LABELS.needs);
    default:
      return null;
  }
}
