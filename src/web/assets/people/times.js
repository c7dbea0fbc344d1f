// When the sittings are, as they were read, and what says how long people stay.

import { count, h } from "../dom.js";
import { listSetting, selectSetting, TEXT, textSetting } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { bullets, fold, hint, link, row } from "../parts/widgets.js";
import { asList, isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { columnsOf } from "./columns.js";

/** @param {import("../types.js").RosterView} roster */
export function timeChoices(roster) {
  if (!asList(setting("roster", "sitting")).length && !setting("time")) return null;
  const [columns, at] = [columnsOf(roster), (/** @type {string} */ key) => ["time", key]];
  /** @type {import("../parts/controls.js").Format} */
  const length = {
    ...TEXT,
    show: (value) => (columns.some((name) => isAlike(name, String(value))) ? "" : String(value)),
  };
  const forAll = { id: "time.length", label: "Or one length for all", name: LABELS["time.duration"] };
  return h(
    "div",
    { class: "card", id: "time" },
    h("h2", {}, "Times"),
    row(
      selectSetting(at("duration"), [["", "(no column)"], ...columns]),
      textSetting(at("duration"), length, { ...forAll, placeholder: "such as 2 h" }),
      selectSetting(at("end"), [["", "(no column)"], ...columns]),
      textSetting(at("changeover"), TEXT, { placeholder: "such as 15 min" }),
    ),
    row(
      listSetting(at("extra"), columns),
      textSetting(at("usual_extra"), TEXT, { placeholder: "such as 25%" }),
      selectSetting(at("dates"), [
        ["", "As the dates show"],
        ["day-first", "Day first"],
        ["month-first", "Month first"],
      ]),
      selectSetting(at("conflicts"), [
        ["", "Stop and list them"],
        ["back-to-back", "Sit them back to back"],
      ]),
    ),
    setting("time", "untimed") && row(listSetting(at("untimed"), roster.sittings)),
    hint(
      "A seat is held until its person's own end, and then for the changeover. Extra time is read among the needs too.",
    ),
    roster.week.length > 0 &&
      fold(
        "week",
        `The week as it was read: ${count(roster.week.length, "sitting")}`,
        roster.week.length <= 8,
        bullets(roster.week),
      ),
    roster.conflicts > 0 &&
      h("p", {}, "Two exams at once: ", link("#sittings/conflicts", count(roster.conflicts, "conflict")), "."),
  );
}
