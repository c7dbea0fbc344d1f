// The event's rooms: added from a sheet or drawn here.

import { api, openSettings } from "./api.js";
import { asList, field, fill, h, input, parts, select } from "./dom.js";
import { Drawing } from "./drawing.js";
import { capacities, editor } from "./editor.js";
import { Grid, KEY, looks } from "./grid.js";
import { dropZone } from "./upload.js";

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
  const list = (/** @type {string} */ key) =>
    input({ id: `${key}-${index}`, value: asList(own[key]).join(", "), size: 12 }, ({ value }) =>
      set(key, parts(value)),
    );
  const name = layout?.name ?? own.name ?? own.file;
  return h(
    "article",
    { class: "card" },
    h(
      "div",
      { class: "row" },
      h("h2", {}, name),
      layout && h("button", { onclick: () => edit(layout) }, "Edit the drawing"),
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
      field(
        "Spacing",
        select(
          `spacing-${index}`,
          [["", "As the rules say"], "none", "beside", "cross", "around", "wide"],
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
      field("Seats not to use", list("block")),
      field(
        "Keep off public lists",
        input({ id: `private-${index}`, type: "checkbox", checked: own.private }, ({ checked }) =>
          set("private", checked || null),
        ),
      ),
    ),
  );
}
