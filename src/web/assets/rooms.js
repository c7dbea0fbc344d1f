// The event's rooms: added from a sheet or drawn here.

import { api, openSettings } from "./api.js";
import { asList, field, fill, h, input, parts, select } from "./dom.js";
import { Drawing } from "./drawing.js";
import { capacities, editor } from "./editor.js";
import { Grid, KEY, looks } from "./grid.js";
import { dropZone } from "./upload.js";
import { PATTERN_NAMES } from "./within.js";

/** @import {Layout, RoomView} from "./types.js" */

/** @param {import("./app.js").Visit} visit */
export async function roomsPage({ reload }) {
  const [settings, rooms] = await Promise.all([openSettings(reload), api("GET rooms")]);
  const page = h("section");
  /**
   * @param {Drawing} drawing
   * @param {number} [replaces]
   */
  const edit = (drawing, replaces) => {
    fill(page, editor(drawing, { replaces, version: settings.version }, reload));
    page.querySelector("input")?.focus();
  };
  return fill(
    page,
    h("h1", {}, "Rooms"),
    rooms.length > 0 && h("p", {}, h("a", { href: "#rules" }, "Next: rules")),
    h("div", { class: "pair" }, dropZone("room", "Add rooms from a sheet", reload), newRoomForm(edit)),
    rooms.map((room, index) => roomCard(settings, room, index, (layout) => edit(Drawing.of(layout), index))),
    rooms.length > 0 && h("p", { class: "hint" }, KEY),
  );
}

/** @param {(drawing: Drawing) => void} edit */
function newRoomForm(edit) {
  const rows = h("input", { type: "number", min: 1, max: 60, value: 8, required: true });
  const blocks = h("input", {
    value: "5, 5",
    size: 10,
    required: true,
    pattern: "\\s*[1-9]\\d?(\\s*[, ]\\s*[1-9]\\d?){0,7}\\s*",
    title: "Such as 4, 8, 4",
  });
  const gaps = h("input", { type: "checkbox" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    edit(Drawing.ofBlocks(Number(rows.value), (blocks.value.match(/\d+/g) ?? []).map(Number), gaps.checked));
  };
  return h(
    "form",
    { class: "card", onsubmit },
    h("b", {}, "Or draw a room"),
    h(
      "div",
      { class: "row" },
      field("Rows", rows),
      field("Seats between aisles", blocks),
      field("A gap behind each row", gaps),
      h("button", {}, "Draw"),
    ),
  );
}

/**
 * @param {import("./api.js").Settings} settings
 * @param {RoomView} room
 * @param {number} index
 * @param {(layout: Layout) => void} edit
 */
function roomCard({ keys, save }, room, index, edit) {
  const layout = "layout" in room ? room.layout : undefined;
  const own = keys.rooms[index];
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => save(["rooms", index, key], value);
  // Some labels have commas, as "3, 12" does.
  const hasCommas = layout?.seats.some(({ label }) => label.includes(","));
  const list = (/** @type {string} */ key, mark = ",") =>
    input({ id: `${key}-${index}`, value: asList(own[key]).join(`${mark} `), size: 12 }, ({ value }) =>
      set(key, parts(value, mark)),
    );
  const name = layout?.name ?? own.name ?? own.file ?? `Room ${index + 1}`;
  const distance = /\d/.test(own.spacing) ? [own.spacing] : [];
  return h(
    "article",
    { class: "card" },
    h(
      "div",
      { class: "row" },
      h("h2", {}, name),
      layout && !layout.picture && h("button", { onclick: () => edit(layout) }, "Edit the drawing"),
      h(
        "button",
        { onclick: () => confirm(`Take ${name} out of the event? Its file is kept.`) && save(["rooms", index], null) },
        "Remove",
      ),
    ),
    "error" in room
      ? h("p", { class: "problem" }, room.error)
      : [
          capacities(room.counts),
          new Grid(room.layout, looks(room.layout)).element,
          ...room.warnings.map((warning) => h("p", { class: "plain" }, warning)),
        ],
    h(
      "div",
      { class: "row" },
      field(
        "Name",
        input({ id: `name-${index}`, value: name, size: 14 }, ({ value }) => set("name", value)),
      ),
      field(
        "Front",
        select(
          `front-${index}`,
          [
            ["top", "At the top"],
            ["bottom", "At the bottom"],
          ],
          own.front ?? "top",
          (value) => set("front", value),
        ),
      ),
      shapeFields(own, layout, index, set),
      field(
        "Spacing",
        select(
          `spacing-${index}`,
          [["", "As the rules say"], ...PATTERN_NAMES, ...distance],
          own.spacing ?? "",
          (value) => set("spacing", value || null),
        ),
      ),
      field(
        "Most people",
        input({ id: `max-${index}`, type: "number", min: 0, value: own.max }, ({ value }) =>
          set("max", value ? Number(value) : null),
        ),
      ),
      field("Tags for all seats", list("tags")),
      hasCommas ? field("Seats not to use, parted by ;", list("block", ";")) : field("Seats not to use", list("block")),
      field(
        "Keep off public lists",
        input({ id: `private-${index}`, type: "checkbox", checked: own.private }, ({ checked }) =>
          set("private", checked || null),
        ),
      ),
    ),
  );
}

/**
 * What a room's cells mean, and how large they are.
 * @param {Record<string, any>} own The room's settings.
 * @param {Layout | undefined} layout
 * @param {number} index
 * @param {(key: string, value: unknown) => unknown} set
 */
function shapeFields(own, layout, index, set) {
  /** @type {[string, string][]} */
  const layouts = [
    ["", layout?.picture && !own.layout ? "As the file says" : "Not said: a grid"],
    ["grid", "A grid"],
    ["rows", "Curved or staggered rows"],
    ["tables", "Round tables"],
  ];
  const scale = { id: `scale-${index}`, value: asList(own.scale).join(", "), size: 12 };
  const isGrid = !layout?.picture;
  return [
    own.file &&
      field(
        "Layout",
        select(`layout-${index}`, layouts, own.layout ?? "", (value) => set("layout", value || null)),
      ),
    !own.seats &&
      field(
        isGrid ? "Size of a line, and of a column" : "Size of one cell or unit",
        input({ ...scale, placeholder: isGrid ? "0.9 m, 0.55 m" : "30 cm" }, ({ value }) =>
          set("scale", value.trim() || null),
        ),
      ),
  ];
}
