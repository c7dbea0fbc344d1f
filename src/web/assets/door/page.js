// The door desk, for a phone or a barcode scanner. All that it does goes through the device's queue.

import { hasCode, sitting } from "../api.js";
import { callout, h, messageOf, plainButton, whereabouts } from "../dom.js";
import { called } from "../names.js";
import { keep, patch } from "../state/patch.js";
import { Desk } from "./desk.js";
import { downloads } from "./downloads.js";
import { keepForLater, takeEarlyKeys } from "./early.js";
import { latecomerForm } from "./latecomer.js";
import { headCounts, idToUndo, peopleList, recentList, scanLists } from "./lists.js";
import { outbox, recent } from "./outbox.js";
import { askFirst } from "./question.js";
import { listenForScans } from "./scanner.js";
import { allowSound, play, soundSwitch } from "./sound.js";
import { ignoreSecondTaps } from "./taps.js";
import { ticket } from "./ticket.js";
import { verdict } from "./verdict.js";

/** @import {Order, Scan} from "./queue.js" */
/** @import {DeskRow, Latecomer} from "../types.js" */

/** An answer that comes within this long is the first thing heard of its scan. */
const QUIET_MILLISECONDS = 500;

/** @type {(signal: AbortSignal) => import("../visit.js").Visit} */
export function doorPage(signal) {
  const { element } = new Door(signal);
  return { load: async () => () => keep(element) };
}

