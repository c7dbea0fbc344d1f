// The door desk, for a phone or a barcode scanner. All that it does goes through the device's queue.

import { hasCode, sitting } from "../api.js";
import { fill, h, messageOf, update, whereabouts } from "../dom.js";
import { keep } from "../state/patch.js";
import { Desk } from "./desk.js";
import { downloads } from "./downloads.js";
import { takeEarlyKeys } from "./early.js";
import { latecomerForm } from "./latecomer.js";
import { headCounts, peopleList, scanLists } from "./lists.js";
import { outbox } from "./outbox.js";
import { listenForScans } from "./scanner.js";
import { ticket, verdict } from "./ticket.js";

/** @import {Order, Scan} from "./queue.js" */
/** @import {DeskRow, Latecomer} from "../types.js" */

/** @type {(signal: AbortSignal) => import("../pages.js").Visit} */
export function doorPage(signal) {
  const { element } = new Door(signal);
  return { load: async () => () => keep(element) };
}

class Door {
  desk = new Desk();
  /** @type {Scan | undefined} The one that the ticket is about. */
  latest;
  answeredAt = Infinity;
  /** The name that is being looked for. It outlasts the field's text, which Enter clears for the next scan. */
  sought = "";
  field = h("input", {
    id: "scan",
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    oninput: () => this.seek(this.field.value),
  });
  parts = {
    title: h("h1"),
    found: h("div"),
    result: h("div", { id: "result", role: "status" }),
    connection: h("div", { role: "alert" }),
    late: h("div"),
    scans: h("div"),
  };
  counts = h("div");
  lists = h("div");

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const { title, ...parts } = this.parts;
    const onsubmit = (/** @type {Event} */ event) => {
      const text = this.field.value;
      event.preventDefault();
      this.field.value = "";
      this.enter(text);
    };
    this.element = h(
      "section",
      { class: "desk" },
      title,
      h(
        "form",
        { onsubmit },
        h("label", { for: "scan" }, "Scan or type an id, or search by name"),
        h("div", { class: "row" }, this.field, h("button", { class: "main" }, "Check in")),
      ),
      Object.values(parts),
      h("div", { class: "row" }, h("button", { onclick: () => this.askAbout({}) }, "Add a latecomer")),
      this.counts,
      this.lists,
      downloads(),
    );
    listenForScans(
      this.field,
      (id) => Boolean(this.desk.find(id)),
      (text) => this.enter(text),
      signal,
    );
    outbox.addEventListener("change", () => this.paint(), { signal });
    outbox.addEventListener("answer", (event) => this.onAnswer(/** @type {CustomEvent} */ (event).detail), { signal });
    this.desk.follow(signal, () => this.onNews());
    const { entries, unfinished } = takeEarlyKeys(signal);
    entries.forEach((text) => this.enter(text));
    this.field.value = unfinished;
    this.paint();
  }

  /** @param {string} typed */
  enter(typed) {
    const text = typed.trim();
    if (!text) return;
    if (this.desk.find(text) || /\d/.test(text) || !this.desk.search(text).length) return this.checkIn(text);
    this.seek(text);
  }

  /** @param {string} text */
  seek(text) {
    this.sought = text;
    // The last person's ticket must not stand over whatever becomes of the next.
    if (text) this.latest = undefined;
    this.paint();
  }

  checkIn = (/** @type {string} */ id) => {
    const row = this.desk.find(id);
    this.send("POST checkins", { id }, row?.seat ? whereabouts(row) : undefined);
  };

  /**
   * @param {Order["route"]} route
   * @param {Latecomer} body
   * @param {string} [shown]
   */
  send(route, body, shown) {
    const { id: event, title } = this.desk.event;
    const { name, id } = (body.id && this.desk.find(body.id)) || body;
    const who = name && id && name !== id ? `${name} (${id})` : name || id || "";
    // A new try takes the place of an earlier refusal.
    const isSame = (/** @type {Scan} */ scan) => (body.id ? scan.body.id === body.id : scan.who === who);
    outbox.problems.filter((scan) => scan.outcome?.code && isSame(scan)).forEach((scan) => outbox.forget(scan));
    [this.latest, this.answeredAt] = [undefined, Infinity];
    const own = { ...body, event: event || undefined };
    this.latest = outbox.add({ route, body: own, sitting: sitting.get(), who, title, shown });
    this.seek("");
    this.field.focus();
  }

  /** @param {Scan} scan */
  onAnswer(scan) {
    if (scan === this.latest) this.answeredAt = performance.now();
    this.desk.askSoon();
  }

  /** @param {Latecomer} known What the form starts with. */
  askAbout(known) {
    const close = () => (fill(this.parts.late), this.field.focus());
    const form = latecomerForm(known, this.desk, {
      save: (who) => (close(), this.send("POST latecomers", who)),
      remove: (id) => (close(), this.send("POST latecomers/remove", { id })),
      checkIn: (id) => (close(), this.checkIn(id)),
      cancel: close,
    });
    this.latest = undefined;
    this.seek("");
    /** @type {HTMLElement} */ (fill(this.parts.late, form).querySelector("input:read-write") ?? this.field).focus();
  }

  correct = (/** @type {string} */ id) => {
    const name = this.desk.find(id)?.name;
    this.askAbout({ id: id === name ? "" : id, name, replaces: id });
  };

  /**
   * @param {Scan} scan
   * @param {DeskRow | undefined} row
   */
  buttons({ route, body, outcome }, row) {
    /** @param {string} words @param {() => void} act */
    const button = (words, act) =>
      // The second half of a double click would land on whatever has taken this button's place.
      h("button", { onclick: (/** @type {MouseEvent} */ click) => click.detail < 2 && act() }, words);
    if (outcome?.code === "unknown-id" && route === "POST checkins") {
      return [button("Add as a latecomer", () => this.askAbout(/\d/.test(body.id ?? "") ? body : { name: body.id }))];
    }
    if (outcome?.code && route === "POST latecomers") return [button("Back to the form", () => this.askAbout(body))];
    if (!row || route === "POST latecomers/remove") return [];
    const { id, name } = row;
    const isPresent = outcome ? row.present : route !== "POST checkins/undo";
    return [
      outcome && !row.seat && button("Find a seat", () => this.send("POST latecomers", { id })),
      isPresent && button("Undo the check-in", () => this.send("POST checkins/undo", { id })),
      this.desk.event.latecomers.includes(id)
        ? button("Correct or remove", () => this.correct(id))
        : isPresent &&
          this.desk.event.questions.some(({ kind }) => kind !== "group") &&
          button("Needs another seat", () => this.askAbout({ id, name })),
    ];
  }

  paint() {
    const { desk, latest, parts, sought } = this;
    update(parts.title, desk.event.title);
    const found = /\d/.test(sought) && sought.length < 3 ? [] : desk.search(sought).map(({ item }) => item);
    const choose = (/** @type {string} */ id) => ((this.field.value = ""), this.checkIn(id));
    update(parts.found, found.length > 0 && peopleList(found, 8, choose));
    const said = latest && verdict(latest, desk, this.answeredAt);
    update(parts.result, said && ticket(said, latest.who, this.buttons(latest, said.row)));
    update(parts.scans, scanLists(desk.event.id, latest));
  }

  onNews() {
    const { event, failure, hasTrouble, askedAt } = this.desk;
    const advice = hasCode(failure, "needs-sitting")
      ? "The event's sittings have changed, so the seats here may be wrong. Reload this page, and scan again whoever is waiting."
      : `${hasCode(failure) ? messageOf(failure) : "No connection."} Scans are kept here, and sent when that is mended.`;
    const trouble = failure
      ? advice
      : hasTrouble && "One of the event's files cannot be read, so this is the plan as it was. Tell the organiser.";
    update(this.parts.connection, trouble && h("p", { class: "problem" }, trouble));
    update(this.counts, askedAt > 0 && headCounts(event.people));
    const unseated = event.people.filter((row) => !row.seat);
    const latecomers = event.latecomers.flatMap((id) => this.desk.find(id) ?? []);
    update(
      this.lists,
      unseated.length > 0 && [
        h("h2", {}, `Without a seat (${unseated.length})`),
        peopleList(unseated, 50, this.checkIn),
      ],
      latecomers.length > 0 && [h("h2", {}, "Latecomers: tap to correct"), peopleList(latecomers, 50, this.correct)],
    );
    this.paint();
  }
}
