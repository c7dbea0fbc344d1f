// A drawing that the pointer and the keyboard paint on.

import { h } from "../dom.js";
import { drawnSeatLook, FIXTURES, Grid } from "../grid.js";
import { keep, patch } from "../state/patch.js";

/** @typedef {[number, number]} Place */

/**
 * The cells from one to another, since a quick pointer is not seen over each.
 * @param {Place} from
 * @param {Place} to
 * @returns {Place[]}
 */
function line([y0, x0], [y1, x1]) {
  const steps = Math.max(Math.abs(y1 - y0), Math.abs(x1 - x0), 1);
  const between = (/** @type {number} */ a, /** @type {number} */ b, /** @type {number} */ step) =>
    Math.round(a + ((b - a) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [between(y0, y1, step), between(x0, x1, step)]);
}

export class Canvas {
  /** @type {Grid | undefined} */
  grid;
  // A finger gives these events only for a tap, so a swipe scrolls.
  element = h("div", { class: "painting", onmousedown: (/** @type {MouseEvent} */ event) => this.stroke(event) });

  /**
   * @param {import("./drawing.js").Drawing} drawing
   * @param {() => [mark: string, tag?: string]} brush
   * @param {import("./drawing.js").Owner} owner
   */
  constructor(drawing, brush, owner) {
    this.drawing = drawing;
    this.brush = brush;
    this.owner = owner;
    this.rebuild();
  }

  /** @type {(y: number, x: number) => import("../grid.js").Look} */
  look = (y, x) => {
    const cell = this.drawing.cells[y][x];
    if (cell.note) return { kind: "note", text: cell.note, says: cell.note };
    return FIXTURES[cell.mark] ?? drawnSeatLook(cell, this.owner.set.get(cell.savedAs ?? ""));
  };

  rebuild() {
    const [place, scrolled] = [this.grid?.at(document.activeElement), this.grid?.element.scrollLeft ?? 0];
    const { front, cells } = this.drawing;
    /** @type {(y: number, x: number) => void} */
    const press = (y, x) => (this.drawing.begin(), this.paint([[y, x]]), this.owner.onChange());
    this.grid = new Grid({ name: "The drawing", front, lines: cells }, this.look, { even: true, press });
    patch(this.element, keep(this.grid.element));
    this.grid.element.scrollLeft = scrolled;
    if (place) this.grid.focus(...place);
  }

  /** @param {Place[]} places */
  paint(places) {
    this.drawing.paint(places, ...this.brush());
    this.grid?.paint();
  }

  /** @param {MouseEvent} event */
  stroke({ button, target }) {
    let last = this.grid?.at(target);
    if (button !== 0 || !last) return;
    const stroke = new AbortController();
    this.drawing.begin();
    this.paint([last]);
    /** @param {MouseEvent} event */
    const extend = ({ clientX, clientY }) => {
      const under = document.elementFromPoint(clientX, clientY);
      const place = this.grid?.at(under);
      if (place && String(place) !== String(last)) this.paint(line(last ?? place, place));
      // The gaps between cells do not break a stroke, but leaving the room does.
      last = place ?? (this.grid?.grid.contains(under) ? last : null);
    };
    addEventListener("mousemove", extend, stroke);
    addEventListener("mouseup", () => (stroke.abort(), this.owner.onChange()), stroke);
  }
}
