// A floor plan on the screen, to scale.

import { capitalised, count, h } from "../dom.js";
import { drawnSeatLook } from "../grid.js";
import { boxOf, CHAIR, extentOf, outlineOf, topOf } from "./furniture.js";

/** @import {Box, Piece} from "./furniture.js" */
/** @import {SetSeats} from "../rooms/drawing.js" */

/** @param {number} metres */
export const length = (metres) => `calc(var(--metre) * ${metres.toFixed(3)})`;

/** @type {(element: HTMLElement, box: Box, degrees?: number) => HTMLElement} */
export function put(element, { x, y, width, height }, degrees = 0) {
  const [left, top] = [length(x), length(y)];
  Object.assign(element.style, {
    left,
    top,
    width: length(width),
    height: length(height),
    transform: `rotate(${degrees}deg)`,
  });
  return element;
}

/** @param {Piece} piece */
export const titleOf = ({ kind, name }) => `${kind === "note" ? "Text" : capitalised(kind)} ${name}`.trim();

/** @param {number} metres */
export const inMetres = (metres) => `${Number(metres.toFixed(1))} m`;

/**
 * All of a piece but its place on the floor.
 * @param {Piece} piece
 * @param {SetSeats} set
 */
function parts(piece, set) {
  const { kind, name, angle, seats } = piece;
  const top = topOf(piece);
  /** @type {(text: string, degrees: number) => HTMLElement} */
  const level = (text, degrees) => h("b", { ".style": `transform: rotate(${-degrees}deg)` }, text);
  /** @param {Piece["seats"][0]} seat */
  function chair(seat) {
    const { caption, classes, says } = drawnSeatLook(seat, set.get(seat.savedAs ?? ""));
    const number = kind === "row" && seat === seats[0] ? seat.label : (/\d+$/.exec(seat.label)?.[0] ?? "");
    const element = h("div", { class: `chair ${classes}`, title: says }, level(caption || number, angle + seat.facing));
    return put(element, boxOf([seat], CHAIR / 2), seat.facing);
  }
  const words = kind === "door" ? "Door" : kind.startsWith("outlet") ? "ϟ" : kind === "desk" ? "" : name;
  const written = level(words, angle);
  if (top && kind === "round table")
    written.style.fontSize = length(
      Math.min(0.34, (1.5 * top.width) / Math.max(...words.split(" ").map((word) => word.length))),
    );
  const outline = boxOf(outlineOf(piece), 0.08);
  return [
    put(h("div", { class: "outline" }), outline),
    top && put(h("div", { class: `top ${kind.split(/[ :]/)[0]}` }, written), top),
    seats.map(chair),
    seats.length > 0 &&
      put(h("div", { class: "handle", title: "Drag to turn" }, "↻"), boxOf([{ x: 0, y: outline.y - 0.35 }], 0.25)),
  ];
}

export class FloorPicture {
  /** In metres. It only grows, so that nothing jumps when a piece comes back from the edge. */
  size = { width: 10, height: 7 };
  zoom = 1;
  floor = h("div", {
    class: "floor-plan",
    role: "group",
    "aria-label": "The floor plan",
    "aria-describedby": "floor-keys",
    tabindex: -1,
  });
  /** @type {Map<number, {element: HTMLElement, piece?: Piece, set?: SetSeats}>} By id. */
  drawn = new Map();

  /** @param {import("../types.js").Front} front */
  constructor(front) {
    const room = h("div", { class: `room front-${front}` }, h("div", { class: "front" }, "Front"), this.floor);
    this.element = h("div", { class: "scroll floor-window" }, room);
  }

  /** @param {Piece} piece */
  place(piece) {
    const element = this.drawn.get(piece.id)?.element;
    if (element) put(element, { x: piece.x, y: piece.y, width: 0, height: 0 }, piece.angle);
  }

  /**
   * @param {import("./drawing.js").FloorDrawing} drawing
   * @param {SetSeats} set
   * @param {Set<Piece>} overlaps
   */
  paint({ pieces, selection }, set, overlaps) {
    const ids = new Set(pieces.map(({ id }) => id));
    for (const [id, { element }] of this.drawn) {
      if (ids.has(id)) continue;
      if (element === document.activeElement) this.floor.focus();
      element.remove();
      this.drawn.delete(id);
    }
    for (const piece of pieces) {
      const old = this.drawn.get(piece.id) ?? {
        element: this.floor.appendChild(h("div", { class: "piece", role: "button", tabindex: 0, "data-id": piece.id })),
      };
      const { element } = old;
      this.drawn.set(piece.id, { element, piece, set });
      const isAsDrawn =
        old.piece?.seats === piece.seats && old.piece.name === piece.name && old.piece.angle === piece.angle;
      if (!isAsDrawn || old.set !== set)
        element.replaceChildren(h("div", { "aria-hidden": "true" }, parts(piece, set)));
      if (old.piece !== piece) this.place(piece);
      const where = `${inMetres(piece.x)} across, ${inMetres(piece.y)} down`;
      const facts = [
        titleOf(piece),
        piece.seats.length && count(piece.seats.length, "seat"),
        where,
        overlaps.has(piece) && "overlaps another",
      ];
      element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
      element.setAttribute("aria-pressed", String(selection.has(piece.id)));
      element.classList.toggle("overlaps", overlaps.has(piece));
    }
    this.floor.classList.toggle("single", selection.size === 1);
    this.fit(pieces);
  }

  /** @param {Piece[]} pieces */
  fit(pieces) {
    const { x, y, width, height } = pieces.length ? extentOf(pieces) : { x: 0, y: 0, width: 0, height: 0 };
    const grown = (/** @type {number} */ size, /** @type {number} */ end) =>
      end + 0.3 > size ? Math.ceil(end + 1.5) : size;
    this.size = { width: grown(this.size.width, x + width), height: grown(this.size.height, y + height) };
    for (const [name, value] of Object.entries({ ...this.size, zoom: this.zoom }))
      this.floor.style.setProperty(`--${name}`, String(value));
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.floor.getBoundingClientRect();
    return { x: ((clientX - left) * this.size.width) / width, y: ((clientY - top) * this.size.width) / width };
  }

  /** @param {EventTarget | null} target */
  pieceAt(target) {
    const element = target instanceof Element ? target.closest(".piece") : null;
    return element instanceof HTMLElement ? this.drawn.get(Number(element.dataset.id))?.piece : undefined;
  }
}
