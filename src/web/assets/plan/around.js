// Who sits or sat around somebody.

import { address, hasCode, patience, refusalOnly } from "../api.js";
import { field, h, whereabouts } from "../dom.js";
import { called, FIT, nameAndId, searchIn } from "../names.js";
import { fetchFile } from "../parts/download.js";
import { NEIGHBOURS } from "../parts/labels.js";
import { button, cells, fold, form, hint, row, selectField, table } from "../parts/widgets.js";
import { problem, remarks } from "../parts/words.js";
import { reload } from "../state/tasks.js";

/** @import {AroundView, Inquiry, PersonView, Sitter} from "../types.js" */
/** @typedef {{answer: AroundView | Error, map: string | null} | null} Report */

const MOST_OFFERED = 12;

/** @param {Report & {}} report */
function reportView({ answer, map }) {
  if (answer instanceof Error)
    return problem(answer, hasCode(answer, "unknown-id") && "Nobody here has such a name either.");
  const { person, neighbours, beyond, has_log, warnings } = answer;
  const time = (/** @type {string | null} */ at) => (at ? new Date(at).toLocaleString() : has_log && "not checked in");
  const line = (/** @type {Sitter} */ { direction, seat, name, id, paper, checked_in_at, moved_at }) =>
    cells([direction, seat, name, id, paper, [time(checked_in_at), moved_at && `; moved here ${time(moved_at)}`]]);
  return [
    h("h2", {}, `Around ${person.name || person.id}, ${person.room} ${person.seat}`),
    remarks("around-remarks", warnings),
    table(
      "Neighbours",
      ["Where", "Seat", "Name", "Id", "Paper", "Checked in"],
      [person, ...neighbours, ...beyond].map(line),
    ),
    hint(
      !neighbours.length && !beyond.length && "Nobody is that near. ",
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
  /** @type {PersonView[]} Those whom the last name may mean. */
  candidates = [];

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
    if (change.id) this.candidates = [];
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
      const found = searchIn(people, nameAndId)(who);
      const best = found.filter(({ fit }) => fit === found[0].fit).map(({ item }) => item);
      const isSure = best.length === 1 && found[0].fit === FIT.exact;
      // Somebody who came and has left the roster is known by their id alone.
      const isId = /\d/.test(who) && found[0]?.fit !== FIT.exact;
      if (isSure || isId || !found.length) return this.ask({ id: isSure ? best[0].id : who });
      this.candidates = found.map(({ item }) => item);
      return this.ask({ id: "" });
    };
    const candidate = (/** @type {PersonView} */ person) =>
      button(`${called(person)}: ${whereabouts(person)}`, () => this.ask({ id: person.id }));
    const question = form(
      "around",
      ask,
      field("Their id or name", h("input", { name: "who", required: true })),
      selectField("Neighbours", "around-within", NEIGHBOURS, this.inquiry.within ?? "", (within) =>
        this.ask({ within }),
      ),
      h("button", {}, "Show who sat around"),
    );
    const choice =
      this.candidates.length > 0 &&
      row(
        "Whom do you mean?",
        this.candidates.slice(0, MOST_OFFERED).map(candidate),
        this.candidates.length > MOST_OFFERED && "Type more of the name for others.",
      );
    const answer = h("div", { id: "around-report" }, choice, report && reportView(report));
    return h(
      "article",
      { class: "card", id: "around-card" },
      fold("around-fold", "Who sat around somebody", report, question, answer),
    );
  }
}
