// The ways to a new event: a name, a saved copy, or an example.

import { api } from "../api.js";
import { field, h } from "../dom.js";
import { dropZone } from "../parts/drop.js";
import { button, card, form, hint, row } from "../parts/widgets.js";
import { redraw } from "../state/screen.js";

/** @import {EventAddress, Example} from "../types.js" */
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

/** @type {(start: Start, enter: Enter) => HTMLElement} */
export const newEvent = (start, enter) =>
  card(
    "Start a new event",
    form(
      "new",
      ({ title }) => start.act("new", () => enter(() => api("POST start/new", { title }), "people")),
      field("Its name", h("input", { name: "title", id: "title", required: true, size: 40, dir: "auto" })),
      h("button", { class: "main" }, "Start"),
    ),
    start.failure("new"),
    hint("Have the list of people at hand, as it was exported. You can draw the rooms here."),
  );

let isUnpacking = false;

/** @type {(start: Start, enter: Enter) => import("../dom.js").Content} */
export function savedCopy(start, enter) {
  /** @param {File[]} files */
  async function take([file, ...others]) {
    if (isUnpacking) return;
    isUnpacking = true;
    redraw();
    await start.act("copy", async () => {
      if (others.length) throw new Error("Open one copy at a time.");
      await enter(() => api("POST start/copy", { name: file.name }, { file }), "people", file);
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
