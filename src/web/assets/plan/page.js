// The plan: whether it holds, how to make or repair it, and its rooms.

import { api, sitting } from "../api.js";
import { count, h } from "../dom.js";
import { questionsView } from "../parts/cures.js";
import { kindOf } from "../parts/kinds.js";
import { setting } from "../state/settings.js";
import { remarks } from "../parts/words.js";
import { button, link, row } from "../parts/widgets.js";
import { Stored } from "../state/stored.js";
import { Around } from "./around.js";
import { auditView, lacksOnlyPapers } from "./audit.js";
import { Chart } from "./chart.js";
import { Mover } from "./mover.js";
import { moversOf, moversView, toTell } from "./movers.js";
import { followPointer } from "./pointer.js";
import { Proposer } from "./proposal.js";

/**
 * The main one is for what comes next: a repair if something needs it, and else the plan's use.
 * @param {Proposer} proposer
 * @param {import("../types.js").SeatingView} seating
 * @param {import("../types.js").AuditView} audit
 */
function buttons(proposer, { folder }, { broken, pack }) {
  const [isBroken, isClass] = [broken.length > 0, kindOf() === "classroom"];
  /** @type {(words: string, page: string, isMain: boolean) => HTMLElement} */
  const goTo = (words, page, isMain) => button(words, () => void (location.hash = page), { class: isMain && "main" });
  return [
    // A version that was added in the file is dealt to nobody, and breaks no rule.
    (isBroken || setting("rules", "papers")) &&
      proposer.button(lacksOnlyPapers(broken) ? "Deal the papers" : "Repair the plan", {}, isBroken),
    !isBroken && goTo("Print it", "print", !isClass && pack !== "current"),
    broken.every(({ rule }) => rule === "unseated") && goTo("Show on a projector", "show", isClass && !isBroken),
    folder === null && !setting("rules", "order") && proposer.button("Next plan", { next: true }),
    proposer.button("Start again", { fresh: true, seed: Date.now() % 1000 }),
  ];
}

/** @type {(signal: AbortSignal) => import("../visit.js").Visit} */
export function planPage(signal) {
  const own = sitting.get();
  /** @type {import("../types.js").PersonView[] | null} Null without a plan. */
  let seated = null;
  /** @type {typeof api} What waits in the queue is still for this sitting when its turn comes. */
  const call = (route, input) => api(route, input, { sitting: own });
  /** @type {Mover["undoing"]} */
  const undoing = new Stored(`undoing ${own}`, []);
  /** The list stands above the room, unless it began with a move by hand: the room must not slip from under that. */
  let areMoversFirst = true;
  const onSaved = () => (undoing.set([]), (areMoversFirst = true));
  const [around, chart] = [new Around(call), new Chart()];
  const [proposer, mover] = [new Proposer(call, onSaved, signal), new Mover(call, undoing, signal)];
  let hadMovers = false;
  const press = followPointer(chart, mover, signal);
  return {
    async load() {
      const [seating, report] = await Promise.all([call("GET seating"), around.load()]);
      const { audit, people, rooms, warnings, questions } = seating;
      const heading = () => h("h1", {}, "Plan");
      seated = audit && people;
      proposer.isFirstOrPapers = !audit || lacksOnlyPapers(audit.broken);
      const movers = moversOf(seating);
      if (!hadMovers) areMoversFirst = !mover.isSending;
      hadMovers = movers.length > 0;
      if (!audit) {
        const intro = `There are ${count(people.length, "person")} and ${count(rooms.length, "room")}, and no plan yet.`;
        return () => [
          heading(),
          h("p", {}, intro),
          questionsView(questions) || row(proposer.button("Make the plan", {}, true)),
          proposer.view(),
          remarks("remarks", warnings),
        ];
      }
      return () => [
        heading(),
        questionsView(questions) || auditView(seating, audit),
        row(
          !questions.length && buttons(proposer, seating, audit),
          mover.undoButton(),
          hadMovers && !areMoversFirst && link("#plan/movers", toTell(movers)),
          audit.pack === "out-of-date" && link("#print", "⚠ The print pack is out of date"),
        ),
        proposer.view(),
        areMoversFirst && moversView(movers, call),
        chart.view(seating, mover, press),
        !areMoversFirst && moversView(movers, call),
        around.view(report, people),
        remarks("remarks", warnings),
      ];
    },
    footer: () => seated && mover.view(seated, (person) => around.askAbout(person.id)),
    isInUse: () => mover.held !== null,
  };
}
