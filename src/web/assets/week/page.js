// All the sittings together: when they are, which are planned and printed, and doing that for all at once.

import { address, api, sitting } from "../api.js";
import { callout, count, h } from "../dom.js";
import { host } from "../host.js";
import { attendanceAddress, downloadLink } from "../parts/download.js";
import { withRefusal } from "../parts/controls.js";
import { questionsView, triedCures } from "../parts/cures.js";
import { ask } from "../parts/dialog.js";
import { bullets, button, card, cells, fold, hint, link, row, table } from "../parts/widgets.js";
import { problem, say } from "../parts/words.js";
import { packLinks } from "../print/page.js";
import { rotaTrouble } from "../staff/page.js";
import { announce } from "../state/notice.js";
import { perform } from "../state/saving.js";
import { seen, setting } from "../state/settings.js";
import { timeline } from "./timeline.js";

/** @import {Failures, SittingState, Timeline, WeekOutcome} from "../types.js" */

const PLANS = {
  none: "No plan",
  valid: "✓ Every rule holds",
  unchecked: "⚠ A room cannot be checked",
  "needs-repair": "⚠ Needs a repair",
  question: "⚠ A question is open",
  unreadable: "⚠ Cannot be read",
};
const PACKS = { none: "Not made", current: "✓ Up to date", "out-of-date": "⚠ Out of date" };

/** @param {SittingState} state */
function sittingRow({ name, people, plan, exceptions, pack }) {
  const to = (/** @type {string} */ href, /** @type {string} */ words) =>
    h("a", { href, onclick: () => sitting.set(name) }, words);
  const but = plan === "valid" && exceptions ? `, but for ${count(exceptions, "exception")}` : "";
  return cells([h("bdi", {}, name), people, to("#plan", PLANS[plan] + but), to("#print", PACKS[pack])]);
}

/** @param {string[]} conflicts */
function conflictsView(conflicts) {
  const what =
    setting("time", "conflicts") === "back-to-back"
      ? "They sit one exam after the other, in the seat of the first. The cover sheets say so."
      : "Correct the roster, or let them sit one exam after the other.";
  return (
    conflicts.length > 0 &&
    h(
      "div",
      { class: "card" },
      fold(
        "conflicts",
        `Two exams at once: ${count(conflicts.length, "conflict")}`,
        conflicts.length <= 5,
        h(
          "p",
          {},
          what,
          " ",
          link("#people/time.conflicts", "Change this"),
          ", or ",
          downloadLink(address("/api/conflicts.csv", {}, null), "download the list"),
          ".",
        ),
        bullets(conflicts, 5000),
      ),
    )
  );
}

const attendanceCard = () =>
  card(
    "Absentees and attendance",
    row(
      downloadLink(attendanceAddress("all.xlsx"), "Workbook, with a sheet for each course"),
      downloadLink(attendanceAddress("all.csv"), "One list, as CSV"),
    ),
    hint("Absentees come first. Somebody is absent only if others were checked in at their sitting's door desk."),
  );

/** @type {() => import("../visit.js").Visit} */
export function weekPage() {
  /** @type {(WeekOutcome & {then: import("../state/keys.js").Seen}) | null} */
  let outcome = null;
  const options = { sitting: null };

  /** Nobody who has a seat is moved before the organiser has seen it. */
  const plan = (partial = false) =>
    perform({ id: "week", label: "The plans" }, async () => {
      outcome = null;
      const then = seen();
      let answer = await api("POST week/repair", { partial }, options);
      while (!answer.is_saved) {
        const { moves } = answer;
        const body = () => [h("p", {}, "They must be told, and their cards printed again."), bullets(moves)];
        if (!(await ask(`Make ${count(moves.length, "change")} of seat?`, body, "Save these changes"))) return;
        answer = await api("POST week/repair", { partial, despite: moves }, options);
      }
      outcome = partial ? null : { ...answer, then };
      if (partial || !answer.failures.length) announce(answer.errors.length ? null : `The plans are ${host.saved()}.`);
    });
  const print = () => perform({ id: "week", label: "The print packs" }, () => api("POST week/print", null, options));

  /** @param {string[]} conflicts */
  function failuresView(conflicts) {
    if (!outcome || outcome.then.version !== seen().version) return null;
    const { failures, errors, then } = outcome;
    /** @param {Failures} failure */
    const failureView = ({ sittings, status, reasons, cures }) =>
      card(
        `${status === "impossible" ? "No plan can seat everyone" : "No plan was found"} in ${sittings.length > 2 ? count(sittings.length, "sitting") : sittings.join(" and ")}`,
        sittings.length > 2 && hint(sittings.join(", ")),
        reasons.map((reason) => problem(reason)),
        !reasons.length &&
          conflicts.length > 0 &&
          problem("Some people have two exams at once.", link("#sittings/conflicts", "See who")),
        triedCures(cures, then, plan),
      );
    return [
      failures.map(failureView),
      errors.map((error) => problem(error)),
      failures.length > 0 && row(button("Seat everybody else", () => plan(true))),
    ];
  }

  /**
   * @param {SittingState[]} sittings
   * @param {Timeline} times
   */
  function view(sittings, { days, questions, conflicts, repeats, files }) {
    const noun = setting("rules", "rounds") ? "round" : "sitting";
    const inState = (/** @type {string} */ state) => sittings.filter(({ plan }) => plan === state).length;
    const [unplanned, broken] = [inState("none"), inState("needs-repair")];
    const hasTimetables = sittings.every(({ week_pack }) => week_pack === "current");
    const isPrinted = hasTimetables && sittings.every(({ pack }) => pack === "current");
    const work = unplanned
      ? `Plan ${count(unplanned, noun)}${broken ? `, and repair ${broken}` : ""}`
      : `Repair ${count(broken, noun)}`;
    const actions = row(
      unplanned + broken > 0 && button(work, () => plan(), { class: "main" }),
      unplanned === 0 &&
        button("Make all print packs", print, { class: inState("valid") === sittings.length && !isPrinted && "main" }),
    );
    return [
      questionsView(questions) || withRefusal("week", actions),
      h("div", { role: "status" }, failuresView(conflicts)),
      repeats && h("p", {}, say(repeats)),
      hasTimetables && packLinks("/week", files),
      conflictsView(conflicts),
      table("Sittings", ["Sitting", "People", "Plan", "Print pack"], sittings.map(sittingRow)),
      sittings.some(({ week_pack }) => week_pack === "out-of-date") &&
        callout("problem", "What was printed for all sittings together is out of date."),
      unplanned < sittings.length && attendanceCard(),
      days.map(timeline),
      noun === "sitting" &&
        hint(
          days.length > 0 && "The pale end of a bar is extra time and changeover. ",
          "Lengths are set under ",
          link("#people/time", "People"),
          ", a room is closed for a day under ",
          link("#rooms", "Rooms"),
          ", and one seat for the whole week is chosen under ",
          link("#rules/rules.same_seat", "Rules"),
          ".",
        ),
    ];
  }
  return {
    async load() {
      const [sittings, times, ofRota] = await Promise.all([
        api("GET week", null, options),
        api("GET week/timeline", null, options),
        rotaTrouble(),
      ]);
      const none = () =>
        h(
          "p",
          {},
          "This event has one sitting. For several, choose a column as ",
          link("#people/roster.sitting", "Sitting"),
          ".",
        );
      return () => [
        h("h1", {}, "Sittings"),
        ofRota,
        sittings.some(({ name }) => name) ? view(sittings, times) : none(),
      ];
    },
  };
}
