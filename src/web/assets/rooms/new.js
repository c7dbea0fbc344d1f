// The ways to add a room.

import { field, h } from "../dom.js";
import { FloorDrawing } from "../floor/drawing.js";
import { banquet, classroom } from "../floor/layouts.js";
import { withRefusal } from "../parts/controls.js";
import { kindOf } from "../parts/kinds.js";
import { roomUploads } from "../parts/several.js";
import { button, fold, form, hint, row } from "../parts/widgets.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { startDrawing } from "./draft.js";
import { Drawing } from "./drawing.js";

/** @type {(name: string, value: number, max: number, min?: number) => HTMLElement} */
const number = (name, value, max, min = 1) => h("input", { type: "number", name, value, min, max, required: true });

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

/** @param {Record<string, string>} values */
const asNumbers = (values) =>
  /** @type {any} */ (Object.fromEntries(Object.entries(values).map(([key, text]) => [key, Number(text)])));

/** @type {(title: string, ...content: import("../dom.js").Content[]) => HTMLElement} */
const way = (title, ...content) => h("div", { class: "card", "data-key": title }, h("b", {}, title), content);

/** @type {(people: number, each: number, most: number) => number} */
const enough = (people, each, most) => Math.min(Math.ceil(people / each), most);

const WAYS = {
  file: roomUploads,
  cells: () => way("Draw a hall, cell by cell", drawnRoom()),
  /** @param {number} people */
  tables: (people) =>
    way(
      "Tables, on a floor plan",
      form(
        "new-banquet",
        (values) => startDrawing(banquet(asNumbers(values))),
        field("Number of round tables", number("tables", enough(people || 96, 8, 200), 200, 0)),
        field("Chairs at each", number("seats", 8, 24, 2)),
        field("Chairs at the head table", number("head", setting("roster", "seat") ? 8 : 0, 40, 0)),
        h("button", {}, "Set out the tables"),
      ),
      hint("Then move them, and add long tables and doors."),
    ),
  /** @param {number} people */
  desks: (people) =>
    way(
      "Desks, on a floor plan",
      form(
        "new-classroom",
        (values) => startDrawing(classroom(asNumbers(values))),
        field("Rows of desks", number("rows", enough(people || 30, 6, 20), 20)),
        field("Desks in a row", number("across", 3, 20)),
        field("Seats at a desk", number("seats", 2, 12)),
        h("button", {}, "Set out the desks"),
      ),
      hint("Then move them as they really stand."),
    ),
  floor: () =>
    way(
      "An empty floor plan",
      row(button("Start a floor plan", () => startDrawing(FloorDrawing.empty("")))),
      hint("For curved rows, or any mix of furniture."),
    ),
};

/** @type {Partial<Record<import("../types.js").EventKind, (keyof typeof WAYS)[]>>} Those that are in view. */
const USUAL = { classroom: ["desks", "tables"], dinner: ["tables", "file"] };

/**
 * @param {boolean} isUsual
 * @param {number} people
 */
function ways(isUsual, people) {
  const usual = USUAL[kindOf()] ?? ["file", "cells"];
  const others = /** @type {typeof usual} */ (Object.keys(WAYS)).filter((name) => !usual.includes(name));
  return h(
    "div",
    { class: "pair" },
    (isUsual ? usual : others).map((name) => WAYS[name](people)),
  );
}

/** @param {number} people The first numbers seat so many. */
export const newRooms = (people) => [
  ways(true, people),
  fold(
    "other-ways",
    kindOf() in USUAL ? "An empty floor plan, and other ways" : "A floor plan, for tables, desks or curved rows",
    false,
    ways(false, people),
  ),
  fold(
    "described",
    "Round tables, benches, or just a number of seats, with no drawing",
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
