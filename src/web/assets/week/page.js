// All the sittings together: which are planned and printed, and doing that for all at once.

import { api, sitting } from "../api.js";
import { callout, count, h } from "../dom.js";
import { withRefusal } from "../parts/controls.js";
import { button, cells, hint, link, row, table } from "../parts/widgets.js";
import { perform } from "../state/saving.js";

/** @import {SittingState} from "../types.js" */

const PLANS = {
  none: "No plan",
  valid: "✓ Every rule holds",
  unchecked: "⚠ A room cannot be checked",
  "needs-repair": "⚠ Needs a repair",
  unreadable: "⚠ Cannot be read",
};
const PACKS = { none: "Not made", current: "✓ Up to date", "out-of-date": "⚠ Out of date" };
const FILES = [
  ["index.html", "Overview of the week"],
  ["find.html", "Timetables"],
  ["mail-merge.csv", "Mail merge"],
];

/** @param {SittingState} state */
function sittingRow({ name, people, plan, exceptions, pack }) {
  const to = (/** @type {string} */ href, /** @type {string} */ words) =>
    h("a", { href, onclick: () => sitting.set(name) }, words);
  const but = plan === "valid" && exceptions ? `, but for ${count(exceptions, "exception")}` : "";
  return cells([h("bdi", {}, name), people, to("#plan", PLANS[plan] + but), to("#print", PACKS[pack])]);
}

/** @type {() => import("../visit.js").Visit} */
export function weekPage() {
  let hasTried = false;
  /** @type {(route: "POST week/plan" | "POST week/print", label: string) => Promise<unknown>} */
  const run = (route, label) =>
    perform({ id: "week", label }, async () => {
      await api(route, null, { sitting: null });
      hasTried ||= route === "POST week/plan";
    });
  /** @param {SittingState[]} sittings */
  function view(sittings) {
    const unplanned = sittings.filter(({ plan }) => plan === "none").length;
    const isPlanned = sittings.every(({ plan }) => plan === "valid");
    const hasTimetables = sittings.every(({ week_pack }) => week_pack === "current");
    const isPrinted = hasTimetables && sittings.every(({ pack }) => pack === "current");
    const actions = row(
      unplanned > 0 &&
        button(`Plan ${count(unplanned, "sitting")}`, () => run("POST week/plan", "The plans"), { class: "main" }),
      unplanned === 0 &&
        button("Make all print packs", () => run("POST week/print", "The print packs"), {
          class: isPlanned && !isPrinted && "main",
        }),
    );
    return [
      withRefusal("week", actions),
      hasTried &&
        unplanned > 0 &&
        callout(
          "problem",
          `In ${count(unplanned, "sitting")}, not everyone could be seated. Open each and make its plan, to see why and what would help.`,
        ),
      table("Sittings", ["Sitting", "People", "Plan", "Print pack"], sittings.map(sittingRow)),
      sittings.some(({ week_pack }) => week_pack === "out-of-date") &&
        callout("problem", "The week's overview, timetables and mail merge are out of date."),
      hasTimetables && row(FILES.map(([file, words]) => h("a", { href: `/week/${file}`, target: "_blank" }, words))),
      hint(
        "A room's sittings are chosen under ",
        link("#rooms", "Rooms"),
        ", and one seat for the whole week under ",
        link("#rules/rules.same_seat", "Rules"),
        ".",
      ),
    ];
  }
  return {
    async load() {
      const sittings = await api("GET week", null, { sitting: null });
      const none = () =>
        h(
          "p",
          {},
          "This event has one sitting. For several, choose a column as ",
          link("#people/roster.sitting", "Sitting"),
          ".",
        );
      return () => [h("h1", {}, "Sittings"), sittings.some(({ name }) => name) ? view(sittings) : none()];
    },
  };
}
