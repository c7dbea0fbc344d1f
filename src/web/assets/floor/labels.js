// The names of a floor plan's pieces, and the labels of their seats.

import { letters } from "../rooms/drawing.js";
import { isAlike } from "../state/keys.js";

/** @import {Piece} from "./furniture.js" */

/** @type {Record<string, (index: number) => string>} */
const NAMES = {
  "round table": (index) => `T${index + 1}`,
  "long table": (index) => `L${index + 1}`,
  desk: (index) => String(index + 1),
  bench: letters,
  row: letters,
};

/** @type {(piece: Pick<Piece, "kind" | "name">, number: number) => string} */
function labelOf({ kind, name }, number) {
  if (kind === "desk" && number === 1) return name;
  return `${name}${kind.endsWith("table") || /\d$/.test(name) ? "-" : ""}${number}`;
}

/** @type {(piece: Piece, others: Piece[]) => boolean} */
export const hasNamesake = ({ id, name, section }, others) =>
  others.some(
    (other) => other.id !== id && other.seats.length > 0 && other.section === section && isAlike(other.name, name),
  );

/** @param {Piece[]} pieces */
const labelsOf = (pieces) => new Set(pieces.flatMap(({ seats }) => seats.map(({ label }) => label)));

/**
 * The first name of its kind that is free, and whose labels are.
 * @param {Piece} piece
 * @param {Piece[]} others
 */
export function freeName(piece, others) {
  const [nameAt, taken] = [NAMES[piece.kind], labelsOf(others)];
  if (!nameAt) return piece.name;
  for (let index = 0; ; index++) {
    const named = { ...piece, name: nameAt(index) };
    if (!taken.has(labelOf(named, 1)) && !hasNamesake(named, others)) return named.name;
  }
}

/**
 * Gives each seat that has no label the lowest number that is free.
 * @param {Piece} piece
 * @param {Piece[]} others
 * @returns {Piece}
 */
export function labelled(piece, others) {
  const taken = labelsOf([piece, ...others.filter(({ id }) => id !== piece.id)]);
  let number = 0;
  function next() {
    while (taken.has(labelOf(piece, ++number)));
    return labelOf(piece, number);
  }
  return { ...piece, seats: piece.seats.map((seat) => (seat.label ? seat : { ...seat, label: next() })) };
}
