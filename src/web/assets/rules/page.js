// The rules in plain words. The common ones come first, and the rest are folded away until they are used.

import { api, refusalOnly } from "../api.js";
import { field, h } from "../dom.js";
import {
  idOf,
  listOf,
  NUMBER,
  radioSetting,
  selectSetting,
  set,
  textSetting,
  ticksSetting,
  withRefusal,
} from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { button, card, fold, hint, link, row, select } from "../parts/widgets.js";
import { remarks } from "../parts/words.js";
import { columnsOf, tagsOf } from "../people/columns.js";
import { isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { earlierPlans, pairs } from "./pairs.js";
import { withinSetting } from "./within.js";

/** @import {PairLine, RosterView} from "../types.js" */

/**
 * A rule about neighbours, for any number of columns. Choosing a column saves it.
 * @param {string} key
 * @param {string} explanation
 * @param {string[]} columns
 */
function groupRule(key, explanation, columns) {
  const [id, label, used] = [`rules.${key}`, LABELS[`rules.${key}`], Object.keys(setting("rules", key) ?? {}).sort()];
  /** @param {string} column */
  function existing(column) {
    const path = ["rules", key, column];
    const remove = button("Remove", () => set(path, null, label, id), {
      "aria-label": `Remove the rule for ${column}`,
    });
    return h(
      "div",
      { class: "row", "data-key": idOf(path) },
      withinSetting(path, label, `By ${column}`, "cross"),
      remove,
    );
  }
  const others = columns.filter((column) => !used.some((known) => isAlike(known, column)));
  const adder = select(id, [["", "Choose a column…"], ...others], "", (column) =>
    set(["rules", key, column], "cross", label, id),
  );
  return h(
    "div",
    { "data-key": key },
    hint(explanation),
    withRefusal(id, field(`${label} by`, adder)),
    used.map(existing),
  );
}

/** @type {(key: string, columns: string[]) => HTMLElement} */
const byColumn = (key, columns) =>
  selectSetting(["rules", key], [["", "(no such rule)"], ...columns], {
    label: `${LABELS[`rules.${key}`]}, if they have the same`,
  });

/** @type {(title: string, keys: string, ...content: import("../dom.js").Content[]) => HTMLElement} */
const folded = (title, keys, ...content) =>
  h(
    "article",
    { class: "card", "data-key": keys },
    fold(
      `fold ${keys}`,
      title,
      keys.split(" ").some((key) => setting("rules", key)),
      content,
    ),
  );

/** @param {RosterView} roster */
function latecomers(roster) {
  const needs = [...new Set(["any", ...tagsOf(roster), ...Object.keys(setting("rules", "spare") ?? {})])];
  const spare = (/** @type {string} */ need) =>
    textSetting(["rules", "spare", need], NUMBER, {
      label: need === "any" ? "With no need" : `Who need ${need}`,
      size: 5,
    });
  return [
    hint("Seats stay free for so many more people, as far as the rooms allow."),
    h("div", { class: "row", id: "rules.spare" }, needs.map(spare)),
  ];
}

/** @param {RosterView} roster */
const tagRules = (roster) => [
  hint("A seat with a reserved tag goes only to somebody who needs that tag."),
  ticksSetting(["rules", "reserve"], tagsOf(roster)),
  ticksSetting(["rules", "needs"], tagsOf(roster)),
  row(textSetting(["rules", "sockets"], NUMBER, { size: 5, placeholder: "any" })),
];

/** @type {import("../parts/controls.js").Format} */
const PAPERS = {
  show: listOf().show,
  read(text) {
    if (!/\S\s*[,;]\s*\S/.test(text))
      throw new Error("Type two or more versions with commas between, such as A, B, C.");
    return listOf().read(text);
  },
};

/** @type {[string, string][]} */
const FILLS = [
  ["near", "Near the doors"],
  ["spread", "Spread out"],
  ["in-order", "One room after another"],
  ["fewest-rooms", "As few rooms as possible"],
];

/**
 * @param {RosterView} roster
 * @param {PairLine[] | Error} lines
 */
function view(roster, lines) {
  const columns = columnsOf(roster);
  return [
    h("h1", {}, "Rules"),
    h("p", {}, "Each change is saved at once, and none is needed. ", link("#plan", "Next: the plan")),
    card(
      LABELS["rules.spacing"],
      withinSetting(["rules", "spacing"], LABELS["rules.spacing"], "Which seats stay empty next to everyone?", "none"),
    ),
    card(
      LABELS["rules.apart"],
      groupRule("apart", "People with the same value, such as a school or a course, are never neighbours.", columns),
    ),
    card(LABELS["rules.fill"], radioSetting(["rules", "fill"], "Where do people go first?", FILLS)),
    folded(
      LABELS["rules.papers"],
      "papers",
      hint("Each person gets a version, so that neighbours differ."),
      textSetting(["rules", "papers"], PAPERS, { placeholder: "such as A, B, C, D", size: 24 }),
    ),
    folded(
      "Teams",
      "together rivals",
      byColumn("together", columns),
      groupRule("rivals", "People with different values are never neighbours.", columns),
    ),
    folded(
      "Groups, where it can be done",
      "prefer_apart same_room far",
      groupRule("prefer_apart", "A few neighbours with the same value are allowed if there is no other way.", columns),
      row(byColumn("same_room", columns), byColumn("far", columns)),
    ),
    folded(LABELS["rules.pairs"], "pairs", pairs(lines, roster)),
    folded(LABELS["rules.unlike"], "unlike", earlierPlans()),
    folded("Reserved seats, power and sockets", "reserve needs sockets", tagRules(roster)),
    folded(LABELS["rules.spare"], "", latecomers(roster)),
    (roster.sittings.length > 0 || setting("rules", "same_seat")) &&
      folded(
        "The same seat in every sitting",
        "same_seat",
        hint("For people with these needs."),
        ticksSetting(["rules", "same_seat"], tagsOf(roster)),
      ),
    remarks("remarks", roster.warnings),
  ];
}

/** @type {() => import("../visit.js").Visit} */
export const rulesPage = () => ({
  async load() {
    const [roster, lines] = await Promise.all([api("GET people"), api("GET pairs").catch(refusalOnly)]);
    return () => view(roster, lines);
  },
});
