// A colour for each value of a column.

import { h } from "../dom.js";

/** @import {PersonView as Person, SeatingView} from "../types.js" */

const COLOURS = 8;
const MOST_IN_KEY = 24;

export class Colours {
  /**
   * A rule's column is ranked by the server, so that the printed maps have the same colours.
   * @param {SeatingView} seating
   * @param {string} column
   */
  constructor({ people, columns, ruled }, column) {
    this.column = columns.indexOf(column);
    const rule = ruled.indexOf(this.column);
    const values = [...new Set(people.map((person) => this.valueOf(person)))].filter(Boolean);
    /** @type {[string, number | null][]} */
    const ranked =
      rule >= 0
        ? people.map((person) => [this.valueOf(person), person.ranks[rule]])
        : values.sort(new Intl.Collator(undefined, { numeric: true }).compare).map((value, rank) => [value, rank]);
    const known = /** @type {[string, number][]} */ (ranked.filter(([, rank]) => rank !== null));
    this.ranks = new Map(known.sort((a, b) => a[1] - b[1]));
  }

  /** @param {Person} person */
  valueOf = (person) => person.fields[this.column] ?? "";

  /** @param {string} value */
  classOf = (value) => (this.ranks.has(value) ? `group-${(this.ranks.get(value) ?? 0) % COLOURS}` : "");

  key() {
    const chip = (/** @type {string} */ value) => h("span", { class: `chip ${this.classOf(value)}` }, value);
    return h("p", { class: "row" }, this.ranks.size <= MOST_IN_KEY && [...this.ranks.keys()].map(chip));
  }
}
