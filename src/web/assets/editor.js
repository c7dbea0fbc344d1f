// Paints a room, and shows how many fit as it changes.

import { api } from "./api.js";
import { count, field, fill, h, messageOf, notify } from "./dom.js";
import { FIXTURES, Grid, KEY, seatLook } from "./grid.js";

/** @import {Counts} from "./types.js" */

/** @type {[string, string, string?][]} */
const TOOLS = [
  ["Seat", "#"],
  ["Floor", "."],
  ["Door", "@"],
  ["Outlet", "*"],
  ["Wall", "X"],
  ["Left-handed", "#", "left"],
  ["Accessible", "#", "accessible"],
  ["Broken", "#", "broken"],
  ["Tag", "#", ""],
];

/** @param {Counts} counts */
export function capacities({ seats, capacity, atMost }) {
  const fit = (/** @type {string} */ spacing) =>
    h(
      "span",
      { class: "chip" },
      `${spacing} `,
      h("b", {}, capacity[spacing], capacity[spacing] < atMost[spacing] && " or more"),
    );
  return h(
    "p",
    { class: "row capacity" },
    h("b", {}, count(seats, "seat")),
    "People who fit at each spacing:",
    ["beside", "cross", "around", "wide"].map(fit),
  );
}

/**
 * @param {import("./drawing.js").Drawing} drawing
 * @param {{replaces?: number, version: string}} target
 * @param {() => Promise<void>} close
 */
export function editor(drawing, target, close) {
  const name = h("input", { value: drawing.name, required: true, placeholder: "Main hall" });
  const ownTag = h("input", { value: "extra-time", size: 10, "aria-label": "The tag to paint" });
  const [canvas, counts] = [h("div", { class: "painting" }), h("div", { role: "status" })];
  const undoButton = h("button", { type: "button", onclick: undo }, "Undo");
  let tool = TOOLS[0];
  let asked = 0;
  /** @type {Grid} */
  let grid;

  /** @type {(y: number, x: number) => import("./grid.js").Look} */
  const look = (y, x) => {
    const { mark, label = "", tags = [], note } = drawing.cells[y][x];
    if (note) return { kind: "note", text: note, says: note };
    return (
      FIXTURES[mark] ??
      seatLook({ label, tags: tags.filter((tag) => tag !== "broken"), usable: !tags.includes("broken") })
    );
  };

  async function recount() {
    const question = ++asked;
    undoButton.disabled = !drawing.history.length;
    const answer = await api("POST rooms/preview", { cells: drawing.sheet(), front: drawing.front }).then(
      capacities,
      (error) => h("p", { class: "problem" }, messageOf(error)),
    );
    if (question === asked) fill(counts, answer);
  }

  /** @param {[number, number] | null} place */
  function paint(place) {
    if (!place) return;
    drawing.paint(...place, tool[1], tool[2] === "" ? ownTag.value.trim() : tool[2]);
    grid.paint();
  }

  /** @param {() => void} change */
  function step(change) {
    drawing.begin();
    change();
    rebuild();
  }

  function undo() {
    drawing.undo();
    rebuild();
  }

  function rebuild() {
    const place = grid?.at(document.activeElement);
    grid = new Grid({ name: "The drawing", front: drawing.front, lines: drawing.cells }, look, {
      even: true,
      press: (y, x) => step(() => paint([y, x])),
    });
    fill(canvas, grid.element);
    if (place) grid.focus(...place);
    recount();
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !grid.at(event.target)) return;
    const stroke = new AbortController();
    drawing.begin();
    paint(grid.at(event.target));
    addEventListener(
      "pointermove",
      ({ clientX, clientY }) => paint(grid.at(document.elementFromPoint(clientX, clientY))),
      stroke,
    );
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (stroke.abort(), recount()), stroke);
  });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    await api("POST rooms", { ...target, name: name.value, front: drawing.front, cells: drawing.sheet() });
    notify(`Saved ${name.value}.`);
    await close();
  }
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (
      event.key === "z" &&
      (event.ctrlKey || event.metaKey) &&
      !(event.target instanceof HTMLInputElement && event.target.type === "text")
    )
      undo();
  };
  /** @type {(words: string, change: () => void) => HTMLElement} */
  const action = (words, change) => h("button", { type: "button", onclick: () => step(change) }, words);
  const tools = TOOLS.map((entry) =>
    h(
      "label",
      { class: "choice" },
      h("input", { type: "radio", name: "tool", checked: entry === tool, onchange: () => (tool = entry) }),
      entry[0],
    ),
  );
  rebuild();
  return h(
    "form",
    { onsubmit, onkeydown },
    h("h1", {}, "Draw a room"),
    h(
      "div",
      { class: "row" },
      field("Room name", name),
      h("button", { class: "main" }, "Save the room"),
      h("button", { type: "button", onclick: close }, "Cancel"),
    ),
    h("fieldset", { class: "row" }, h("legend", {}, "Paint with"), tools, ownTag),
    h(
      "div",
      { class: "row" },
      undoButton,
      action("Add a line", () => drawing.grow(1, 0)),
      action("Add a column", () => drawing.grow(0, 1)),
      drawing.keepsLabels && action("Label all seats afresh", () => drawing.label(true)),
    ),
    counts,
    canvas,
    h("p", { class: "hint" }, `Click or drag to paint, or use the arrow keys and Space.   ${KEY}`),
  );
}
