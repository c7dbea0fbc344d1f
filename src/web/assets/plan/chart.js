// One room of the plan at a time, with a search and a choice of colours.

import { field, h, whereabouts } from "../dom.js";
import { Grid, isSameFloor, KEY, looks, seatLook } from "../grid.js";
import { called, nameAndId, nameOf, searchIn } from "../names.js";
import { button, hint, inputOf, row, selectField } from "../parts/widgets.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { Stored } from "../state/stored.js";
import { Colours } from "./colours.js";

/** @import {Layout, LayoutSeat, PersonView as Person, SeatingView} from "../types.js" */
/** @import {Mover} from "./mover.js" */

const MOST_FOUND = 12;
const MOST_UNSEATED = 300;
/** @type {[string, string][]} */
const SIZES = [
  ["whole", "Whole room"],
  ["", "With names"],
  ["large", "Large"],
];

/** @type {Stored<{room?: string, column?: string, size?: string}>} */
const preference = new Stored("chart", {});
const prefer = (/** @type {ReturnType<typeof preference.get>} */ choice) =>
  preference.set({ ...preference.get(), ...choice });

/** What is worked out once for each reading of the plan. */
class Index {
  /** @type {Map<string, Map<string, Person>>} By room, and then by seat. */
  rooms = new Map();
  /** @type {Map<string, Colours>} */
  colours = new Map();

  /** @param {SeatingView} seating */
  constructor(seating) {
    this.seating = seating;
    this.find = searchIn(seating.people, nameAndId);
    this.unseated = seating.people.filter((person) => !person.seat);
    this.broken = new Set(seating.audit?.broken.flatMap(({ people }) => people));
    for (const person of seating.people)
      this.rooms.set(person.room, (this.rooms.get(person.room) ?? new Map()).set(person.seat, person));
  }

  /** @param {string} column */
  coloursBy(column) {
    const colours = this.colours.get(column) ?? new Colours(this.seating, column);
    this.colours.set(column, colours);
    return colours;
  }
}

export class Chart {
  sought = "";
  typing = 0;
  /** @type {Set<Person>} */
  found = new Set();
  /** @type {Index | undefined} */
  index;
  /** @type {{layout: Layout, grid: Grid} | undefined} The room on the screen. */
  drawn;
  /** @type {(seat: LayoutSeat) => import("../grid.js").Look} */
  look = seatLook;

  /** @param {string} room */
  showRoom(room) {
    prefer({ room });
    redraw();
  }

  /**
   * The seat that the screen shows at a cell, and who is on it.
   * @param {[number, number]} place
   */
  seatAt([y, x]) {
    const room = this.drawn?.layout.name ?? "";
    const seat = this.drawn?.layout.seats.find((each) => each.y === y && each.x === x)?.label;
    return seat === undefined ? null : { room, seat, occupant: this.index?.rooms.get(room)?.get(seat) };
  }

  /**
   * @param {LayoutSeat} seat
   * @param {Person | undefined} person
   * @param {Colours} colours
   */
  seatLook(seat, person, colours) {
    const empty = seatLook(seat);
    if (!person && seat.held)
      return {
        ...empty,
        caption: "Other sitting",
        classes: "held",
        says: `${empty.says}, held by another sitting ${seat.held}`,
      };
    if (!person) return empty;
    const [value, isBroken, name] = [colours.valueOf(person), this.index?.broken.has(person.id), nameOf(person)];
    const facts = [
      called(person),
      value,
      person.paper && `paper ${person.paper}`,
      ...person.needs.map((need) => `needs ${need}`),
      person.notes && `note: ${person.notes}`,
      person.present && "checked in",
      isBroken && "breaks a rule",
    ];
    const length = (name + value).length > 44 ? "longest" : (name + value).length > 26 && "long";
    return {
      kind: "seat",
      text: `${isBroken ? "⚠" : ""}${seat.label}${empty.caption}${person.present ? "✓" : ""}${person.paper ? ` · ${person.paper}` : ""}`,
      caption: [name, value].filter(Boolean).join("\n"),
      says: [empty.says, ...facts].filter(Boolean).join(", "),
      classes: ["taken", length, colours.classOf(value), this.found.has(person) && "found"].filter(Boolean).join(" "),
    };
  }

