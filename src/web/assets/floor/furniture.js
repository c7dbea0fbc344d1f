// The pieces of a floor plan, and where their seats stand. Lengths are in metres, and angles in degrees clockwise.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box By its top left corner. */
/** @typedef {Point & {facing: number}} Pose At 0 it looks up. */
/** @typedef {Pose & {label: string, tags: string[], savedAs?: string}} Seat Measured from its piece. */
/** @typedef {{count: number, gap: number, bend: number, sides: "one" | "both" | "all"}} Shape */

/**
 * It is never changed, only replaced.
 * @typedef {object} Piece
 * @property {number} id
 * @property {string} kind Its furniture as a seat list has it; or `door`, `note` or an outlet, which have no seats.
 * @property {string} name A note's text.
 * @property {number} section
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {Shape} shape What its seats are set out by, once that is changed.
 * @property {Seat[]} seats
 */

export const CHAIR = 0.46;
/** Between the chairs on the two sides of a long table. */
const ACROSS = 1.6;
/** @type {Shape} */
export const USUAL = { count: 0, gap: 0.6, bend: 0, sides: "one" };

/** @type {Record<string, {kind: string, shape: Partial<Shape>}>} What can be added, by its words. */
export const CATALOGUE = {
  "Round table": { kind: "round table", shape: { count: 8 } },
  "Long table": { kind: "long table", shape: { count: 12, sides: "both" } },
  Desk: { kind: "desk", shape: { count: 1 } },
  Bench: { kind: "bench", shape: { count: 2 } },
  "Straight row": { kind: "row", shape: { count: 10 } },
  "Curved row": { kind: "row", shape: { count: 10, bend: 50 } },
  Door: { kind: "door", shape: {} },
  Text: { kind: "note", shape: {} },
};

