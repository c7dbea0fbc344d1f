// The controls and the picture with which a floor plan is arranged.

import { api } from "../api.js";
import { callout, h, plainButton } from "../dom.js";
import { KEY } from "../grid.js";
import { hint, row, tick } from "../parts/widgets.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { details } from "./details.js";
import { CATALOGUE, extentOf, overlapping } from "./furniture.js";
import { onKeyDown, onPointerDown } from "./gestures.js";
import { FloorPicture, inMetres, titleOf } from "./picture.js";

const KEYS =
  "Drag to move, or drag ↻ to turn. To select several, drag round them or hold Shift. With the keyboard, Tab goes to a piece; " +
  "the arrows move it, and further with Shift; R turns, C copies, Delete removes, Space selects several, and Enter goes to its name.";
const MOST_ZOOM = 8;

export class FloorTools {
  title = "Floor plan";
  isSelectingSeveral = false;
  /** @type {Set<import("./furniture.js").Piece>} */
  overlaps = new Set();

  /**
   * @param {import("./drawing.js").FloorDrawing} drawing
   * @param {import("../rooms/drawing.js").Owner} owner
   */
  constructor(drawing, owner) {
    this.drawing = drawing;
    this.owner = owner;
    this.picture = new FloorPicture(drawing.front);
    this.picture.floor.addEventListener("pointerdown", (event) => onPointerDown(this, event));
    this.picture.floor.addEventListener("dblclick", ({ target }) => this.picture.pieceAt(target) && this.goToDetails());
    this.picture.floor.addEventListener("keydown", (event) => onKeyDown(this, event));
    this.refresh();
  }

  refresh() {
    this.overlaps = overlapping(this.drawing.pieces);
    this.picture.paint(this.drawing, this.owner.set, this.overlaps);
    redraw();
  }

  /** @param {() => unknown} change */
  apply(change) {
    const before = this.drawing.pieces;
    change();
    this.refresh();
    if (this.drawing.pieces !== before) this.owner.onChange();
  }

  undo = () => this.apply(() => this.drawing.undo());
  redo = () => this.apply(() => this.drawing.redo());
  selectAll = () => this.apply(() => (this.drawing.selection = new Set(this.drawing.pieces.map(({ id }) => id))));

  /** So that the keys act on what was just added. */
  focusSelection() {
    this.refresh();
    const [id] = this.drawing.selection;
    this.picture.drawn.get(id)?.element.focus();
  }

  copy(takesFocus = true) {
    this.drawing.copy(this.picture.size.width);
    if (takesFocus) this.focusSelection();
  }

  goToDetails() {
    setTimeout(() => {
      const first = document.querySelector("#floor-details :is(input, button)");
      if (first instanceof HTMLElement) first.focus();
      if (first instanceof HTMLInputElement) first.select();
    });
  }

  /** Whether the room's file is still the one that the plan began from. @param {number} room */
  isAsBegun = async (room) =>
    JSON.stringify(await api("GET rooms/floor", { room }).catch(() => null)) === this.drawing.base;

  /** What is to be asked before it is saved. */
  doubt() {
    const names = [...this.overlaps].slice(0, 4).map(titleOf).join(", ");
    return names && `Some chairs stand on other furniture: ${names}${this.overlaps.size > 4 ? " and more" : ""}.`;
  }

  view() {
    const { drawing, picture } = this;
    /** @type {(entry: [string, (typeof CATALOGUE)[string]]) => HTMLElement} */
    const adder = ([words, { kind, shape }]) =>
      plainButton(words, () => this.apply(() => (drawing.add(kind, shape, picture.size.width), this.focusSelection())));
    /** @type {(words: string, factor: number, isAtEnd: boolean) => HTMLElement} */
    const zoom = (words, factor, isAtEnd) =>
      plainButton(words, () => this.apply(() => (picture.zoom = isAtEnd ? picture.zoom : picture.zoom * factor)), {
        "aria-disabled": isAtEnd && "true",
      });
    const extent = drawing.pieces.length > 0 && extentOf(drawing.pieces);
    const scale = drawing.isMeasured
      ? [
          "Each square is 1 m.",
          extent && ` The furniture takes ${inMetres(extent.width)} by ${inMetres(extent.height)}.`,
        ]
      : "This room has no scale, so its metres are only a guess, and no rule goes by them.";
    return [
      h("fieldset", { class: "row" }, h("legend", {}, "Add"), Object.entries(CATALOGUE).map(adder)),
      h(
        "div",
        { class: "floor-editor" },
        keep(picture.element),
        h(
          "div",
          {},
          row(
            plainButton("Undo", this.undo, { "aria-disabled": !drawing.history.length && "true" }),
            plainButton("Redo", this.redo, { "aria-disabled": !drawing.undone.length && "true" }),
            zoom("Zoom in", Math.SQRT2, picture.zoom >= MOST_ZOOM),
            zoom("Zoom out", Math.SQRT1_2, picture.zoom < 1.1),
          ),
          row(
            plainButton("Select all", this.selectAll),
            tick(
              "Select several",
              "floor-several",
              this.isSelectingSeveral,
              (isOn) => (this.isSelectingSeveral = isOn),
            ),
          ),
          h("div", { class: "card", id: "floor-details" }, details(this)),
          this.doubt() && callout("problem", this.doubt()),
          hint(scale),
        ),
      ),
      h("p", { class: "hint", id: "floor-keys" }, KEYS),
      hint(KEY),
    ];
  }
}
