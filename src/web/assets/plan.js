// The plan: rooms coloured by a column, a search, and moves by hand.

import { address, api } from "./api.js";
import { count, field, fill, h, notify, select } from "./dom.js";
import { Grid, KEY, looks, seatLook } from "./grid.js";
import { Mover } from "./mover.js";
import { nameAndId, searchIn } from "./names.js";
import { proposeButtons } from "./proposal.js";

/** @import {PersonView as Person, SeatingView as Seating} from "./types.js" */

const COLOURS = 8;
const PACK = [
  ["index.html", "Overview"],
  ["doors.html", "Door lists"],
  ["rooms.html", "Entrance maps"],
  ["cards.html", "Desk cards"],
  ["covers.html", "Cover sheets"],
  ["maps.html", "Staff maps"],
  ["sign-in.html", "Sign-in sheets"],
  ["find.html", "Find my seat"],
  ["plan.xlsx", "Workbook"],
  ["mail-merge.csv", "Mail merge"],
];
/** What the organiser was looking at, which outlasts a reload of the page. */
const view = { room: "", column: /** @type {string | null} */ (null) };

/** @param {import("./app.js").Visit} visit */
export async function planPage({ reload, signal }) {
  const seating = await api("GET seating");
  const page = h("section", {}, h("h1", {}, "Plan"));
  const proposal = h("div", { role: "status" });
  if (!seating.audit) {
    const intro = `${count(seating.people.length, "person")} and ${count(seating.rooms.length, "room")} are ready.`;
    page.append(h("p", {}, intro), h("div", { class: "row" }, proposeButtons(false, proposal, reload)), proposal);
    return page;
  }
  const plan = new PlanView(seating, signal);
  const pack = h("div", { role: "status" });
  const print = () => api("POST print").then(() => plan.refresh());
  (plan.onChange = () => fill(pack, packLinks(plan.seating.audit)))();
  page.append(
    plan.audit,
    h(
      "div",
      { class: "row" },
      proposeButtons(true, proposal, reload),
      plan.mover.undoButton,
      h("button", { onclick: print }, "Make the print pack"),
    ),
    proposal,
    pack,
    plan.element,
  );
  return page;
}

/** @param {Seating["audit"]} audit */
function packLinks(audit) {
  if (audit?.pack === "out-of-date")
    return h("p", { class: "problem" }, "The print pack is out of date. Make it again.");
  const links = PACK.map(([file, words]) => h("a", { href: address(`/print/${file}`), target: "_blank" }, words));
  return audit?.pack === "current" && h("p", { class: "good row" }, `Print pack for plan ${audit.fingerprint}:`, links);
}

export class PlanView {
  /**
   * @param {Seating} seating
   * @param {AbortSignal} signal
   */
  constructor(seating, signal) {
    this.seating = seating;
    this.find = searchIn(seating.people, nameAndId);
    this.onChange = () => {};
    /** @type {Map<string, Person>} */
    this.bySeat = new Map();
    /** @type {Map<string, number>} Each value's place in their order. */
    this.ranks = new Map();
    this.search = h("input", { type: "search", id: "search", placeholder: "Name or id", oninput: () => this.paint() });
    this.audit = h("div");
    this.tabs = h("div", { class: "row" });
    this.stage = h("div", { class: "seating" });
    this.legend = h("p", { class: "row" });
    this.found = h("div", { class: "row" });
    view.column ??= seating.columns[seating.ruled[0]] ?? "";
    const colour = select("colour", [["", "(nothing)"], ...seating.columns], view.column, (column) => {
      view.column = column;
      this.paint();
    });
    this.mover = new Mover(this, signal);
    this.element = h(
      "div",
      {},
      h("div", { class: "row" }, field("Find", this.search), field("Colour by", colour), this.tabs),
      this.found,
      this.mover.verdict,
      this.stage,
      this.legend,
      h("p", { class: "hint" }, `✓ checked in   ⚠ breaks a rule   ${KEY}`),
    );
    this.layout = seating.rooms[0];
    /** @type {Grid | undefined} */
    this.grid = undefined;
    this.showRoom(view.room);
  }

  async refresh() {
    this.seating = await api("GET seating");
    this.find = searchIn(this.seating.people, nameAndId);
    this.onChange();
    this.paint();
  }

  /** @param {string} name */
  showRoom(name) {
    this.layout = this.seating.rooms.find((room) => room.name === name) ?? this.seating.rooms[0];
    view.room = this.layout.name;
    this.grid = new Grid(
      this.layout,
      looks(this.layout, (seat) => this.look(seat)),
      { press: (y, x) => this.mover.press(y, x), reach: (y, x) => this.mover.hover(y, x) },
    );
    fill(this.stage, this.grid.element);
    this.paint();
  }

  /** @param {Person} person */
  valueOf(person) {
    return person.fields[this.seating.columns.indexOf(view.column ?? "")] ?? "";
  }

