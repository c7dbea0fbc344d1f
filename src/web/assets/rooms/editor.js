// The page on which a room is drawn. It shows how many fit as the drawing changes.

import { api } from "../api.js";
import { callout, field, h, plainButton } from "../dom.js";
import { KEY } from "../grid.js";
import { withRefusal } from "../parts/controls.js";
import { ask, closeDialog, confirmInTurn } from "../parts/dialog.js";
import { button, form, hint, inputOf, link, radios, row } from "../parts/widgets.js";
import { problem, roomName } from "../parts/words.js";
import { isSame } from "../state/keys.js";
import { attempt, dismiss } from "../state/notice.js";
import { keep } from "../state/patch.js";
import { redraw } from "../state/screen.js";
import { askForLatest, latest, record } from "../state/settings.js";
import { enqueue } from "../state/tasks.js";
import { Canvas } from "./canvas.js";
import { draft } from "./draft.js";
import { Drawing } from "./drawing.js";
import { capacities } from "./picture.js";

/** @import {Keys} from "../state/keys.js" */

/** @type {Record<string, [mark: string, tag?: string]>} */
const TOOLS = {
  Seat: ["#"],
  Floor: ["."],
  Door: ["@"],
  Outlet: ["*"],
  Wall: ["X"],
  "Left-handed": ["#", "left"],
  Accessible: ["#", "accessible"],
  Broken: ["#", "broken"],
  Tag: ["#"],
};
const CONTROL = { id: "drawing", label: "The drawing" };

/**
 * Where a room stands by now. A room that has been drawn anew elsewhere has another file.
 * @param {Keys} original
 */
function placeOf(original) {
  /** @type {Keys[]} */
  const rooms = latest.keys.rooms ?? [];
  const alike = rooms.filter((room) => ["file", "sheet", "size"].every((key) => isSame(room[key], original[key])));
  const isTold = alike.length === 1 && original.file;
  return rooms.indexOf(isTold ? alike[0] : (alike.find((room) => room.name === original.name) ?? {}));
}

