// A floor plan while it is being arranged, with undo.

import { UNDO_STEPS } from "../rooms/drawing.js";
import { boxOf, extentOf, meet, onFloor, posesOf, rotated, shapeOf, signed, USUAL } from "./furniture.js";
import { freeName, labelled } from "./labels.js";

/** @import {Box, Piece, Point, Shape} from "./furniture.js" */
/** @import {Floor, Front} from "../types.js" */
/** @typedef {import("../rooms/drawing.js").Draft & {pieces: Piece[], isMeasured: boolean}} FloorSketch */

/** In metres: round all the furniture, and between two new pieces. */
const [MARGIN, GANGWAY] = [1, 0.6];

/** @param {Box} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @type {(piece: Piece, way: Point) => Piece} */
const moved = (piece, way) => ({ ...piece, x: piece.x + way.x, y: piece.y + way.y });

/** @type {(piece: Floor["pieces"][0], id: number) => Piece} */
function pieceOf({ furniture: kind, name, section, seats }, id) {
  const mean = (/** @type {"x" | "y"} */ axis) => seats.reduce((sum, seat) => sum + seat[axis], 0) / seats.length;
  const [x, y] = [mean("x"), mean("y")];
  const [first, last] = [seats[0].facing, seats[seats.length - 1].facing];
  const middle = seats[seats.length >> 1].facing;
  const angle = signed(
    kind.endsWith("table") ? first + 180 : middle + (signed(first - middle) + signed(last - middle)) / 2,
  );
  const own = seats.map((seat) => ({
    ...seat,
    ...rotated({ x: seat.x - x, y: seat.y - y }, -angle),
    facing: seat.facing - angle,
    savedAs: seat.label,
  }));
  return { id, kind, name, section, x, y, angle, shape: shapeOf(kind, own), seats: own };
}

export class FloorDrawing {
  /** @type {Piece[][]} */
  history = [];
  /** @type {Piece[][]} */
  undone = [];
  /** @type {Set<number>} By id. */
  selection = new Set();

  /** @param {FloorSketch} sketch */
  constructor({ pieces, isMeasured, name, front, original, base, isChanged }) {
    this.pieces = pieces;
    this.isMeasured = isMeasured;
    this.name = name;
    this.front = front;
    this.original = original;
    this.base = base;
    this.isChanged = isChanged;
  }

  /** @returns {FloorSketch} */
  sketch() {
    const { pieces, isMeasured, name, front, original, base, isChanged } = this;
    return { pieces, isMeasured, name, front, original, base, isChanged };
  }

  /** @param {string} name */
  static empty = (name) =>
    new FloorDrawing({ pieces: [], isMeasured: true, name, front: "top", original: null, isChanged: false });

  /**
   * @param {Floor} floor
   * @param {{name: string, front: Front}} layout
   * @param {import("../state/keys.js").Keys} original
   */
  static of(floor, { name, front }, original) {
    const marks = floor.marks.map(({ kind, text, x, y }, index) => {
      return { id: floor.pieces.length + index, kind, name: text, section: 0, x, y, angle: 0, shape: USUAL, seats: [] };
    });
    const [pieces, base] = [[...floor.pieces.map(pieceOf), ...marks], JSON.stringify(floor)];
    const drawing = new FloorDrawing({
      pieces,
      isMeasured: floor.is_measured,
      name,
      front,
      original,
      base,
      isChanged: false,
    });
    const { x, y } = extentOf(pieces);
    drawing.pieces = pieces.map((piece) => moved(piece, { x: MARGIN - x, y: MARGIN - y }));
    return drawing;
  }

  selected = () => this.pieces.filter(({ id }) => this.selection.has(id));

