// The start page: a new event, an earlier one or an example; where the files are, and how to stop.

import { api } from "../api.js";
import { callout, field, h } from "../dom.js";
import { confirmInTurn } from "../parts/dialog.js";
import { button, card, fold, form, hint, row } from "../parts/widgets.js";
import { examples, newEvent, savedCopy } from "./creation.js";
import { Live, unanswered } from "./live.js";

/** @import {Listed, StartView} from "../types.js" */
/** @typedef {Live<StartView>} Start */

const FIRST_EVENTS = 6;

/** @type {import("./creation.js").Enter} */
const enter = async (open, page) => {
  location.assign(`${(await open()).address}/#${page}`);
  // Until the next page has come, another click would make another event.
  await new Promise((done) => setTimeout(done, 1500));
};

/**
 * @param {Start} start
 * @param {Listed} event
 */
function listed(start, { title, path, has_plan }) {
  const open = () =>
    start.act("events", () => enter(() => api("POST start/open", { path }), has_plan ? "plan" : "people"));
  const show = () => start.act("events", () => api("POST start/show", { path }));
  return h(
    "li",
    { "data-key": path },
    h("span", {}, h("b", { dir: "auto" }, title), h("small", {}, path)),
    button("Open", open, { "aria-label": `Open ${title}, in ${path}` }),
    button("Show its folder", show, { "aria-label": `Show its folder, ${path}` }),
  );
}

/**
 * @param {Start} start
 * @param {Listed[]} events
 */
function earlierEvents(start, events) {
  const list = (/** @type {Listed[]} */ some) =>
    h(
      "ul",
      { class: "events" },
      some.map((event) => listed(start, event)),
    );
  const [first, older] = [events.slice(0, FIRST_EVENTS), events.slice(FIRST_EVENTS)];
  return card(
    "Go on with an event",
    events.length ? list(first) : hint("Your events will be listed here."),
    older.length > 0 && fold("older", `Older events (${older.length})`, false, list(older)),
    start.failure("events"),
    savedCopy(start, enter),
    fold(
      "elsewhere",
      "An event in another folder",
      false,
      form(
        "find",
        ({ path }) => start.act("find", () => enter(() => api("POST start/open", { path }), "people")),
        field("The folder's full path", h("input", { name: "path", id: "path", required: true, size: 60 })),
        h("button", {}, "Open this folder"),
      ),
      start.failure("find"),
    ),
  );
}

/** @param {StartView} view */
const whereFilesAre = ({ folder }) =>
  card(
    "Where your files are",
    h("p", {}, "Each new event gets a folder in ", h("b", { class: "path" }, folder), "."),
    hint(
      "To keep an event safe, or take it to another computer, copy its folder, or press “Save a copy” on its page Print. Nothing is sent to the internet.",
    ),
  );

/** @type {(leaving: AbortSignal) => import("../visit.js").Visit} */
export function startPage(leaving) {
  const start = new Live((signal) => api("GET start", null, { signal }), leaving);
  let wasStopped = false;

  async function stop() {
    await start.read();
    const desks = start.value?.on_phones.join(", ");
    const loss = desks ? `The phones at the door of ${desks} can no longer send their scans.` : "Your events are kept.";
    if ((await confirmInTurn("Stop hallplan?", loss, "Stop")) !== "yes") return;
    await start.act("stop", async () => (wasStopped = Boolean(await api("POST start/stop"))));
  }

  /** @param {StartView} view */
  const cards = (view) => [
    newEvent(start, enter),
    earlierEvents(start, view.events),
    examples(start, enter),
    h(
      "div",
      { class: "pair" },
      whereFilesAre(view),
      card(
        "When you have finished",
        h("p", {}, "Closing this tab leaves hallplan running."),
        view.on_phones.length > 0 && h("p", {}, `Phones can reach the door desk of ${view.on_phones.join(", ")}.`),
        row(button("Stop hallplan", stop)),
        start.failure("stop"),
      ),
    ),
  ];
  const stopped = () => callout("plain", "hallplan has stopped. You can close this tab.");
  function content() {
    if (start.value) return cards(start.value);
    return wasStopped ? stopped() : unanswered();
  }
  return { load: () => start.read().then(() => () => [h("h1", {}, "Your events"), content()]) };
}
