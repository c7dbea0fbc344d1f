// A room as a grid of cells that the pointer and the arrow keys can reach.

import { h } from "./dom.js";

/** @import {Layout, LayoutSeat as Seat, Picture} from "./types.js" */

/**
 * @typedef {{kind: string, text?: string, caption?: string, says: string, classes?: string}} Look
 * @typedef {(y: number, x: number) => unknown} Action
 */

/** @type {Record<string, Look>} */
export const FIXTURES = {
  ".": { kind: "floor", says: "floor" },
  "*": { kind: "outlet", text: "ϟ", says: "outlet" },
  "@": { kind: "door", text: "Door", says: "door" },
  X: { kind: "wall", says: "wall" },
};

/** @type {Record<string, string>} */
const SIGNS = { left: "◀", accessible: "■", power: "•" };
export const KEY = "◀ left-handed   ■ accessible   • has power   ◆ other tag   ϟ outlet";

/**
 * @param {{label: string, tags: string[], usable: boolean}} seat
 * @returns {Look}
 */
export function seatLook({ label, tags, usable }) {
  const caption = [...new Set(tags.map((tag) => SIGNS[tag] ?? "◆"))].join("");
  return {
    kind: "seat",
    text: label,
    caption,
    classes: usable ? "" : "unusable",
    says: [`seat ${label}`.trim(), ...tags, ...(usable ? [] : ["not usable"])].join(", "),
  };
}

/**
 * A seat of a drawing, with what the settings say of it.
 * @param {{label?: string, tags?: string[]}} seat With the tag `broken`, if it is.
 * @param {import("./types.js").SeatSettings} [set]
 */
export function drawnSeatLook({ label = "", tags: drawn = [] }, set) {
  const tags = [...drawn, ...(set?.tags ?? [])];
  const usable = !set?.is_blocked && !tags.includes("broken");
  return seatLook({ label, tags: tags.filter((tag) => tag !== "broken"), usable });
}

/**
 * How each cell of a layout looks, given how its seats do.
 * @param {Layout} layout
 * @param {(seat: Seat) => Look} lookOfSeat
 * @returns {(y: number, x: number) => Look}
 */
export function looks(layout, lookOfSeat = seatLook) {
  const seats = new Map(layout.seats.map((seat) => [`${seat.y},${seat.x}`, seat]));
  const notes = new Map(layout.notes.map(({ y, x, text }) => [`${y},${x}`, { kind: "note", text, says: text }]));
  return (y, x) => {
    const seat = seats.get(`${y},${x}`);
    return seat ? lookOfSeat(seat) : (notes.get(`${y},${x}`) ?? FIXTURES[layout.lines[y][x]]);
  };
}

/** All of a layout that a grid is built from. Its seats' labels, tags and states are only painted. @param {Layout} layout */
const floorOf = ({ front, lines, picture }) =>
  JSON.stringify([front, lines.map((line) => line.replace(/[^.*@X]/g, "#")), picture]);

/** @type {(a: Layout, b: Layout) => boolean} Whether one grid serves for both. */
export const isSameFloor = (a, b) => a === b || (a.name === b.name && floorOf(a) === floorOf(b));

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const SIDES = ["top", "right", "bottom", "left"];