class Editor {
  tool = "Seat";
  tag = "extra-time";
  /** @type {import("../visit.js").View} */
  counts = () => h("p", { class: "row capacity" }, "Counting…");
  asked = 0;

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.canvas = new Canvas(
      drawing,
      () => (this.tool === "Tag" ? ["#", this.tag.trim()] : TOOLS[this.tool]),
      () => this.onChange(),
    );
    this.recount();
  }

  onChange() {
    draft.set(this.drawing.sketch());
    this.recount();
    redraw();
  }

  async recount() {
    const question = ++this.asked;
    const view = await api("POST rooms/preview", { cells: this.drawing.sheet(), front: this.drawing.front }).then(
      (counts) => () => capacities(counts),
      (error) => () => problem(error),
    );
    if (question === this.asked) this.counts = view;
    redraw();
  }

  /** @param {() => void} change */
  apply(change) {
    change();
    this.canvas.rebuild();
    this.onChange();
  }

  undo = () => this.apply(() => this.drawing.undo());

  async send() {
    const { drawing } = this;
    await askForLatest();
    const place = drawing.original ? placeOf(drawing.original) : undefined;
    const now = place !== undefined && (await api("GET rooms"))[place];
    const isAsBegun = !now || ("layout" in now && Drawing.of(now.layout, {}).base === drawing.base);
    const doubt = () => "The room's file has been changed since you began. This drawing does not have those changes.";
    if (!isAsBegun && !(await ask("Use this drawing all the same?", doubt, "Use the drawing"))) return null;
    const warning = () => "The room that you began with has been removed or drawn anew elsewhere.";
    if (place === -1 && !(await ask("Add this as a new room?", warning, "Add it"))) return null;
    const isNameKept = drawing.original && drawing.name === roomName(drawing.original);
    const target = { version: latest.version, replaces: place === -1 ? undefined : place, labels: drawing.newLabels() };
    const revision = await api("POST rooms", {
      ...target,
      name: (isNameKept && latest.keys.rooms?.[place ?? -1]?.name) || drawing.name,
      front: drawing.front,
      cells: drawing.sheet(),
    });
    draft.set(null);
    return revision;
  }

  save() {
    const refuse = attempt(CONTROL);
    return enqueue(async () => {
      const revision = await this.send().catch(refuse).finally(closeDialog);
      if (!revision) return;
      await leave();
      record(revision, `Save ${this.drawing.name}`);
    });
  }

  async cancel() {
    const warning = "What you have drawn since the last save is lost.";
    const isAgreed = !this.drawing.isChanged || (await confirmInTurn("Discard the drawing?", warning, "Discard it"));
    if (!isAgreed) return;
    draft.set(null);
    dismiss(CONTROL.id);
    await leave();
  }

  view() {
    const { drawing } = this;
    /** @type {(words: string, change: () => void) => HTMLElement} */
    const action = (words, change) => plainButton(words, () => this.apply(() => (drawing.begin(), change())));
    /** @param {Event} event */
    const rename = (event) => {
      drawing.name = inputOf(event).value;
      drawing.isChanged = true;
      draft.set(drawing.sketch());
    };
    const name = h("input", {
      ".value": drawing.name,
      required: true,
      placeholder: "Main hall",
      autofocus: true,
      oninput: rename,
    });
    const retag = (/** @type {Event} */ event) => ((this.tag = inputOf(event).value), (this.tool = "Tag"), redraw());
    const tag = h("input", { ".value": this.tag, size: 10, "aria-label": "The tag to paint", oninput: retag });
    const isRelabelled = Object.values(drawing.newLabels()).some(Boolean);
    return [
      withRefusal(
        CONTROL.id,
        form(
          CONTROL.id,
          () => this.save(),
          field("Room name", name),
          h("button", { class: "main" }, "Save the room"),
          button("Cancel", () => this.cancel()),
        ),
      ),
      radios(
        "tool",
        "Paint with",
        Object.keys(TOOLS).map((tool) => [tool, tool]),
        this.tool,
        (tool) => (this.tool = tool),
        tag,
      ),
      row(
        plainButton("Undo", this.undo, { disabled: !drawing.history.length }),
        action("Add a line", () => drawing.grow(1, 0)),
        action("Add a column", () => drawing.grow(0, 1)),
        drawing.original && action("Label all seats afresh", () => drawing.label(true)),
      ),
      keep(this.canvas.element),
      h("div", { role: "status", id: "counts" }, this.counts()),
      !draft.isKept && callout("problem", "This browser cannot store the drawing, so do not reload before you save."),
      (drawing.original?.block || drawing.original?.seat_tags) &&
        hint("The room's seats not to use and its tags for some seats stay, but are not shown or counted here."),
      isRelabelled &&
        callout(
          "plain",
          "Seats not to use and tags stay on their chairs. A plan and fixed seats go by the labels, so their people change chairs.",
        ),
      hint(`Click or drag to paint, or use the arrow keys and Space.   ${KEY}`),
    ];
  }
}

/** Goes back to the rooms, unless the user has gone elsewhere. */
async function leave() {
  if (!location.hash.startsWith("#draw")) return;
  location.replace("#rooms");
  await new Promise((done) => addEventListener("hashchange", done, { once: true }));
}

/** @type {(signal: AbortSignal) => import("../visit.js").Visit} */
export function editorPage(signal) {
  /** @type {Editor | null} */
  let editor;
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isInText = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isInText) return;
    // The browser would take back the typing of the name too.
    event.preventDefault();
    editor?.undo();
  }
  addEventListener("keydown", onKey, { signal });
  function view() {
    const sketch = draft.get();
    editor ??= sketch && new Editor(new Drawing(sketch));
    return [
      h("h1", {}, "Draw a room"),
      editor?.view() ?? h("p", {}, "Start a drawing under ", link("#rooms", "Rooms"), "."),
    ];
  }
  return { load: async () => view };
}
