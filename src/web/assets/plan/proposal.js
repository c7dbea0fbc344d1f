// Makes or repairs the plan, and shows what would change before anything is saved.

import { hasCode, sitting } from "../api.js";
import { callout, count, h } from "../dom.js";
import { host } from "../host.js";
import { triedCures } from "../parts/cures.js";
import { bullets, button, link, row } from "../parts/widgets.js";
import { problem, say } from "../parts/words.js";
import { announce, attempt } from "../state/notice.js";
import { redraw } from "../state/screen.js";
import { seen } from "../state/settings.js";
import { enqueue, reload } from "../state/tasks.js";

/** @import {ProposalRequest, ProposalView} from "../types.js" */
/** @import {Seen} from "../state/keys.js" */
/** @typedef {ProposalView & {request: ProposalRequest, then: Seen}} Proposal */

const LISTS = /** @type {const} */ ([
  ["joined", "Would get a seat"],
  ["left", "Would leave the plan"],
  ["moved", "Would move"],
  ["unseated", "Would have no seat"],
]);

/** @param {Proposal} proposal */
const mayBeSmaller = ({ summary, request }) =>
  summary.status === "planned" && !request.fresh && summary.moved.length > summary.moves_at_least;

/** @param {Proposal["summary"]} summary */
const unproved = (summary) => summary.unproved && callout("plain", say(summary.unproved));

/** @param {Proposal} proposal */
function cautions(proposal) {
  const { summary, request, present } = proposal;
  const plain = (/** @type {string} */ text) => callout("plain", text);
  return [
    summary.renamed.map(({ from, to }) =>
      plain(`${from} is taken to be called ${to} now. If that is another room, all who were in ${from} must be told.`),
    ),
    mayBeSmaller(proposal) &&
      plain(`This may not be the smallest repair: any must move at least ${count(summary.moves_at_least, "person")}.`),
    unproved(summary),
    summary.cut_short && plain("The search ran out of time, so a better plan may exist."),
    request.next &&
      plain(
        `Seats and neighbours are new, as far as can be. The plan that you have now is put away${present ? `, with its ${count(present, "check-in")}` : ""}.`,
      ),
    request.fresh &&
      present > 0 &&
      callout("problem", `This may move those who have checked in (${count(present, "person")}).`),
  ];
}

export class Proposer {
  /** @type {import("../visit.js").View} */
  panel = () => null;
  isWorking = false;
  /** Whether all that is wanted is a first plan, or papers for one. Those need no second look. */
  isFirstOrPapers = false;

  /**
   * @param {typeof import("../api.js").api} call
   * @param {() => void} onSaved
   * @param {AbortSignal} left Aborted once the page is left.
   */
  constructor(call, onSaved, left) {
    this.left = left;
    this.call = call;
    this.onSaved = onSaved;
  }

  /** @param {import("../visit.js").View} panel */
  show(panel = () => null) {
    this.panel = panel;
    redraw();
  }

  /** @param {ProposalRequest} request */
  async propose(request) {
    this.isWorking = true;
    announce(null);
    this.show(() => callout("plain", "Searching… The door desk keeps working meanwhile."));
    try {
      // The search is to see every change that is still waiting.
      await reload();
      const proposal = { request, then: seen(), ...(await this.call("POST proposals", request)) };
      const { status, changed, moved } = proposal.summary;
      const isQuiet = this.isFirstOrPapers && !request.fresh && !request.next;
      if (status === "planned" && !changed) {
        this.show();
        announce("There is nothing to repair. For new wishes or earlier plans to count, choose Start again.");
      } else if (status === "planned" && isQuiet && !moved.length) await this.accept(proposal);
      else this.show(() => this.card(proposal));
    } catch (error) {
      const needs = () =>
        problem("Some people have needs that no seat is tagged with.", link("#people/needs", "Say what they mean"));
      this.show(hasCode(error, "unknown-need") ? needs : () => problem(error));
    }
    this.isWorking = false;
  }

  /** @param {Proposal} proposal */
  async accept({ number, summary, request }) {
    const refuse = attempt({ id: "proposal", label: "The plan" });
    await enqueue(async () => {
      try {
        await this.call("POST proposals/accept", { number });
        this.onSaved();
        announce(`The plan is ${host.saved()}.`);
        this.show(() => unproved(summary));
      } catch (error) {
        if (this.left.aborted) refuse(error);
        this.show(() =>
          problem(
            error,
            button("Search again", () => this.propose(request)),
          ),
        );
      }
    });
  }

  /** @param {Proposal} proposal */
  card(proposal) {
    const { summary, lines, request } = proposal;
    const isFull = summary.status === "planned";
    const headline = {
      planned: request.next
        ? "The next plan is ready"
        : `${count(summary.moved.length, "person")} would move${summary.joined.length ? `, and ${summary.joined.length} would get a seat` : ""}`,
      impossible: "No plan can seat everyone",
      "not-found": "No plan was found that seats everyone",
    };
    const list = (/** @type {(typeof LISTS)[number]} */ [key, title]) =>
      lines[key].length > 0 &&
      h(
        "details",
        { "data-key": key, open: lines[key].length <= 15 },
        h("summary", {}, `${title} (${lines[key].length})`),
        bullets(lines[key]),
      );
    const agreement = isFull
      ? request.next
        ? "Use the next plan"
        : "Save these changes"
      : `Save the plan that seats ${summary.seated} of ${summary.people}`;
    const mayBeBetter = mayBeSmaller(proposal) || Boolean(request.fresh && summary.unproved);
    const offersLonger = (summary.status === "not-found" || mayBeBetter) && !request.effort;
    return h(
      "article",
      { class: "card" },
      h("h2", {}, headline[summary.status]),
      summary.reasons.map((reason) => problem(reason)),
      triedCures(summary.cures, proposal.then, () => this.propose(request)),
      cautions(proposal),
      LISTS.map(list),
      row(
        summary.changed && button(agreement, () => this.accept(proposal), { class: isFull && "main" }),
        offersLonger && button("Search ten times longer", () => this.propose({ ...request, effort: 10 })),
        !isFull && [link("#rules", "Change the rules"), link("#rooms", "Add a room")],
        !isFull && sitting.get() && link("#sittings", "Plan all the sittings together"),
        button("Cancel", () => this.show()),
      ),
    );
  }

  /** @type {(words: string, request: ProposalRequest, isMain?: boolean) => HTMLElement} */
  button = (words, request, isMain = false) =>
    button(words, () => this.isWorking || this.propose(request), { class: isMain && "main" });

  view = () => h("div", { id: "proposal", role: "status" }, this.panel());
}
