// The controls and the canvas with which a room is drawn cell by cell.

import { api } from "../api.js";
import { h, plainButton } from "../dom.js";
import { KEY } from "../grid.js";
import { hint, inputOf, radios, row } from "../parts/widgets.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { Canvas } from "./canvas.js";
import { Drawing } from "./drawing.js";

/** @type {Record<string, [mark: string, tag?: string]>} */
const BRUSHES = {
  Seat: ["#"],
  Floor: ["."],
  Door: ["@"],
  Outlet: ["*"],
  Wall: ["X"],
  "Left-handed": ["#", "left"],
  Accessible: ["#", "accessible"],
  Broken: ["#", "broken"],
  Tag: ["#"],
};

export class GridTools {
  title = "Draw a room";
  brush = "Seat";
  tag = "extra-time";

  /**
   * @param {Drawing} drawing
   * @param {import("./drawing.js").Owner} owner
   */
  constructor(drawing, owner) {
    this.drawing = drawing;
    this.owner = owner;
    this.canvas = new Canvas(
      drawing,
      () => (this.brush === "Tag" ? ["#", this.tag.trim()] : BRUSHES[this.brush]),
      owner,
    );
  }

  refresh = () => this.canvas.grid?.paint();

  /** @param {() => void} change */
  apply(change) {
    change();
    this.canvas.rebuild();
    this.owner.onChange();
  }

  undo = () => this.apply(() => this.drawing.undo());

  /** Whether the room's file is still the one that the drawing began from. @param {number} room */
  async isAsBegun(room) {
    const now = (await api("GET rooms"))[room];
    return "layout" in now && Drawing.of(now.layout, {}).base === this.drawing.base;
  }

  view() {
    const { drawing } = this;
    /** @type {(words: string, change: () => void) => HTMLElement} */
    const action = (words, change) => plainButton(words, () => this.apply(() => (drawing.begin(), change())));
    const retag = (/** @type {Event} */ event) => ((this.tag = inputOf(event).value), (this.brush = "Tag"), redraw());
    const tag = h("input", { ".value": this.tag, size: 10, "aria-label": "The tag to paint", oninput: retag });
    return [
      radios(
        "tool",
        "Paint with",
        Object.keys(BRUSHES).map((brush) => [brush, brush]),
        this.brush,
        (brush) => (this.brush = brush),
        tag,
      ),
      row(
        plainButton("Undo", this.undo, { disabled: !drawing.history.length }),
        action("Add a line", () => drawing.grow(1, 0)),
        action("Add a column", () => drawing.grow(0, 1)),
        drawing.original && action("Label all seats afresh", () => drawing.label(true)),
      ),
      keep(this.canvas.element),
      hint(`Click or drag to paint, or use the arrow keys and Space.   ${KEY}`),
    ];
  }
}
