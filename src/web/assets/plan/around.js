// Who sits or sat around somebody.

import { address, patience, refusalOnly } from "../api.js";
import { field, h } from "../dom.js";
import { fetchFile } from "../parts/download.js";
import { NEIGHBOURS } from "../parts/labels.js";
import { cells, fold, form, hint, selectField, table } from "../parts/widgets.js";
import { problem, remarks } from "../parts/words.js";
import { isAlike } from "../state/keys.js";
import { reload } from "../state/tasks.js";

/** @import {AroundView, Inquiry, PersonView, Sitter} from "../types.js" */
/** @typedef {{answer: AroundView | Error, map: string | null} | null} Report */

/** @param {Report & {}} report */
function reportView({ answer, map }) {
  if (answer instanceof Error) return problem(answer);
  const { person, neighbours, has_log, warnings } = answer;
  const time = (/** @type {string | null} */ at) => (at ? new Date(at).toLocaleString() : has_log && "not checked in");
  const line = (/** @type {Sitter} */ { direction, seat, name, id, paper, checked_in_at, moved_at }) =>
    cells([direction, seat, name, id, paper, [time(checked_in_at), moved_at && `; moved here ${time(moved_at)}`]]);
  return [
    h("h2", {}, `Around ${person.name || person.id}, ${person.room} ${person.seat}`),
    remarks("around-remarks", warnings),
    table("Neighbours", ["Where", "Seat", "Name", "Id", "Paper", "Checked in"], [person, ...neighbours].map(line)),
    hint(
      !neighbours.length && "Nobody is that near. ",
      "This goes by the seats that people were sent to, and cannot know of any who took another.",
    ),
    map &&
      h(
        "a",
        { href: map, download: "around.svg", title: "Download this map" },
        h("img", { src: map, alt: "A map of these seats" }),
      ),
  ];
}

export class Around {
  /** @type {Inquiry} */
  inquiry = { id: "", within: "around" };

  /** @param {typeof import("../api.js").api} call */
  constructor(call) {
    this.call = call;
  }

  /** @returns {Promise<Report>} */
  async load() {
    const { inquiry } = this;
    if (!inquiry.id) return null;
    const svg = fetchFile(address("/api/around.svg", inquiry), patience(6)).then((file) => file.text());
    const map = svg.then(
      (text) => `data:image/svg+xml,${encodeURIComponent(text)}`,
      () => null,
    );
    return { answer: await this.call("GET around", inquiry).catch(refusalOnly), map: await map };
  }

  /** @param {Partial<Inquiry>} change */
  ask(change) {
    this.inquiry = { ...this.inquiry, ...change };
    return reload();
  }

  /** @param {string} id */
  async askAbout(id) {
    await this.ask({ id });
    location.replace("#plan/around-report");
  }

  /**
   * @param {Report} report
   * @param {PersonView[]} people
   */
  view(report, people) {
    /** @param {Record<string, string>} values */
    const ask = ({ who }) => {
      const named = people.filter(({ name }) => isAlike(name, who));
      return this.ask({ id: named.length === 1 ? named[0].id : who });
    };
    const question = form(
      "around",
      ask,
      field("Their id or full name", h("input", { name: "who", required: true })),
      selectField("Neighbours", "around-within", NEIGHBOURS, this.inquiry.within ?? "", (within) =>
        this.ask({ within }),
      ),
      h("button", {}, "Show who sat around"),
    );
    const answer = h("div", { id: "around-report" }, report && reportView(report));
    return h(
      "article",
      { class: "card", id: "around-card" },
      fold("around-fold", "Who sat around somebody", report, question, answer),
    );
  }
}
