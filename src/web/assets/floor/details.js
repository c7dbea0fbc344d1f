// What can be done with the pieces of a floor plan that are selected.

import { count, field, h, plainButton } from "../dom.js";
import { hint, inputOf, row, selectField } from "../parts/widgets.js";
import { TURN } from "./gestures.js";
import { hasNamesake } from "./labels.js";
import { titleOf } from "./picture.js";

/** @import {Piece, Shape} from "./furniture.js" */
/** @import {FloorTools} from "./tools.js" */

/** @type {Record<string, [least: number, most: number]>} */
const SEATS = { "round table": [2, 24], "long table": [2, 40], bench: [2, 12], row: [2, 80] };
/** @type {[Shape["sides"], string][]} */
const SIDES = [
  ["one", "One side"],
  ["both", "Both sides"],
  ["all", "Both sides and the ends"],
];

/** @type {{label: string, text: string} | null} It is to last through a redraw. */
let typed = null;

/**
 * It counts on Enter, or when it is left. What cannot be taken is put back, with the browser's own word on it.
 * @param {string} label
 * @param {string | number} value
 * @param {import("../dom.js").Attributes} attributes
 * @param {(text: string) => string | void} take Gives the reason if it cannot.
 */
function entry(label, value, attributes, take) {
  /** @param {Event} event */
  function onchange(event) {
    const input = inputOf(event);
    typed = null;
    const reason = input.validationMessage || take(input.value.trim());
    if (!reason) return;
    input.value = String(value);
    input.setCustomValidity(reason);
    input.reportValidity();
  }
  /** @param {Event} event */
  function oninput(event) {
    typed = { label, text: inputOf(event).value };
    inputOf(event).setCustomValidity("");
  }
  const onblur = () => (typed = null);
  const shown = { ".value": typed?.label === label ? typed.text : String(value), required: true, autocomplete: "off" };
  return h(
    "div",
    { "data-key": label },
    field(label, h("input", { ...attributes, ...shown, onchange, oninput, onblur })),
  );
}

/**
 * @param {FloorTools} tools
 * @param {Piece[]} pieces All of one kind.
 */
function shapeFields(tools, pieces) {
  const [{ kind, shape }] = pieces;
  const reshape = (/** @type {Partial<Shape>} */ change) => tools.apply(() => tools.drawing.reshape(change));
  /** @type {(label: string, key: "count" | "gap" | "bend", min: number, max: number, step?: number) => HTMLElement} */
  const number = (label, key, min, max, step = 1) =>
    entry(label, shape[key], { type: "number", min, max, step }, (text) => reshape({ [key]: Number(text) }));
  return (
    SEATS[kind] && [
      number("Seats", "count", ...SEATS[kind]),
      number("Seat to seat (m)", "gap", 0.4, 5, 0.01),
      kind === "row" && number("Curve (degrees)", "bend", 0, 180),
      kind === "long table" &&
        selectField("Chairs on", "floor-sides", SIDES, shape.sides, (sides) =>
          reshape({ sides: /** @type {Shape["sides"]} */ (sides) }),
        ),
    ]
  );
}

/**
 * @param {FloorTools} tools
 * @param {Piece} piece
 */
function nameField(tools, piece) {
  /** @param {string} name */
  function rename(name) {
    if (!name) return "Type a name.";
    if (piece.seats.length && hasNamesake({ ...piece, name }, tools.drawing.pieces))
      return `Another is called ${name}.`;
    return tools.apply(() => tools.drawing.rename(name));
  }
  return (
    (piece.seats.length > 0 || piece.kind === "note") &&
    entry(piece.kind === "note" ? "Words" : "Name", piece.name, { size: 14, maxlength: 40 }, rename)
  );
}

/** @param {FloorTools} tools */
export function details(tools) {
  const { drawing } = tools;
  const pieces = drawing.selected();
  if (!pieces.length) return hint("Select something on the floor to name it, change its seats, turn it or copy it.");
  /** @type {(words: string, change: () => unknown) => HTMLElement} */
  const action = (words, change) => plainButton(words, () => tools.apply(change));
  const seats = pieces.flatMap((piece) => piece.seats);
  const hasOtherLabels = pieces.some(({ name, seats }) => seats.some(({ label }) => !label.startsWith(name)));
  return [
    h(
      "h2",
      {},
      pieces.length > 1 ? `${count(pieces.length, "piece")}, with ${count(seats.length, "seat")}` : titleOf(pieces[0]),
    ),
    row(
      pieces.length === 1 && nameField(tools, pieces[0]),
      pieces.every(({ kind }) => kind === pieces[0].kind) && shapeFields(tools, pieces),
    ),
    row(
      seats.length > 0 && [
        action("Turn left", () => drawing.turn(-TURN)),
        action("Turn right", () => drawing.turn(TURN)),
      ],
      action("Copy", () => tools.copy(false)),
      action("Delete", () => (drawing.remove(), tools.picture.floor.focus())),
      pieces.length > 1 && [
        action("Line up across", () => drawing.lineUp("x")),
        action("Line up down", () => drawing.lineUp("y")),
      ],
    ),
    hasOtherLabels && [
      hint(`Its seats keep their labels, such as ${seats[0].label}.`),
      row(action("Label the seats afresh", () => drawing.rename(null))),
    ],
  ];
}