export class Grid {
  /**
   * @param {{name: string, front: string, lines: {length: number}[], picture?: Picture}} layout
   * @param {(y: number, x: number) => Look} look
   * @param {{press?: Action, reach?: Action, click?: Action, even?: boolean}} options
   *   `press` is for Enter and Space, and `reach` for the arrow keys. With `even`, lines without seats are not narrower.
   */
  constructor({ name, front, lines, picture }, look, { press, reach, click, even } = {}) {
    this.look = look;
    this.picture = picture;
    this.cells = lines.map((line, y) =>
      Array.from({ length: line.length }, (_, x) =>
        h("div", { role: "gridcell", tabindex: -1, "data-y": y, "data-x": x }),
      ),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const [y, x] = this.at(event.target) ?? [0, 0];
      const step = ARROWS[event.key];
      const next = step && this.next(y, x, step);
      if (next && this.focus(...next)) reach?.(...next);
      else if (event.key === "Enter" || event.key === " ") press?.(y, x);
      else if (!step) return;
      event.preventDefault();
    };
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      const place = this.at(event.target);
      if (place) click?.(...place);
    };
    /** @type {WeakMap<HTMLElement, string>} */
    this.painted = new WeakMap();
    this.grid = h(
      "div",
      { class: "grid", role: "grid", "aria-label": name, onkeydown, onclick },
      this.cells.map((line) => h("div", { role: "row" }, line)),
    );
    /** @type {HTMLElement} */
    this.focused = this.cells[0][0];
    this.focused.tabIndex = 0;
    this.paint();
    if (picture) this.place(picture);
    else this.sizeTracks(Boolean(even));
    const bar = picture?.is_true === false ? "Not a map" : "Front";
    this.element = h(
      "div",
      { class: "scroll" },
      h("div", { class: `room front-${front}` }, h("div", { class: "front" }, bar), this.grid),
    );
  }

  /** @param {boolean} even */
  sizeTracks(even) {
    const size = (/** @type {HTMLElement[]} */ cells) =>
      even || cells.some((cell) => /seat|door/.test(cell.className)) ? 1 : 0.4;
    const widths = this.cells[0].map((_, x) => size(this.cells.map((line) => line[x])));
    // A line grows to hold a long name.
    const heights = this.cells.map((line) => `minmax(calc(var(--line-height) * ${size(line)}), auto)`);
    this.grid.style.gridTemplateRows = heights.join(" ");
    this.grid.style.gridTemplateColumns = widths.map((width) => `calc(var(--cell) * ${width})`).join(" ");
    this.grid.style.setProperty("--across", String(widths.reduce((sum, width) => sum + width, 0)));
    this.grid.style.setProperty("--gaps", `${3 * widths.length + 12}px`);
  }

  /**
   * Puts each chair where it stands, and turns it.
   * @param {Picture} picture
   */
  place({ width, height, chairs, things, is_true }) {
    const length = (/** @type {number} */ cells) => `calc(var(--cell) * ${cells})`;
    /** @type {(element: HTMLElement, at: {x: number, y: number}, size: number) => HTMLElement} */
    const put = (element, { x, y }, size) => {
      Object.assign(element.style, { left: length(x), top: length(y), width: length(size), height: length(size) });
      return element;
    };
    this.grid.classList.add("placed");
    this.grid.style.setProperty("--across", String(width));
    Object.assign(this.grid.style, { width: length(width), height: length(height) });
    this.cells.flat().forEach((cell, index) => {
      // A chair is square, so only its back shows a quarter turn, and its text stays nearly level.
      const quarters = Math.round(chairs[index].degrees / 90);
      put(cell, chairs[index], 1).style.rotate = `${chairs[index].degrees - 90 * quarters}deg`;
      if (is_true) cell.dataset.back = SIDES[(quarters + (chairs[index].faces_up ? 6 : 4)) % 4];
    });
    /** @param {Picture["things"][0]} thing */
    function draw(thing) {
      const element = h("div", { class: `thing ${thing.kind}`, "aria-hidden": "true" }, h("b", {}, thing.text));
      const corners = thing.outline?.map(([x, y]) => `${x}% ${y}%`);
      if (corners) Object.assign(element.style, { clipPath: `polygon(${corners})`, borderRadius: "0" });
      return put(element, thing, thing.size);
    }
    this.grid.prepend(...things.map(draw));
  }

  /**
   * The cell that an arrow key leads to. In a placed room, it is the nearest chair that way.
   * @param {number} y
   * @param {number} x
   * @param {[number, number]} step
   * @returns {[number, number] | null}
   */
  next(y, x, [down, right]) {
    if (!this.picture) return [y + down, x + right];
    const [cells, { chairs }] = [this.cells.flat(), this.picture];
    const from = chairs[cells.indexOf(this.cells[y][x])];
    const costs = chairs.map((to) => {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
      return ahead > 0.3 * aside && ahead > 0.1 ? ahead + 1.5 * aside : Infinity;
    });
    const least = costs.reduce((a, b) => Math.min(a, b));
    return least < Infinity ? this.at(cells[costs.indexOf(least)]) : null;
  }

  paint(look = this.look) {
    this.look = look;
    this.cells.forEach((line, y) =>
      line.forEach((cell, x) => {
        const { kind, text = "", caption = "", says, classes = "" } = this.look(y, x);
        const all = [kind, text, caption, says, classes].join("\n");
        if (this.painted.get(cell) === all) return;
        this.painted.set(cell, all);
        cell.className = `${kind} ${classes}`;
        cell.title = kind === "floor" ? "" : says;
        cell.setAttribute("aria-label", says);
        // Replacing what is under a pressed pointer would lose its click.
        if (cell.textContent !== text + caption) cell.replaceChildren(h("b", {}, text), h("small", {}, caption));
      }),
    );
  }

  /**
   * The line and column of the cell that holds an element.
   * @param {EventTarget | null} target
   * @returns {[number, number] | null}
   */
  at(target) {
    const cell = /** @type {HTMLElement | null} */ (
      target instanceof Element ? target.closest("[role=gridcell]") : null
    );
    return cell && this.grid.contains(cell) ? [Number(cell.dataset.y), Number(cell.dataset.x)] : null;
  }

  /**
   * @param {number} y
   * @param {number} x
   */
  focus(y, x) {
    const cell = this.cells[y]?.[x];
    if (!cell) return false;
    this.focused.tabIndex = -1;
    (this.focused = cell).tabIndex = 0;
    cell.focus();
    return true;
  }
}
