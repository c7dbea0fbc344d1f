// Whom this tab has moved, by hand or by a repair, and how to take its moves back. Both outlast a reload.

import { count, h, whereabouts } from "../dom.js";
import { button, cells, table } from "../parts/widgets.js";
import { Stored } from "../state/stored.js";

/** @import {Change, Move, PersonView, Whereabouts} from "../types.js" */
/** @typedef {Move & {from: Whereabouts}} SeenMove */

const MOST_LISTED = 2000;

export class Movers {
  /** @param {string | null} sitting */
  constructor(sitting) {
    /** @type {Stored<[string, Whereabouts][]>} Each id with the seat that it had first. */
    this.origins = new Stored(`movers ${sitting}`, []);
    /** @type {Stored<SeenMove[]>} */
    this.undoing = new Stored(`undoing ${sitting}`, []);
  }

  /** @param {Change[]} changes */
  note(changes) {
    const origins = new Map(this.origins.get());
    for (const { id, from = { room: "", seat: "" } } of changes) if (!origins.has(id)) origins.set(id, from);
    this.origins.set([...origins]);
  }

  /**
   * @param {SeenMove} move
   * @param {SeenMove | null} reverse Null if the move was an undo.
   */
  noteMove({ id, from, room, seat, occupant }, reverse) {
    this.note([{ id, from }, ...(occupant ? [{ id: occupant, from: { room, seat } }] : [])]);
    this.undoing.set(reverse ? [...this.undoing.get().slice(-100), reverse] : this.undoing.get().slice(0, -1));
  }

  lastUndo = () => this.undoing.get().slice(-1).pop();
  forgetUndoing = () => this.undoing.set([]);

  /**
   * The new seats are the plan's as it is now, whoever has changed it since.
   * @param {PersonView[]} people
   */
  view(people) {
    const origins = new Map(this.origins.get());
    const moved = people.flatMap((person) => {
      const from = origins.get(person.id);
      return from && whereabouts(from) !== whereabouts(person)
        ? [[person.name, person.id, whereabouts(from), whereabouts(person)]]
        : [];
    });
    if (!moved.length) return null;
    return h(
      "article",
      { class: "card", id: "movers" },
      h(
        "div",
        { class: "row" },
        h("h2", {}, `${count(moved.length, "person")} to tell of a new seat`),
        button("Clear this list", () => this.origins.set([])),
      ),
      table("Movers", ["Name", "Id", "Had", "Has now"], moved.slice(0, MOST_LISTED).map(cells)),
      moved.length > MOST_LISTED && `The first ${MOST_LISTED} are listed.`,
    );
  }
}