  /**
   * @param {Layout} layout
   * @param {Mover} mover
   * @param {(place: [number, number]) => void} press
   */
  gridOf(layout, mover, press) {
    const look = layout === this.drawn?.layout ? this.drawn.grid.look : looks(layout, (seat) => this.look(seat));
    if (this.drawn && isSameFloor(layout, this.drawn.layout)) this.drawn.grid.paint(look);
    else {
      const grid = new Grid(layout, look, {
        press: (y, x) => press([y, x]),
        reach: (y, x) => mover.hover(this.seatAt([y, x])),
      });
      this.drawn = { layout, grid };
      // The corner of a floor plan is mostly bare.
      const { element } = grid;
      if (layout.picture)
        requestAnimationFrame(() => (element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2));
    }
    this.drawn.layout = layout;
    return this.drawn.grid;
  }

  /**
   * @param {Person} person
   * @param {Mover} mover
   */
  goTo(person, mover) {
    const layout = this.index?.seating.rooms.find(({ name }) => name === person.room);
    const seat = layout?.seats.find(({ label }) => label === person.seat);
    if (!seat) return mover.pickUp(person);
    this.showRoom(person.room);
    setTimeout(() => this.drawn?.grid.focus(seat.y, seat.x), 20);
  }

  /** @param {Mover} mover */
  list(mover) {
    const [listed, most] = this.sought.trim()
      ? [[...this.found], MOST_FOUND]
      : [this.index?.unseated ?? [], MOST_UNSEATED];
    const entry = (/** @type {Person} */ person) =>
      button(`${nameOf(person)}: ${whereabouts(person)}`, () => this.goTo(person, mover), { class: "chip" });
    return h(
      "div",
      { class: "row listed", id: "found" },
      listed.slice(0, most).map(entry),
      listed.length > most && `and ${listed.length - most} more, whom Find shows`,
      this.sought.trim() && !listed.length && "Nobody matches.",
    );
  }

  /**
   * @param {SeatingView} seating
   * @param {Mover} mover
   * @param {(place: [number, number]) => void} press
   */
  view(seating, mover, press) {
    const index = (this.index = this.index?.seating === seating ? this.index : new Index(seating));
    const { room, size = "", column: chosen } = preference.get();
    // A column may hold what is not for everybody's eyes, so none is shown unasked.
    const column = seating.columns.find((each) => each === chosen) ?? "";
    const [layout, colours] = [
      seating.rooms.find(({ name }) => name === room) ?? seating.rooms[0],
      index.coloursBy(column),
    ];
    this.found = new Set(index.find(this.sought).map(({ item }) => item));
    this.look = (seat) => {
      const person = index.rooms.get(layout.name)?.get(seat.label);
      const look = this.seatLook(seat, person, colours);
      return { ...look, classes: `${look.classes} ${mover.marksOf(layout.name, seat.label, person)}` };
    };
    const tab = (/** @type {Layout} */ { name }) =>
      button(`${name} (${index.rooms.get(name)?.size ?? 0})`, () => this.showRoom(name), {
        "data-key": name,
        "data-room": name,
        "aria-pressed": String(name === layout.name),
      });
    /** @param {Event} event */
    const oninput = (event) => {
      this.sought = inputOf(event).value;
      // A large room is too slow to paint for each key.
      clearTimeout(this.typing);
      this.typing = setTimeout(redraw, 50);
    };
    return h(
      "div",
      { id: "chart" },
      row(
        field("Find", h("input", { type: "search", id: "search", placeholder: "Name or id", oninput })),
        selectField("Colour by", "colour", [["", "(nothing)"], ...seating.columns], column, (value) =>
          prefer({ column: value }),
        ),
        selectField("Size", "size", SIZES, size, (value) => prefer({ size: value })),
        seating.rooms.map(tab),
      ),
      this.list(mover),
      h("div", { class: `seating ${size}` }, keep(this.gridOf(layout, mover, press).element)),
      colours.key(),
      hint(`✓ checked in   ⚠ breaks a rule   ${KEY}`),
    );
  }
}