  /** A rule's column is ranked by the server, so that the printed maps have the same colours. */
  rankValues() {
    const { people, columns, ruled } = this.seating;
    const rule = ruled.indexOf(columns.indexOf(view.column ?? ""));
    const values = [...new Set(people.map((person) => this.valueOf(person)))].filter(Boolean);
    /** @type {[string, number | null][]} */
    const ranked =
      rule >= 0
        ? people.map((person) => [this.valueOf(person), person.ranks[rule]])
        : values.sort((a, b) => a.localeCompare(b, undefined, { numeric: true })).map((value, rank) => [value, rank]);
    const known = /** @type {[string, number][]} */ (ranked.filter(([, rank]) => rank !== null));
    this.ranks = new Map(known.sort((a, b) => a[1] - b[1]));
  }

  /** Finds those who fit the search, the best first. */
  seek() {
    this.matches = new Set(this.find(this.search.value).map(({ item }) => item));
  }

  /** @param {import("./types.js").LayoutSeat} seat */
  look(seat) {
    const [empty, person] = [seatLook(seat), this.bySeat.get(seat.label)];
    const aim = this.mover.aim === seat.label ? ` aim ${this.mover.aimIsBad ? "bad" : ""}` : "";
    if (!person) return { ...empty, classes: empty.classes + aim };
    const value = this.valueOf(person);
    const isBroken = this.seating.audit?.broken.some(({ people }) => people.includes(person.id));
    const classes = [
      "taken",
      this.ranks.has(value) && `group-${(this.ranks.get(value) ?? 0) % COLOURS}`,
      this.matches?.has(person) && "found",
      this.mover.held?.id === person.id && "held",
    ];
    return {
      kind: "seat",
      text: `${isBroken ? "⚠" : ""}${seat.label}${empty.caption}${person.present ? "✓" : ""}`,
      caption: [person.name || person.id, value].join("\n"),
      says: [
        empty.says,
        `${person.name} (${person.id})`,
        value,
        ...person.needs.map((need) => `needs ${need}`),
        person.notes && `note: ${person.notes}`,
        person.present && "checked in",
        isBroken && "breaks a rule",
      ]
        .filter(Boolean)
        .join(", "),
      classes: classes.filter(Boolean).join(" ") + aim,
    };
  }

  paint() {
    this.seek();
    const { people, rooms } = this.seating;
    const here = people.filter((person) => person.room === this.layout.name);
    this.bySeat = new Map(here.map((person) => [person.seat, person]));
    this.rankValues();
    this.grid?.paint();
    const focused = document.activeElement?.id;
    const tab = (/** @type {{name: string}} */ { name }, /** @type {number} */ index) =>
      h(
        "button",
        {
          id: `room-${index}`,
          "data-room": name,
          "aria-pressed": String(name === this.layout.name),
          onclick: () => this.showRoom(name),
        },
        `${name} (${people.filter((person) => person.room === name).length})`,
      );
    fill(this.tabs, rooms.map(tab));
    if (focused?.startsWith("room-")) document.getElementById(focused)?.focus();
    fill(
      this.legend,
      this.ranks.size <= 24 &&
        [...this.ranks].map(([value, rank]) => h("span", { class: `chip group-${rank % COLOURS}` }, value)),
    );
    const listed = this.search.value.trim() ? [...(this.matches ?? [])] : people.filter((person) => !person.seat);
    const entry = (/** @type {Person} */ person) =>
      h(
        "button",
        { class: "chip", onclick: () => this.goTo(person) },
        `${person.name || person.id}: ${person.seat ? `${person.room} ${person.seat}` : "no seat"}`,
      );
    fill(
      this.found,
      listed.slice(0, 12).map(entry),
      listed.length > 12 && `and ${listed.length - 12} more`,
      this.search.value.trim() && !listed.length && "Nobody matches.",
    );
    this.paintAudit();
  }

  paintAudit() {
    const { broken = [], aims = [], unmet_wishes: wishes = [], fingerprint = "" } = this.seating.audit ?? {};
    const problems = h(
      "details",
      { class: "problem", open: broken.length < 6 },
      h("summary", {}, `${count(broken.length, "problem")}. Repair the plan to mend them with few moves.`),
      h(
        "ul",
        {},
        broken.slice(0, 50).map(({ message }) => h("li", {}, message)),
      ),
    );
    const items = wishes.slice(0, 500).map((wish) => h("li", {}, wish.replaceAll("`", "")));
    fill(
      this.audit,
      broken.length
        ? problems
        : h(
            "p",
            { class: "good" },
            `${count(this.seating.people.length, "person")} seated, and every rule holds. Plan ${fingerprint}.`,
          ),
      aims.length > 0 && h("p", { class: "hint" }, aims.join(" ").replaceAll("`", "")),
      items.length > 0 && h("details", {}, h("summary", {}, `Wishes not met (${wishes.length})`), h("ul", {}, items)),
    );
  }

  /** @param {Person} person */
  goTo(person) {
    if (!person.seat) return this.mover.pickUp(person);
    this.showRoom(person.room);
    const seat = this.layout.seats.find(({ label }) => label === person.seat);
    if (seat) this.grid?.focus(seat.y, seat.x);
    else notify("That seat is no longer in the room.", "problem");
  }
}
