// The ways to a new event: a name, a saved copy, or an example.

import { api, hasCode } from "../api.js";
import { field, h, messageOf } from "../dom.js";
import { confirmInTurn } from "../parts/dialog.js";
import { dropZone } from "../parts/drop.js";
import { KINDS } from "../parts/kinds.js";
import { button, card, form, hint, row } from "../parts/widgets.js";
import { redraw } from "../state/screen.js";

/** @import {EventAddress, EventKind, Example} from "../types.js" */
/** @typedef {Pick<import("./live.js").Live<unknown>, "act" | "failure">} Start */
/** @typedef {(make: () => Promise<EventAddress>, page: string, copy?: File) => Promise<void>} Enter */

/** @type {[Example, string][]} */
const EXAMPLES = [
  ["exam", "An exam"],
  ["week", "A week of exams"],
  ["theatre", "A curved lecture theatre"],
  ["olympiad", "An olympiad"],
  ["hackathon", "A hackathon"],
  ["classroom", "A classroom"],
  ["dinner", "A dinner"],
  ["networking", "A networking evening"],
];

/** @type {(kind: [string, {name: string, about: string}]) => HTMLElement} */
const kindChoice = ([value, { name, about }]) =>
  h(
    "label",
    { class: "choice" },
    h("input", { type: "radio", name: "kind", id: `kind-${value}`, value, required: true }),
    h("span", {}, h("b", {}, name), h("small", {}, about)),
  );

/** @type {(start: Start, enter: Enter) => HTMLElement} */
export const newEvent = (start, enter) =>
  card(
    "Start a new event",
    form(
      "new",
      ({ title, kind }) =>
        start.act("new", () =>
          enter(() => api("POST start/new", { title, kind: /** @type {EventKind} */ (kind) }), "people"),
        ),
      h(
        "fieldset",
        { class: "row kinds" },
        h("legend", {}, "What kind of event is it?"),
        Object.entries(KINDS).map(kindChoice),
      ),
      field("Its name", h("input", { name: "title", id: "title", required: true, size: 40, dir: "auto" })),
      h("button", { class: "main" }, "Start"),
    ),
    start.failure("new"),
    hint("Have the list of people at hand, as it was exported. You can draw the rooms here."),
  );

export const NEVER_JOINED = "Two events are never joined, so work and check people in at one of them only.";

let isUnpacking = false;

/** @type {(start: Start, enter: Enter) => import("../dom.js").Content} */
export function savedCopy(start, enter) {
  /** @type {(file: File, allows_namesake: boolean) => Promise<void>} */
  const open = (file, allows_namesake) =>
    enter(() => api("POST start/copy", { name: file.name, allows_namesake }, { file }), "people", file);
  /** @param {File[]} files */
  async function take([file, ...others]) {
    if (isUnpacking) return;
    isUnpacking = true;
    redraw();
    await start.act("copy", async () => {
      if (others.length) throw new Error("Open one copy at a time.");
      await open(file, false).catch(async (error) => {
        if (!hasCode(error, "conflict")) throw error;
        const risk = `${messageOf(error)} ${NEVER_JOINED}`;
        if (await confirmInTurn("Open the copy as a second event?", risk, "Open the copy")) await open(file, true);
      });
    });
    isUnpacking = false;
    redraw();
  }
  const words = isUnpacking ? "Opening the copy…" : "Open a saved copy (.zip)";
  return [dropZone("saved-copy", words, take, { isSmall: true, accept: ".zip" }), start.failure("copy")];
}

/** @type {(start: Start, enter: Enter) => HTMLElement} */
export const examples = (start, enter) =>
  card(
    "Try an example",
    row(
      EXAMPLES.map(([example, words]) =>
        button(words, () => start.act("examples", () => enter(() => api("POST start/example", { example }), "plan"))),
      ),
    ),
    start.failure("examples"),
    hint("You get a copy of your own, with made-up people."),
  );
