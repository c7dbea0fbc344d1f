// The sections of the Rules page: each one's keys, words, picture and controls, and which a kind of event has in view.

import { listOf, NUMBER, radioSetting, selectSetting, textSetting, ticksSetting } from "../parts/controls.js";
import { h } from "../dom.js";
import { isInformal } from "../parts/kinds.js";
import { LABELS, NEIGHBOURS } from "../parts/labels.js";
import { hint, row } from "../parts/widgets.js";
import { tagsOf } from "../people/columns.js";
import { setting } from "../state/settings.js";
import { amongNeighbours, byColumn, groupRule, IN_EACH_PLACE } from "./groups.js";
import { numberOrder } from "./order.js";
import { earlierPlans, pairs } from "./pairs.js";
import { withinSetting } from "./within.js";

/** @import {EventKind, PairLine, RosterView} from "../types.js" */
/** @typedef {{kind: EventKind, roster: RosterView, columns: string[], lines: PairLine[] | Error}} Facts */

/**
 * @typedef {object} Section
 * @property {string[]} keys It is unfolded if one of them is set.
 * @property {string} picture
 * @property {{usual: string} & Partial<Record<EventKind, string>>} title
 * @property {(facts: Facts) => import("../dom.js").Content} view
 */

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

/** @type {Record<string, Section>} */
export const SECTIONS = {
  spacing: {
    keys: ["spacing"],
    picture: "A.A.A/...../A.A.A",
    title: { usual: LABELS["rules.spacing"] },
    view: () =>
      withinSetting(["rules", "spacing"], LABELS["rules.spacing"], "Which seats stay empty next to everyone?", "none"),
  },
  apart: {
    keys: ["apart"],
    picture: "ABABA/CDCDC/ABABA",
    title: { usual: LABELS["rules.apart"], contest: "Keep schools or groups apart" },
    view: ({ columns }) =>
      groupRule("apart", "People with the same value, such as a school or a course, are never neighbours.", columns),
  },
  fill: {
    keys: ["fill"],
    picture: "AAAAA/AAA../.....",
    title: { usual: LABELS["rules.fill"] },
    view: () =>
      setting("rules", "order")
        ? hint("The number order decides this.")
        : radioSetting(["rules", "fill"], "Where do people go first?", FILLS),
  },
  order: {
    keys: ["order"],
    picture: "147/258/369",
    title: { usual: LABELS["rules.order"], classroom: "Alphabetical or number order" },
    view: ({ columns }) => numberOrder(columns),
  },
  papers: {
    keys: ["papers"],
    picture: "ABCAB/CABCA/BCABC",
    title: { usual: LABELS["rules.papers"] },
    view: () => [
      hint(
        "Each person gets a version, so that neighbours differ. On a finished plan they are dealt at once, and nobody moves.",
      ),
      textSetting(["rules", "papers"], PAPERS, { placeholder: "such as A, B, C, D", size: 24 }),
    ],
  },
  together: {
    keys: ["together"],
    picture: "AAABB/CC.BB/CCDDD",
    title: {
      usual: "Teams sit together",
      dinner: "Couples and parties sit together",
      classroom: "Work groups sit together",
    },
    view: ({ columns }) => [hint("Side by side, and never at two tables."), byColumn("together", columns)],
  },
  rivals: {
    keys: ["rivals"],
    picture: "AA.BB/AA.BB/..C..",
    title: { usual: LABELS["rules.rivals"], contest: "Teams keep clear of each other" },
    view: ({ columns }) => groupRule("rivals", "People with different values are never neighbours.", columns),
  },
  alternate: {
    keys: ["prefer_apart"],
    picture: "AB BA/BA AB/AB AA",
    title: {
      usual: LABELS["rules.prefer_apart"],
      classroom: "Boy-girl, or other groups in turn",
      dinner: "Men and women, or other groups, in turn",
    },
    view: ({ kind, columns }) =>
      isInformal(kind)
        ? groupRule(
            "prefer_apart",
            "Neighbours differ in this column, as far as the numbers allow.",
            columns,
            amongNeighbours("beside", "Take turns"),
          )
        : groupRule(
            "prefer_apart",
            "A few neighbours with the same value are allowed if there is no other way.",
            columns,
          ),
  },
  table: {
    keys: ["same_table"],
    picture: " A   B /A A B B/ A   C ",
    title: { usual: LABELS["rules.same_table"], dinner: "Family and friends share a table" },
    view: ({ columns }) => [
      hint("Each group is at as few tables as can be, on any chairs."),
      byColumn("same_table", columns),
    ],
  },
  room: {
    keys: ["same_room", "same_building"],
    picture: "AA|BB/AA|BC/A.|CC",
    title: { usual: "Share a room or a building", "exam-week": "Keep each course in one room" },
    view: ({ columns }) => row(byColumn("same_room", columns), byColumn("same_building", columns)),
  },
  far: {
    keys: ["far"],
    picture: "A...A/..A../A...A",
    title: { usual: LABELS["rules.far"] },
    view: ({ columns }) => byColumn("far", columns),
  },
  mix: {
    keys: ["mix"],
    picture: " A   B /B C C A/ D   D ",
    title: { usual: LABELS["rules.mix"], classroom: "Mixed tables", dinner: "Mixed tables" },
    view: ({ columns }) => groupRule("mix", "Each table or room gets its share of each value.", columns, IN_EACH_PLACE),
  },
  rounds: {
    keys: ["rounds", "meet"],
    picture: "AB|AC|AD/CD|BD|BC",
    title: { usual: "Rounds, with new people each time" },
    view: rounds,
  },
  pairs: {
    keys: ["pairs"],
    picture: "A.×.A/...../.BB..",
    title: {
      usual: LABELS["rules.pairs"],
      classroom: "Pupils to keep apart, or together",
      dinner: "Guests to keep apart, or together",
    },
    view: ({ lines, roster }) => pairs(lines, roster),
  },
  unlike: {
    keys: ["unlike"],
    picture: "AB|DA/CD|BC",
    title: { usual: LABELS["rules.unlike"] },
    view: earlierPlans,
  },
  tags: {
    keys: ["reserve", "needs", "sockets"],
    picture: "★★AAA/AAAAA/AAAϟA",
    title: { usual: "Reserved seats, power and sockets" },
    view: ({ roster }) => tagRules(roster),
  },
  spare: {
    // A new exam has some, which is no reason to look at them.
    keys: [],
    picture: "AAAAA/AAAAA/AA???",
    title: { usual: LABELS["rules.spare"] },
    view: ({ roster }) => latecomers(roster),
  },
  week: {
    keys: ["same_seat"],
    picture: "A.|A.|A./..|..|..",
    title: { usual: "The same seat in every sitting" },
    view: ({ roster }) => [hint("For people with these needs."), ticksSetting(["rules", "same_seat"], tagsOf(roster))],
  },
};

/** @type {Record<EventKind, string[]>} */
export const IN_VIEW = {
  exam: ["spacing", "apart", "fill"],
  "exam-week": ["spacing", "apart", "room"],
  classroom: ["alternate", "pairs", "mix"],
  dinner: ["together", "table", "pairs", "rounds"],
  contest: ["together", "rivals", "apart", "spacing"],
};
