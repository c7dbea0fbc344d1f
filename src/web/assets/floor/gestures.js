// Turns drags and keys on a floor plan into changes.

import { h } from "../dom.js";
import { boxOf, extentOf, meet, signed } from "./furniture.js";
import { put } from "./picture.js";

/** @import {Piece, Point} from "./furniture.js" */
/** @import {FloorTools} from "./tools.js" */
/** @typedef {{show: (to: Point) => void, end: (to: Point | null) => void}} Drag It ends with null if it came to nothing. */

export const TURN = 15;
/** In metres: a piece moves by whole steps, unless it comes this near to being in line with another. */
const [STEP, PULL] = [0.1, 0.15];
/** In pixels. A press that moves less is a click. */
const TREMOR = 5;

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @type {(tools: FloorTools, piece: Piece, from: Point) => Drag} */
function moving({ drawing, picture }, piece, from) {
  const others = drawing.pieces.filter(({ id }) => !drawing.selection.has(id));
  /** @param {Point} to */
  function wayTo(to) {
    const snapped = (/** @type {"x" | "y"} */ axis, /** @type {number} */ most) => {
      const free = Math.max(0, Math.min(piece[axis] + to[axis] - from[axis], most + 2));
      return (
        (others.find((other) => Math.abs(other[axis] - free) < PULL)?.[axis] ?? STEP * Math.round(free / STEP)) -
        piece[axis]
      );
    };
    return { x: snapped("x", picture.size.width), y: snapped("y", picture.size.height) };
  }
  const shift = (/** @type {Point} */ { x, y }) =>
    drawing.selected().forEach((own) => picture.place({ ...own, x: own.x + x, y: own.y + y }));
  return { show: (to) => shift(wayTo(to)), end: (to) => (to ? drawing.move(wayTo(to)) : shift({ x: 0, y: 0 })) };
}

/** @type {(tools: FloorTools, piece: Piece) => Drag} */
function turning({ drawing, picture }, piece) {
  const angleTo = (/** @type {Point} */ { x, y }) =>
    TURN * Math.round((Math.atan2(x - piece.x, piece.y - y) * 180) / Math.PI / TURN);
  return {
    show: (to) => picture.place({ ...piece, angle: angleTo(to) }),
    end: (to) => (to ? drawing.turn(signed(angleTo(to) - piece.angle)) : picture.place(piece)),
  };
}

/** @type {(tools: FloorTools, from: Point) => Drag} */
function selecting({ drawing, picture }, from) {
  const band = picture.floor.appendChild(h("div", { class: "band", hidden: true }));
  return {
    show: (to) => void (put(band, boxOf([from, to])).hidden = false),
    end(to) {
      band.remove();
      for (const piece of drawing.pieces)
        if (to && meet(extentOf([piece]), boxOf([from, to]))) drawing.selection.add(piece.id);
    },
  };
}

/**
 * @param {FloorTools} tools
 * @param {PointerEvent} down
 */
export function onPointerDown(tools, down) {
  const { drawing, picture } = tools;
  if (down.button !== 0 || !down.isPrimary) return;
  // A field that is being left is about the pieces that were selected until now.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const id = picture.pieceAt(down.target)?.id;
  const [piece, from] = [drawing.pieces.find((own) => own.id === id), picture.pointOf(down)];
  const isAdding = down.shiftKey || down.ctrlKey || down.metaKey || tools.isSelectingSeveral;
  const wasSelected = piece && drawing.selection.has(piece.id);
  if (!isAdding && !wasSelected) drawing.selection.clear();
  if (piece) drawing.selection.add(piece.id);
  const isHandle = down.target instanceof Element && down.target.matches(".handle");
  const drag = piece ? (isHandle ? turning(tools, piece) : moving(tools, piece, from)) : selecting(tools, from);
  tools.refresh();

  const gesture = new AbortController();
  let isDragging = false;
  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== down.pointerId) return;
    isDragging ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TREMOR;
    if (event.type === "pointermove") return isDragging && drag.show(picture.pointOf(event));
    gesture.abort();
    tools.apply(() => {
      drag.end(isDragging && event.type === "pointerup" ? picture.pointOf(event) : null);
      if (!piece || !wasSelected || isDragging) return;
      if (isAdding) drawing.selection.delete(piece.id);
      else drawing.selection = new Set([piece.id]);
    });
  }
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]))
    addEventListener(type, follow, gesture);
}

/**
 * A key acts on the selection, or else on the piece that has the focus.
 * @param {FloorTools} tools
 * @param {KeyboardEvent} event
 */
export function onKeyDown(tools, event) {
  const { drawing, picture } = tools;
  const [piece, arrow, far] = [picture.pieceAt(event.target), ARROWS[event.key], event.shiftKey ? 1 : STEP];
  /** @type {Record<string, () => unknown>} */
  const ofSelection = {
    r: () => drawing.turn(event.shiftKey ? -TURN : TURN),
    c: () => tools.copy(),
    delete: () => drawing.remove(),
    backspace: () => drawing.remove(),
    enter: () => tools.goToDetails(),
  };
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey || event.altKey];
  const act = isCommand
    ? undefined
    : arrow
      ? () => drawing.move({ x: arrow.x * far, y: arrow.y * far })
      : ofSelection[key];
  if (act) {
    if (piece && !drawing.selection.has(piece.id)) drawing.selection = new Set([piece.id]);
    tools.apply(act);
  } else if (key === " " && piece)
    tools.apply(() => drawing.selection.delete(piece.id) || drawing.selection.add(piece.id));
  else if (key === "a" && isCommand) tools.selectAll();
  else if (key === "escape") tools.apply(() => drawing.selection.clear());
  else return;
  event.preventDefault();
}