class Door {
  desk = new Desk();
  /** The scan and the look that were last heard. */
  heard = "";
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
    question: h("div"),
    connection: h("div", { role: "alert" }),
    late: h("div"),
    scans: h("div"),
    recent: h("div"),
  };
  counts = h("div");
  unseated = h("div");
  latecomers = h("div");

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const { title, recent: lastScans, ...parts } = this.parts;
    const onsubmit = (/** @type {Event} */ event) => {
      const text = this.field.value;
      event.preventDefault();
      this.field.value = "";
      this.enter(text);
    };
    const addLatecomer = plainButton("Add a latecomer", () => this.askAbout({}));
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
      h("div", { class: "row" }, addLatecomer, soundSwitch()),
      lastScans,
      this.counts,
      this.unseated,
      this.latecomers,
      downloads(),
    );
    listenForScans(this.field, (id) => Boolean(this.desk.findAnywhere(id)), this.enter, signal);
    ignoreSecondTaps(this.element);
    allowSound(signal);
    outbox.addEventListener("change", () => this.paint(), { signal });
    outbox.addEventListener("answer", (event) => this.onAnswer(/** @type {CustomEvent} */ (event).detail), { signal });
    signal.addEventListener("abort", () => (recent.onTicket = undefined));
    this.desk.follow(signal, () => {
      if (this.desk.isLoaded) takeEarlyKeys(signal).entries.forEach(this.enter);
      this.onNews();
    });
    const { entries, unfinished } = takeEarlyKeys(signal);
    entries.forEach(this.enter);
    this.field.value = unfinished;
    this.paint();
  }

  enter = (/** @type {string} */ typed) => {
    const text = typed.trim();
    const mayBeName = /^\D+$/.test(text);
    if (mayBeName && !this.desk.isLoaded) return keepForLater(text);
    const id = text && this.desk.idFor(text);
    if (id) this.checkIn(id);
    else if (text) (this.seek(text), play("doubt"));
  };

  /** @param {string} text */
  seek(text) {
    this.sought = text;
    // The last person's ticket must not stand over whatever becomes of the next.
    if (text) recent.onTicket = undefined;
    this.paint();
  }

  checkIn = (/** @type {string} */ id) => {
    const row = this.desk.find(id);
    const expected = { shown: row?.seat ? whereabouts(row) : undefined, isRepeat: row && this.takesForPresent(row) };
    this.send("POST checkins", { id }, expected);
  };

  /**
   * This device's own scans count before the news has them.
   * @param {DeskRow} row
   */
  takesForPresent(row) {
    const { desk } = this;
    const isNewerThanNews = (/** @type {Scan} */ { outcome }) => outcome?.answer && (outcome.at ?? 0) >= desk.askedAt;
    const isTheirs = (/** @type {Scan} */ { body }) => body.event === desk.event.id && desk.find(body.id ?? "") === row;
    const last = [...recent.scans.filter(isNewerThanNews), ...outbox.unsent].filter(isTheirs).pop();
    return last ? (last.outcome?.answer?.present ?? last.route === "POST checkins") : row.present;
  }

  undo = (/** @type {string} */ id, /** @type {string} */ of) => this.send("POST checkins/undo", { id, of });

  /**
   * @param {Order["route"]} route
   * @param {Order["body"]} body
   * @param {Pick<Order, "shown" | "isRepeat">} [expected]
   */
  send(route, body, expected) {
    const { id: event, title } = this.desk.event;
    const who = called((!body.name && body.id && this.desk.findAnywhere(body.id)) || body);
    // A new try takes the place of an earlier refusal.
    const isSame = (/** @type {Scan} */ scan) => (body.id ? scan.body.id === body.id : scan.who === who);
    recent.onTicket = undefined;
    outbox.problems.filter((scan) => scan.outcome?.code && isSame(scan)).forEach((scan) => outbox.forget(scan));
    const own = { ...body, event: event || undefined };
    recent.add(outbox.add({ route, body: own, sitting: sitting.get(), who, title, ...expected }));
    setTimeout(() => this.paint(), QUIET_MILLISECONDS + 50);
    this.seek("");
    if (!this.parts.late.contains(document.activeElement)) this.field.focus();
  }

  /** @param {Scan} scan */
  onAnswer(scan) {
    if (scan !== recent.onTicket && scan.outcome?.problem) play("doubt");
    this.desk.askSoon();
  }

  /** @param {Latecomer} known What the form starts with. */
  askAbout(known) {
    const close = () => (patch(this.parts.late), this.field.focus());
    const form = latecomerForm(known, this.desk, {
      save: (who) => (close(), this.send("POST latecomers", who)),
      remove: (id) => (close(), this.send("POST latecomers/remove", { id })),
      checkIn: (id) => (close(), this.checkIn(id)),
      cancel: close,
    });
    recent.onTicket = undefined;
    this.seek("");
    patch(this.parts.late, keep(form));
    /** @type {HTMLElement} */ (form.querySelector("input:read-write") ?? this.field).focus();
  }

  correct = (/** @type {string} */ id) => {
    const name = this.desk.find(id)?.name;
    this.askAbout({ id: id === name ? "" : id, name, replaces: id });
  };

  /**
   * Takes back the scans that keep somebody present now, and none that another desk makes meanwhile.
   * @param {DeskRow} row
   * @param {string[]} keys
   */
  markAbsent({ id, name }, keys) {
    const undoAll = () => keys.forEach((key) => this.undo(id, key));
    askFirst(this.parts.question, `Undo every check-in of ${name || id}, from any desk?`, "Yes, undo them", undoAll);
  }

  /**
   * @param {Scan} scan
   * @param {DeskRow | undefined} row
   */
  buttons(scan, row) {
    const [{ route, body, outcome, key }, { desk }] = [scan, this];
    if (outcome?.code === "unknown-id" && route === "POST checkins") {
      const [text, other] = [body.id ?? "", desk.findElsewhere(body.id ?? "")];
      const known = other ? { id: other.id, name: other.name } : /\d/.test(text) ? { id: text } : { name: text };
      return plainButton(other ? "Seat them here all the same" : "Add as a latecomer", () => this.askAbout(known));
    }
    if (outcome?.code && route === "POST latecomers") return plainButton("Back to the form", () => this.askAbout(body));
    const [undoable, standing] = [idToUndo(scan, desk), outcome?.answer?.standing];
    const undoButton = undoable && plainButton("Undo the check-in", () => this.undo(undoable, key));
    if (!row) return undoButton;
    const { id, name } = row;
    return [
      outcome && !row.seat && plainButton("Find a seat", () => this.send("POST latecomers", { id })),
      undoButton,
      standing && plainButton("Mark as absent", () => this.markAbsent(row, standing)),
      desk.event.latecomers.includes(id)
        ? plainButton("Correct or remove", () => this.correct(id))
        : undoable &&
          desk.event.questions.some(({ kind }) => kind !== "group") &&
          plainButton("Needs another seat", () => this.askAbout({ id, name })),
    ];
  }

  paint() {
    const { desk, parts, sought } = this;
    patch(parts.title, desk.event.title);
    const found = /\d/.test(sought) && sought.length < 3 ? [] : desk.search(sought).map(({ item }) => item);
    const choose = (/** @type {string} */ id) => ((this.field.value = ""), this.checkIn(id));
    const isEntered = sought !== this.field.value;
    const prompt = isEntered && callout("problem", `Nobody is checked in for “${sought}”. Tap the right person.`);
    patch(parts.found, found.length > 0 && [prompt, peopleList(found, 8, choose)]);
    patch(parts.result, recent.onTicket && this.ticketOf(recent.onTicket));
    patch(parts.scans, scanLists(desk.event.id));
    patch(parts.recent, recentList(desk, this.undo));
  }

  /** @param {Scan} scan */
  ticketOf(scan) {
    const said = verdict(scan, this.desk);
    const heard = `${scan.key} ${said.look}`;
    if (heard !== this.heard && (scan.outcome || Date.now() - scan.turn >= QUIET_MILLISECONDS)) {
      this.heard = heard;
      play(said.look);
    }
    const holdUp = !scan.outcome && hasCode(scan.holdUp, "storage") && h("p", { class: "why" }, messageOf(scan.holdUp));
    return ticket(said, scan, [holdUp, this.buttons(scan, said.row)]);
  }

  onNews() {
    const { event, failure, hasTrouble, askedAt } = this.desk;
    const advice = hasCode(failure, "needs-sitting")
      ? "The event's sittings have changed, so the seats here may be wrong. Reload this page, and scan again whoever is waiting."
      : hasCode(failure, "not-found")
        ? messageOf(failure)
        : `${hasCode(failure) ? messageOf(failure) : "No connection."} Scans are kept here, and sent when that is mended.`;
    const trouble = failure
      ? advice
      : hasTrouble && "One of the event's files cannot be read, so this is the plan as it was. Tell the organiser.";
    patch(this.parts.connection, trouble && callout("problem", trouble));
    patch(this.counts, askedAt > 0 && headCounts(event.people));
    const unseated = event.people.filter((row) => !row.seat);
    const latecomers = event.latecomers.flatMap((id) => this.desk.find(id) ?? []);
    patch(
      this.unseated,
      unseated.length > 0 && [
        h("h2", {}, `Without a seat (${unseated.length})`),
        peopleList(unseated, 50, this.checkIn),
      ],
    );
    patch(
      this.latecomers,
      latecomers.length > 0 && [h("h2", {}, "Latecomers: tap to correct"), peopleList(latecomers, 50, this.correct)],
    );
    this.paint();
  }
}
