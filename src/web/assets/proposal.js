// Makes or repairs the plan, and shows what would change before anything is saved.

import { api, hasCode } from "./api.js";
import { count, fill, h, notify } from "./dom.js";

/**
 * @param {boolean} hasPlan
 * @param {HTMLElement} panel
 * @param {() => Promise<void>} reload
 */
export function proposeButtons(hasPlan, panel, reload) {
  /** @param {import("./types.js").ProposalRequest} request */
  async function propose(request) {
    buttons.forEach((button) => (button.disabled = true));
    fill(panel, h("p", { class: "plain" }, "Searching… The door desk keeps working meanwhile."));
    const proposal = await api("POST proposals", request)
      .catch((error) => {
        if (!hasCode(error, "unknown-need")) throw error;
      })
      .finally(() => {
        buttons.forEach((button) => (button.disabled = false));
        fill(panel);
      });
    if (!proposal) {
      const link = h("a", { href: "#people" }, "Say what they mean");
      return fill(panel, h("p", { class: "problem" }, "Some people have needs that no seat is tagged with. ", link));
    }
    const { number, summary, lines, present } = proposal;
    const accept = async () => {
      await api("POST proposals/accept", { number });
      notify("The plan is saved.");
      await reload();
    };
    const isFull = summary.status === "planned";
    if (isFull && !hasPlan) return accept();
    if (isFull && !summary.changed) return fill(panel, h("p", { class: "good" }, "There is nothing to repair."));
    const mayBeSmaller = isFull && !request.fresh && summary.moved.length > summary.moves_at_least;
    const headline = {
      planned: `${count(summary.moved.length, "person")} would move`,
      impossible: "No plan can seat everyone",
      "not-found": "No plan was found that seats everyone",
    };
    const changes = /** @type {const} */ ([
      ["joined", "Would get a seat"],
      ["left", "Would leave the plan"],
      ["moved", "Would move"],
      ["unseated", "Would have no seat"],
    ]).filter(([key]) => lines[key].length);
    const items = (/** @type {string[]} */ texts) =>
      h(
        "ul",
        {},
        texts.slice(0, 500).map((text) => h("li", {}, text)),
      );
    fill(
      panel,
      h(
        "article",
        { class: "card" },
        h("h2", {}, headline[summary.status]),
        summary.reasons.map((reason) => h("p", { class: "problem" }, reason.replaceAll("`", ""))),
        summary.cures.length > 0 && [
          h("p", {}, "Each of these was tried, and gives a plan:"),
          items(summary.cures.map(({ says }) => says.replaceAll("`", ""))),
        ],
        summary.renamed.map(({ from, to }) =>
          h(
            "p",
            { class: "plain" },
            `${from} is taken to be called ${to} now. If that is another room, all who were in ${from} must be told.`,
          ),
        ),
        mayBeSmaller &&
          h(
            "p",
            { class: "plain" },
            `This may not be the smallest repair: any must move at least ${count(summary.moves_at_least, "person")}.`,
          ),
        request.fresh &&
          present > 0 &&
          h("p", { class: "problem" }, `This may move the ${count(present, "person")} who have checked in.`),
        changes.map(([key, title]) =>
          h(
            "details",
            { open: lines[key].length <= 15 },
            h("summary", {}, `${title} (${lines[key].length})`),
            items(lines[key]),
          ),
        ),
        h(
          "div",
          { class: "row" },
          summary.changed &&
            h(
              "button",
              { class: isFull && "main", onclick: accept },
              isFull ? "Save these changes" : `Save the plan that seats ${summary.seated} of ${summary.people}`,
            ),
          (summary.status === "not-found" || mayBeSmaller) &&
            !request.effort &&
            h("button", { onclick: () => propose({ ...request, effort: 10 }) }, "Search ten times longer"),
          !isFull && [h("a", { href: "#rules" }, "Change the rules"), h("a", { href: "#rooms" }, "Add a room")],
          h("button", { onclick: () => fill(panel) }, "Cancel"),
        ),
      ),
    );
  }
  const buttons = [
    h("button", { class: "main", onclick: () => propose({}) }, hasPlan ? "Repair the plan" : "Make the plan"),
  ];
  if (hasPlan)
    buttons.push(h("button", { onclick: () => propose({ fresh: true, seed: Date.now() % 1000 }) }, "Start again"));
  return buttons;
}