  /** A change that one undo takes back. Nothing stays beyond the top or the left. @param {Piece[]} pieces */
  commit(pieces) {
    this.history = [...this.history.slice(1 - UNDO_STEPS), this.pieces];
    const { x, y } = extentOf(pieces);
    const back = { x: Math.max(0, Math.ceil(-x)), y: Math.max(0, Math.ceil(-y)) };
    this.pieces = back.x || back.y ? pieces.map((piece) => moved(piece, back)) : pieces;
    [this.undone, this.isChanged] = [[], true];
  }

  undo() {
    if (this.history.length) this.undone.push(this.pieces);
    this.pieces = this.history.pop() ?? this.pieces;
  }

  redo() {
    if (this.undone.length) this.history.push(this.pieces);
    this.pieces = this.undone.pop() ?? this.pieces;
  }

  /** @param {(piece: Piece) => Piece} change Of each that is selected. */
  change(change) {
    const pieces = [...this.pieces];
    for (const [index, piece] of pieces.entries())
      if (this.selection.has(piece.id)) pieces[index] = this.withLabels(change(piece), pieces);
    if (this.selected().length) this.commit(pieces);
  }

  /** @type {(piece: Piece, others: Piece[]) => Piece} */
  withLabels = (piece, others) => (piece.seats.every(({ label }) => label) ? piece : labelled(piece, others));

  /**
   * New pieces get names and labels of their own, and are selected.
   * @param {Piece[]} pieces
   */
  insert(pieces) {
    const all = [...this.pieces];
    const first = all.reduce((last, { id }) => Math.max(last, id), 0) + 1;
    for (const [index, piece] of pieces.entries()) {
      const seats = piece.seats.map(({ x, y, facing, tags }) => ({ x, y, facing, tags, label: "" }));
      const own = { ...piece, id: first + index, seats };
      all.push(labelled({ ...own, name: own.name || freeName(own, all) }, all));
    }
    this.selection = new Set(pieces.map((_, index) => first + index));
    this.commit(all);
  }

  /** @type {(kind: string, shape: Partial<Shape>, at?: Point) => Piece} One that is not on the floor yet. */
  make(kind, given, at = { x: 0, y: 0 }) {
    const shape = { ...USUAL, ...given };
    const seats = posesOf(kind, shape).map((pose) => ({ ...pose, label: "", tags: [] }));
    const angle = this.front === "top" || !seats.length ? 0 : 180;
    return { id: 0, kind, name: kind === "note" ? "Stage" : "", section: 0, ...at, angle, shape, seats };
  }

  /**
   * Puts some pieces on the first free floor, in reading order from a point.
   * @param {Piece[]} pieces
   * @param {Point} from
   * @param {number} width Of the floor.
   */
  place(pieces, from, width) {
    const [box, others] = [extentOf(pieces), this.pieces.map((piece) => extentOf([piece]))];
    for (let { x, y } = from; ; x += 0.25) {
      if (x > MARGIN && x + box.width > width) [x, y] = [MARGIN, y + 0.25];
      if (others.every((other) => !meet({ ...box, x, y }, other, GANGWAY)))
        return this.insert(pieces.map((piece) => moved(piece, { x: x - box.x, y: y - box.y })));
    }
  }

  /** @type {(kind: string, shape: Partial<Shape>, width: number) => void} */
  add = (kind, shape, width) => this.place([this.make(kind, shape)], { x: MARGIN, y: MARGIN }, width);

  /** A row's copy goes behind it, and any other beside it. @param {number} width */
  copy(width) {
    const own = this.selected();
    const copies = own.map((piece) => ({ ...piece, name: piece.seats.length ? "" : piece.name }));
    if (!own.length) return;
    if (own.some(({ kind }) => kind !== "row")) return this.place(copies, extentOf(own), width);
    const back = rotated({ x: 0, y: own.length > 1 ? own.length : 1 }, own[0].angle);
    this.insert(copies.map((piece) => moved(piece, back)));
  }

  remove() {
    if (this.selected().length) this.commit(this.pieces.filter(({ id }) => !this.selection.has(id)));
  }

