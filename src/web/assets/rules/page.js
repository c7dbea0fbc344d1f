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
import { LABELS, NEIGHBOURS } from "../parts/labels.js";
import { button, card, fold, hint, link, row, select } from "../parts/widgets.js";
import { remarks } from "../parts/words.js";
import { columnsOf, tagsOf } from "../people/columns.js";
import { isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { numberOrder } from "./order.js";
import { earlierPlans, pairs } from "./pairs.js";
import { withinSetting } from "./within.js";

/** @import {PairLine, RosterView} from "../types.js" */

/** @typedef {{usual: string, control: (path: string[], label: string, legend: string) => HTMLElement}} Reach */

/** @type {Reach} */
const AMONG_NEIGHBOURS = {
  usual: "cross",
  control: (path, label, legend) => withinSetting(path, label, legend, "cross"),
};

/** @type {Reach} */
const IN_EACH_PLACE = {
  usual: "table",
  control: (path, _, legend) =>
    radioSetting(path, legend, [
      ["table", "At each table"],
      ["room", "In each room"],
    ]),
};

/**
 * A rule for any number of columns, each with its own reach. Choosing a column saves it.
 * @param {string} key
 * @param {string} explanation
 * @param {string[]} columns
 */
function groupRule(key, explanation, columns, { usual, control } = AMONG_NEIGHBOURS) {
  const [id, label, used] = [`rules.${key}`, LABELS[`rules.${key}`], Object.keys(setting("rules", key) ?? {}).sort()];
  /** @param {string} column */
  function existing(column) {
    const path = ["rules", key, column];
    const remove = button("Remove", () => set(path, null, label, id), {
      "aria-label": `Remove the rule for ${column}`,
    });
    return h("div", { class: "row", "data-key": idOf(path) }, control(path, label, `By ${column}`), remove);
  }
  const others = columns.filter((column) => !used.some((known) => isAlike(known, column)));
  const adder = select(id, [["", "Choose a column…"], ...others], "", (column) =>
    set(["rules", key, column], usual, label, id),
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

const rounds = () => [
  hint("Everyone is seated once in each round. People with a fixed seat or table stay there, as hosts."),
  row(
    textSetting(["rules", "rounds"], NUMBER, { label: "Number of rounds", size: 5 }),
    selectSetting(["rules", "meet"], [["", "The same table, or else all round"], ...NEIGHBOURS], {
      label: "Who has met, in rounds and in earlier plans",
    }),
  ),
];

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
  ["", "As usual: even tables, or else near the doors"],
  ["near", "Near the doors"],
  ["even", "Evenly filled tables"],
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
    h(
      "p",
      {},
      "Each change counts at once, and none is needed. ",
      link(setting("rules", "rounds") ? "#sittings" : "#plan", "Next: the plan"),
    ),
    card(
      LABELS["rules.spacing"],
      withinSetting(["rules", "spacing"], LABELS["rules.spacing"], "Which seats stay empty next to everyone?", "none"),
    ),
    card(
      LABELS["rules.apart"],
      groupRule("apart", "People with the same value, such as a school or a course, are never neighbours.", columns),
    ),
    card(
      LABELS["rules.fill"],
      setting("rules", "order")
        ? hint("The number order decides this.")
        : radioSetting(["rules", "fill"], "Where do people go first?", FILLS),
    ),
    folded(LABELS["rules.order"], "order", numberOrder(columns)),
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
      "prefer_apart same_room same_table same_building far",
      groupRule("prefer_apart", "A few neighbours with the same value are allowed if there is no other way.", columns),
      row(["same_table", "same_room", "same_building", "far"].map((key) => byColumn(key, columns))),
    ),
    folded(
      LABELS["rules.mix"],
      "mix",
      groupRule("mix", "Each table or room gets its share of each value.", columns, IN_EACH_PLACE),
    ),
    folded("Rounds, with new people each time", "rounds meet", rounds()),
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