/** @type {(point: Point, degrees: number) => Point} */
export function rotated({ x, y }, degrees) {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

/** The same turn, from -180 to 180. @param {number} degrees */
export const signed = (degrees) => degrees - 360 * Math.round(degrees / 360);

/** @type {(piece: Piece, point: Point) => Point} */
export function onFloor(piece, point) {
  const { x, y } = rotated(point, piece.angle);
  return { x: piece.x + x, y: piece.y + y };
}

/** @type {(count: number, poseOf: (place: number) => Pose) => Pose[]} `place` is counted from the middle. */
const along = (count, poseOf) => Array.from({ length: count }, (_, index) => poseOf(index - (count - 1) / 2));

/** Clockwise from the top left. With one side it is a head table, whose people look into the room. @param {Shape} shape */
function longTable({ count, gap, sides }) {
  if (sides === "one") return along(count, (place) => ({ x: place * gap, y: 0, facing: 180 }));
  const ends = sides === "all" && count > 3 ? 1 : 0;
  const upper = Math.ceil(count / 2) - ends;
  const end = (/** @type {number} */ side) =>
    Array(ends).fill({ x: side * (((upper - 1) * gap) / 2 + 0.7), y: 0, facing: -90 * side });
  return [
    ...along(upper, (place) => ({ x: place * gap, y: -ACROSS / 2, facing: 180 })),
    ...end(1),
    ...along(count - upper - 2 * ends, (place) => ({ x: -place * gap, y: ACROSS / 2, facing: 0 })),
    ...end(-1),
  ];
}

/** @type {(kind: string, shape: Shape) => Pose[]} */
export function posesOf(kind, shape) {
  const { count, gap, bend } = shape;
  if (kind === "long table") return longTable(shape);
  if (kind === "round table") {
    const radius = Math.max(gap / 2 / Math.sin(Math.PI / count), 0.6);
    const turns = Array.from({ length: count }, (_, index) => (360 * index) / count);
    return turns.map((turn) => ({ ...rotated({ x: 0, y: -radius }, turn), facing: turn + 180 }));
  }
  if (!bend || count < 2) return along(count, (place) => ({ x: place * gap, y: 0, facing: 0 }));
  const step = bend / (count - 1);
  const radius = gap / 2 / Math.sin((step * Math.PI) / 360);
  return along(count, (place) => {
    const { x, y } = rotated({ x: 0, y: radius }, -place * step);
    return { x, y: y - radius, facing: -place * step };
  });
}

/**
 * The shape that is nearest to some seats which were read from a file.
 * @param {string} kind
 * @param {Pose[]} seats
 * @returns {Shape}
 */
export function shapeOf(kind, seats) {
  const steps = seats.slice(1).map(({ x, y }, index) => Math.hypot(x - seats[index].x, y - seats[index].y));
  const gap = Math.round(100 * (steps.sort((a, b) => a - b)[(steps.length - 1) >> 1] ?? USUAL.gap)) / 100;
  const turns = seats.map(({ facing }) => Math.abs(signed(facing - seats[0].facing)));
  const sides = turns.some((turn) => turn > 45 && turn < 135)
    ? "all"
    : turns.some((turn) => turn > 135)
      ? "both"
      : "one";
  const [left, right] = [-1, 1].map((side) => seats.reduce((a, b) => (side * b.x > side * a.x ? b : a)));
  const bend = kind === "row" ? Math.max(0, Math.round(signed(left.facing) - signed(right.facing))) : 0;
  return { count: seats.length, gap, bend, sides };
}

/** @type {(points: Point[], margin?: number) => Box} */
export function boxOf(points, margin = 0) {
  const least = (/** @type {(point: Point) => number} */ of) =>
    points.reduce((known, point) => Math.min(known, of(point)), Infinity);
  const [x, y] = [least(({ x }) => x) - margin, least(({ y }) => y) - margin];
  return { x, y, width: margin - least(({ x }) => -x) - x, height: margin - least(({ y }) => -y) - y };
}

/** @param {Box} box */
const cornersOf = ({ x, y, width, height }) => [x, x + width].flatMap((x) => [y, y + height].map((y) => ({ x, y })));

/**
 * Its top, or all of it if it has no seats, as it is before it is turned.
 * @param {Piece} piece
 * @returns {Box | null}
 */
export function topOf({ kind, name, seats, shape }) {
  const centred = (/** @type {number} */ width, height = width) => ({ x: -width / 2, y: -height / 2, width, height });
  if (!seats.length)
    return kind === "note"
      ? centred(Math.min(0.6 + 0.2 * name.length, 8), 0.6)
      : centred(kind === "door" ? 1 : 0.5, 0.5);
  if (kind === "row") return null;
  if (kind === "round table") return centred(Math.max(2 * Math.hypot(seats[0].x, seats[0].y) - 0.6, 0.3));
  const { x, y, width, height } = boxOf(seats);
  const lengthwise = shape.sides === "all" ? { x: x + 0.3, width: width - 0.6 } : { x: x - 0.3, width: width + 0.6 };
  if (kind !== "long table") return { x: x - 0.3, width: width + 0.6, y: y - 0.72, height: 0.45 };
  return { ...lengthwise, y: y + 0.3, height: shape.sides === "one" ? 0.8 : Math.max(height - 0.6, 0.2) };
}

/** Points that mark out all that it covers, before it is turned. @param {Piece} piece */
export function outlineOf(piece) {
  const top = piece.kind === "round table" ? null : topOf(piece);
  return [...piece.seats.flatMap((seat) => cornersOf(boxOf([seat], CHAIR / 2))), ...(top ? cornersOf(top) : [])];
}

/** @param {Piece[]} pieces */
export const extentOf = (pieces) =>
  boxOf(pieces.flatMap((piece) => outlineOf(piece).map((point) => onFloor(piece, point))));

/** @type {(a: Box, b: Box, margin?: number) => boolean} */
export const meet = (a, b, margin = 0) =>
  a.x < b.x + b.width + margin &&
  b.x < a.x + a.width + margin &&
  a.y < b.y + b.height + margin &&
  b.y < a.y + a.height + margin;

/** Whether a point of the floor is on one of a piece's chairs, or on its top. @type {(piece: Piece, point: Point) => boolean} */
function covers(piece, point) {
  const [{ x, y }, top] = [rotated({ x: point.x - piece.x, y: point.y - piece.y }, -piece.angle), topOf(piece)];
  const isOnTop =
    top && (piece.kind === "round table" ? Math.hypot(x, y) < top.width / 2 : meet(top, { x, y, width: 0, height: 0 }));
  return isOnTop || piece.seats.some((seat) => Math.hypot(seat.x - x, seat.y - y) < 0.8 * CHAIR);
}

/**
 * The pieces that have a chair on another's chair or top, and those others. A balcony may be drawn over the stalls.
 * @param {Piece[]} pieces
 */
export function overlapping(pieces) {
  const all = pieces.filter(({ seats }) => seats.length).map((piece) => ({ piece, box: extentOf([piece]) }));
  const standsOn = (/** @type {Piece} */ a, /** @type {Piece} */ b) =>
    a !== b && a.section === b.section && a.seats.some((seat) => covers(b, onFloor(a, seat)));
  const pairs = all.flatMap((a) =>
    all.filter((b) => meet(a.box, b.box) && standsOn(a.piece, b.piece)).flatMap((b) => [a.piece, b.piece]),
  );
  return new Set(pairs);
}