  /** @param {Point} way */
  move = (way) => this.change((piece) => moved(piece, way));

  /** Several turn as one, about their middle. @param {number} degrees */
  turn(degrees) {
    const centre = middleOf(boxOf(this.selected()));
    this.change((piece) => {
      const { x, y } = rotated({ x: piece.x - centre.x, y: piece.y - centre.y }, degrees);
      return {
        ...piece,
        x: centre.x + x,
        y: centre.y + y,
        angle: piece.seats.length ? signed(piece.angle + degrees) : 0,
      };
    });
  }

  /** Puts their middles on one line, evenly from the first to the last. @param {"x" | "y"} axis The way that it runs. */
  lineUp(axis) {
    const [own, other] = [
      this.selected().sort((a, b) => a[axis] - b[axis]),
      /** @type {"x" | "y"} */ (axis === "x" ? "y" : "x"),
    ];
    const sizes = own.map((piece) => extentOf([piece])[axis === "x" ? "width" : "height"]);
    const least = Math.max(...sizes.slice(1).map((size, index) => (size + sizes[index]) / 2)) + 0.1;
    const step = Math.max((own[own.length - 1][axis] - own[0][axis]) / (own.length - 1), least);
    const line = own.reduce((sum, piece) => sum + piece[other], 0) / own.length;
    this.change((piece) => ({ ...piece, [other]: line, [axis]: own[0][axis] + step * own.indexOf(piece) }));
  }

  /** Seats keep their labels and tags in their order, and the last ones go. @param {Partial<Shape>} change */
  reshape(change) {
    this.change((piece) => {
      const [shape, old] = [{ ...piece.shape, ...change }, piece.seats];
      const poses = posesOf(piece.kind, shape);
      if (!piece.kind.endsWith("table") && old[0].x > old[old.length - 1].x) poses.reverse();
      return {
        ...piece,
        shape,
        seats: poses.map((pose, index) => ({ ...(old[index] ?? { label: "", tags: [] }), ...pose })),
      };
    });
  }

  /** Its seats are labelled by the name. @param {string | null} name Null keeps it. */
  rename(name) {
    const unlabelled = (/** @type {Piece} */ { seats }) => seats.map((seat) => ({ ...seat, label: "" }));
    this.change((piece) => ({ ...piece, name: name ?? piece.name, seats: unlabelled(piece) }));
  }

  /** The new label of each saved chair whose label changes; null for one that is gone. */
  newLabels() {
    const now = new Map(this.pieces.flatMap(({ seats }) => seats).map(({ savedAs, label }) => [savedAs, label]));
    const saved =
      /** @type {Floor | null} */ (JSON.parse(this.base ?? "null"))?.pieces.flatMap(({ seats }) => seats) ?? [];
    const changed = saved.filter(({ label }) => now.get(label) !== label);
    return Object.fromEntries(changed.map(({ label }) => [label, now.get(label) ?? null]));
  }

  /** @param {(savedAs: string) => boolean} isBlocked Those seats are sent as broken. */
  request(isBlocked) {
    const seats = (/** @type {Piece} */ piece) =>
      piece.seats.map((seat) => {
        const tags = isBlocked(seat.savedAs ?? "") ? [...seat.tags, "broken"] : seat.tags;
        return { label: seat.label, ...onFloor(piece, seat), facing: seat.facing + piece.angle, tags };
      });
    const [furniture, marks] = [true, false].map((wanted) =>
      this.pieces.filter((piece) => piece.seats.length > 0 === wanted),
    );
    const floor = {
      pieces: furniture.map((piece) => ({
        furniture: piece.kind,
        name: piece.name,
        section: piece.section,
        seats: seats(piece),
      })),
      marks: marks.map(({ kind, name, x, y }) => ({ kind, text: name, x, y })),
      is_measured: this.isMeasured,
    };
    return { floor: /** @type {Floor} */ (floor) };
  }
}
