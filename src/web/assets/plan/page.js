// The plan: whether it holds, how to make or repair it, and its rooms.

import { api, sitting } from "../api.js";
import { count, h } from "../dom.js";
import { questionsView } from "../parts/cures.js";
import { remarks } from "../parts/words.js";
import { link, row } from "../parts/widgets.js";
import { Around } from "./around.js";
import { auditView } from "./audit.js";
import { Chart } from "./chart.js";
import { Mover } from "./mover.js";
import { Movers } from "./movers.js";
import { followPointer } from "./pointer.js";
import { Proposer } from "./proposal.js";

/** @type {(signal: AbortSignal) => import("../visit.js").Visit} */
export function planPage(signal) {
  const own = sitting.get();
  /** @type {import("../types.js").PersonView[] | null} Null without a plan. */
  let seated = null;
  /** @type {typeof api} What waits in the queue is still for this sitting when its turn comes. */
  const call = (route, input) => api(route, input, { sitting: own });
  const [movers, around, chart] = [new Movers(own), new Around(call), new Chart()];
  const [proposer, mover] = [new Proposer(call, movers, signal), new Mover(call, movers, signal)];
  const press = followPointer(chart, mover, signal);
  return {
    async load() {
      const [seating, report] = await Promise.all([call("GET seating"), around.load()]);
      const { audit, people, rooms, warnings, questions } = seating;
      const heading = () => h("h1", {}, "Plan");
      seated = audit && people;
      if (!audit) {
        const intro = `There are ${count(people.length, "person")} and ${count(rooms.length, "room")}, and no plan yet.`;
        return () => [
          heading(),
          h("p", {}, intro),
          questionsView(questions) || row(proposer.buttons(false)),
          proposer.view(),
          remarks("remarks", warnings),
        ];
      }
      return () => [
        heading(),
        questionsView(questions) || auditView(seating, audit),
        row(
          !questions.length && proposer.buttons(true),
          mover.undoButton(),
          audit.pack === "out-of-date" && link("#print", "⚠ The print pack is out of date"),
        ),
        proposer.view(),
        chart.view(seating, mover, press),
        movers.view(people),
        around.view(report, people),
        remarks("remarks", warnings),
      ];
    },
    footer: () => seated && mover.view(seated, (person) => around.askAbout(person.id)),
    isInUse: () => mover.held !== null,
  };
}
