// The ways to add a room.

import { field, h } from "../dom.js";
import { withRefusal } from "../parts/controls.js";
import { roomUploads } from "../parts/several.js";
import { fold, form, hint } from "../parts/widgets.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { startDrawing } from "./draft.js";
import { Drawing } from "./drawing.js";

/** @type {(name: string, value: number, max: number) => HTMLElement} */
const number = (name, value, max) => h("input", { type: "number", name, value, min: 1, max, required: true });

const BLOCKS = "Such as 4, 8, 4. For ten single desks across, type 10 of 1.";

/** @param {string} text */
function blocksOf(text) {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  return /of|x|×/.test(text) ? Array(numbers[0]).fill(numbers[1]) : numbers;
}

function drawnRoom() {
  const pattern = "[1-9]\\d?\\s*(of|x|×)\\s*[1-9]|\\s*[1-9]\\d?(\\s*[, ]\\s*[1-9]\\d?){0,39}\\s*";
  return form(
    "new-drawing",
    ({ rows, blocks, gaps }) => startDrawing(Drawing.ofBlocks(Number(rows), blocksOf(blocks), Boolean(gaps))),
    field("Rows", number("rows", 8, 60)),
    field(
      "Seats between aisles",
      h("input", { name: "blocks", value: "5, 5", size: 10, required: true, pattern, title: BLOCKS }),
    ),
    field("A gap behind each row", h("input", { type: "checkbox", name: "gaps" })),
    h("button", {}, "Draw"),
    hint(BLOCKS),
  );
}

/**
 * A room that needs no file.
 * @param {string} id
 * @param {string} label
 * @param {(values: Record<string, string>) => object} keysOf
 * @param {...HTMLElement} fields
 */
function describedRoom(id, label, keysOf, ...fields) {
  /** @param {Record<string, string>} values */
  const add = (values) =>
    save({ id, label }, [
      { path: ["rooms", setting("rooms")?.length ?? 0], value: { name: values.name, ...keysOf(values) } },
    ]);
  const name = field("Its name", h("input", { name: "name", size: 12, required: true, pattern: ".*\\S.*" }));
  return withRefusal(id, form(id, add, name, fields, h("button", {}, label)));
}

export const newRooms = () => [
  h("div", { class: "pair" }, roomUploads(), h("div", { class: "card" }, h("b", {}, "Or draw a room"), drawnRoom())),
  fold(
    "described",
    "Round tables, benches, or just a number of seats",
    false,
    describedRoom(
      "new-tables",
      "Add round tables",
      ({ tables, seats }) => ({ tables: { count: Number(tables), seats: Number(seats) } }),
      field("Round tables", number("tables", 12, 5000)),
      field("Seats at each", number("seats", 8, 100)),
    ),
    describedRoom(
      "new-benches",
      "Add benches",
      ({ rows, across, seats }) => ({ benches: { rows: Number(rows), across: Number(across), seats: Number(seats) } }),
      field("Rows of benches", number("rows", 5, 200)),
      field("Benches in a row", number("across", 3, 100)),
      field("Seats at a bench", number("seats", 2, 20)),
    ),
    describedRoom(
      "new-seats",
      "Add numbered seats",
      ({ seats }) => ({ seats: Number(seats) }),
      field("Seats", number("seats", 30, 100_000)),
    ),
  ),
];
