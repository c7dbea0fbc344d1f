// A room's picture, in which a chosen seat's neighbours light up.

import { api } from "../api.js";
import { count, field, h } from "../dom.js";
import { Grid, isSameFloor, looks, seatLook } from "../grid.js";
import { isInformal, kindOf } from "../parts/kinds.js";
import { NEIGHBOURS } from "../parts/labels.js";
import { row, select } from "../parts/widgets.js";
import { say } from "../parts/words.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { setting } from "../state/settings.js";

/** @import {Counts, Layout, LayoutSeat} from "../types.js" */

/** @param {Counts} counts */
export function capacities({ seats, capacity, atMost, most }) {
  const fit = (/** @type {[string, string]} */ [pattern, words]) =>
    h(
      "span",
      { class: "chip" },
      `${words} `,
      h("b", {}, capacity[pattern], capacity[pattern] < atMost[pattern] && " or more"),
    );
  const patterns = NEIGHBOURS.filter(([pattern]) => pattern in capacity);
  const distances = Object.keys(capacity).filter((reach) => /\d/.test(reach));
  const isAsked = !isInformal(kindOf()) || setting("rules", "spacing") || distances.length > 0;
  return h(
    "p",
    { class: "row capacity" },
    h("b", {}, count(seats, "seat"), most !== null && most < seats && `, for at most ${count(most, "person")}`),
    isAsked && [
      "People who fit, with empty seats:",
      distances.map((distance) => fit([distance, `${distance} apart`])),
      patterns.map(fit),
    ],
  );
}

export class RoomPicture {
  /** @type {{layout: Layout, grid: Grid} | undefined} */
  drawn;
  /** @type {{seat: string, within: string, near?: Set<string>, error?: unknown} | undefined} */
  lit;
  chosen = "";

  /** @param {number} index */
  constructor(index) {
    this.index = index;
  }

  /** The reaches that the rules use here come first. */
  reaches() {
    const ofPairs = ["apart", "prefer_apart", "rivals"].flatMap((key) => Object.values(setting("rules", key) ?? {}));
    return [setting("rooms", this.index, "spacing") ?? setting("rules", "spacing"), ...ofPairs].filter(
      (each) => each && each !== "none",
    );
  }

  within = () => this.chosen || (this.reaches()[0] ?? "around");

  /** @param {string | undefined} seat */
  async light(seat) {
    if (!seat) return;
    /** @type {NonNullable<RoomPicture["lit"]>} */
    const lit = (this.lit = { seat, within: this.within() });
    await api("POST rooms/near", { room: this.index, ...lit }).then(
      (labels) => (lit.near = new Set(labels)),
      (error) => (lit.error = error),
    );
    this.drawn?.grid.paint();
    redraw();
  }

  /** @param {LayoutSeat} seat */
  look(seat) {
    const plain = seatLook(seat);
    if (seat.label === this.lit?.seat) return { ...plain, classes: `${plain.classes} chosen` };
    return this.lit?.near?.has(seat.label)
      ? { ...plain, classes: `${plain.classes} near`, says: `${plain.says}, a neighbour` }
      : plain;
  }

  /** @param {Layout} layout */
  gridOf(layout) {
    if (layout === this.drawn?.layout) {
      if (this.lit && this.lit.within !== this.within()) this.light(this.lit.seat);
      return this.drawn.grid;
    }
    /** @type {(y: number, x: number) => unknown} */
    const press = (y, x) => this.light(this.drawn?.layout.seats.find((seat) => seat.y === y && seat.x === x)?.label);
    const lit = layout.seats.find(({ label }) => label === this.lit?.seat)?.label;
    const [old, look] = [this.drawn, looks(layout, (seat) => this.look(seat))];
    const kept = old && isSameFloor(layout, old.layout) ? old.grid : null;
    if (!kept || !lit) this.lit = undefined;
    kept?.paint(look);
    this.drawn = { layout, grid: kept ?? new Grid(layout, look, { press, reach: press, click: press }) };
    this.light(lit);
    return this.drawn.grid;
  }

  /** @param {Layout} layout */
  view(layout) {
    const grid = this.gridOf(layout);
    const { seat, near, error } = this.lit ?? {};
    const distances = this.reaches().filter((reach) => /\d/.test(reach));
    const chooser = select(
      `near-${this.index}`,
      [...NEIGHBOURS, ...new Set(distances)],
      this.within(),
      (value) => (this.chosen = value),
    );
    const found =
      near &&
      `${seat} has ${count(near.size, "neighbour")}${
        near.size
          ? `: ${[...near]
              .sort(new Intl.Collator("en", { numeric: true }).compare)
              .slice(0, 30)
              .join(", ")}`
          : ""
      }${near.size > 30 ? " and more" : ""}.`;
    const words = error ? say(error) : (found ?? "Click a seat to light its neighbours.");
    return [
      h("div", { class: "lighting" }, keep(grid.element)),
      layout.picture?.is_true !== false &&
        row(field("Neighbours", chooser), h("span", { class: "beside", role: "status" }, words)),
    ];
  }
}
