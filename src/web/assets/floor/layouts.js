// First arrangements, from a few numbers.

import { FloorDrawing } from "./drawing.js";
import { extentOf } from "./furniture.js";

/**
 * @param {FloorDrawing} drawing
 * @param {import("./furniture.js").Piece[]} pieces
 */
function furnished(drawing, pieces) {
  if (pieces.length) drawing.insert(pieces);
  drawing.selection.clear();
  drawing.history = [];
  return drawing;
}

/**
 * Round tables in lines, a few more across than down, below any head table.
 * @param {{tables: number, seats: number, head: number}} numbers
 */
export function banquet({ tables, seats, head }) {
  const drawing = FloorDrawing.empty("Dining room");
  const pitch = Math.ceil(2 * (extentOf([drawing.make("round table", { count: seats })]).width + 0.8)) / 2;
  const across = Math.max(1, Math.min(tables, Math.ceil(Math.sqrt(1.4 * tables))));
  const middle = 1 + Math.ceil(Math.max(across * pitch, 0.6 * head)) / 2;
  const top = { ...drawing.make("long table", { count: head }, { x: middle, y: 1 }), name: "Head" };
  const round = Array.from({ length: tables }, (_, index) => {
    const line = Math.floor(index / across);
    const inLine = Math.min(across, tables - line * across);
    const at = { x: middle + ((index % across) - (inLine - 1) / 2) * pitch, y: (head ? 3 : 1) + (line + 0.5) * pitch };
    return drawing.make("round table", { count: seats }, at);
  });
  return furnished(drawing, head ? [top, ...round] : round);
}

/**
 * Desks or benches in rows, with an aisle between them.
 * @param {{rows: number, across: number, seats: number}} numbers
 */
export function classroom({ rows, across, seats }) {
  const [drawing, pitch] = [FloorDrawing.empty("Classroom"), 0.6 * seats + 0.7];
  const desk = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const at = { x: 1 + ((index % across) + 0.5) * pitch, y: 2 + 1.4 * Math.floor(index / across) };
    return drawing.make(seats > 1 ? "bench" : "desk", { count: seats }, at);
  };
  return furnished(drawing, Array.from({ length: rows * across }, desk));
}
