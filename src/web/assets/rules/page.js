// The rules in plain words. The few that suit the kind of event come first, and the rest are folded away until they are used.

import { api, refusalOnly } from "../api.js";
import { callout, h } from "../dom.js";
import { kindSetting } from "../parts/controls.js";
import { kindOf } from "../parts/kinds.js";
import { fold, hint, link, row } from "../parts/widgets.js";
import { remarks } from "../parts/words.js";
import { columnsOf } from "../people/columns.js";
import { asList, isAlike } from "../state/keys.js";
import { setting } from "../state/settings.js";
import { rulePicture } from "./picture.js";
import { IN_VIEW, SECTIONS } from "./sections.js";

/** @import {Facts} from "./sections.js" */

/**
 * @param {string} name
 * @param {Facts} facts
 */
function section(name, facts) {
  const { keys, picture, title, view } = SECTIONS[name];
  const heading = [rulePicture(picture), title[facts.kind] ?? title.usual];
  const isInUse = keys.some((key) => setting("rules", key));
  const content = IN_VIEW[facts.kind].includes(name)
    ? [h("h2", {}, heading), view(facts)]
    : fold(`fold-${name}`, heading, isInUse, view(facts));
  return h("article", { class: "card rule", "data-key": name }, content);
}

/** @param {Facts} facts */
function view(facts) {
  const { kind, roster, columns } = facts;
  const hasWeek = roster.sittings.length > 0 || setting("rules", "same_seat");
  const others = Object.keys(SECTIONS).filter((name) => !IN_VIEW[kind].includes(name) && (name !== "week" || hasWeek));
  const names = [...asList(setting("roster", "id")), ...asList(setting("roster", "name"))];
  const hasOnlyNames = columns.length > 0 && columns.every((column) => names.some((name) => isAlike(name, column)));
  return [
    h("h1", {}, "Rules"),
    h(
      "p",
      {},
      "Each change counts at once, and none is needed. ",
      link(setting("rules", "rounds") ? "#sittings" : "#plan", "Next: the plan"),
    ),
    kind === "dinner" &&
      !setting("roster", "seat") &&
      !hasOnlyNames &&
      callout("plain", "Is there a head table? ", link("#people/column", "Say who sits at it"), "."),
    hasOnlyNames &&
      callout(
        "plain",
        "Your list has only names. For a rule about groups, add a column in a spreadsheet, or ",
        link("#people/column", "type one in here"),
        ".",
      ),
    IN_VIEW[kind].map((name) => section(name, facts)),
    row(h("h2", {}, "More rules"), kindSetting()),
    others.map((name) => section(name, facts)),
    remarks("remarks", roster.warnings),
    hint(
      "To try the three contest problems that hallplan began with, go to the ",
      link("#playground", "playground"),
      ".",
    ),
  ];
}

/** @type {() => import("../visit.js").Visit} */
export const rulesPage = () => ({
  async load() {
    const [roster, lines] = await Promise.all([api("GET people"), api("GET pairs").catch(refusalOnly)]);
    return () => view({ kind: kindOf(), roster, columns: columnsOf(roster), lines });
  },
});
