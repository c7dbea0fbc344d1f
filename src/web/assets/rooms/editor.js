// The page on which a room is drawn or arranged. It shows how many fit as the drawing changes.

import { api } from "../api.js";
import { callout, field, h } from "../dom.js";
import { FloorDrawing } from "../floor/drawing.js";
import { FloorTools } from "../floor/tools.js";
import { withRefusal } from "../parts/controls.js";
import { ask, closeDialog, confirmInTurn, isAsking } from "../parts/dialog.js";
import { button, form, inputOf, link } from "../parts/widgets.js";
import { problem, roomName } from "../parts/words.js";
import { isSame } from "../state/keys.js";
import { attempt, dismiss } from "../state/notice.js";
import { redraw } from "../state/screen.js";
import { askForLatest, latest, record } from "../state/settings.js";
import { enqueue } from "../state/tasks.js";
import { draft } from "./draft.js";
import { Drawing } from "./drawing.js";
import { capacities } from "./picture.js";
import { GridTools } from "./tools.js";

/** @import {Keys} from "../state/keys.js" */

const CONTROL = { id: "drawing", label: "The drawing" };

/**
 * Where a room stands by now. A room that has been drawn anew elsewhere has another file.
 * @param {Keys} original
 */
function placeOf(original) {
  /** @type {Keys[]} */
  const rooms = latest.keys.rooms ?? [];
  const alike = rooms.filter((room) =>
    ["file", "sheet", "size", "tables", "benches"].every((key) => isSame(room[key], original[key])),
  );
  const isTold = alike.length === 1 && original.file;
  return rooms.indexOf(isTold ? alike[0] : (alike.find((room) => room.name === original.name) ?? {}));
}

class Editor {
  /** @type {import("../visit.js").View} */
  counts = () => h("p", { class: "row capacity" }, "Counting…");
  asked = 0;
  /** @type {import("./drawing.js").SetSeats} */
  set = new Map();

  /** @param {NonNullable<ReturnType<typeof draft.get>>} sketch */
  constructor(sketch) {
    this.tools =
      "pieces" in sketch ? new FloorTools(new FloorDrawing(sketch), this) : new GridTools(new Drawing(sketch), this);
    this.drawing = this.tools.drawing;
  }

  /** Where the room that is being changed stands by now; -1 if it is gone. */
  place = () => (this.drawing.original ? placeOf(this.drawing.original) : undefined);

  /** @param {import("../types.js").RoomView[]} rooms */
  show(rooms) {
    const own = rooms[this.place() ?? -1];
    const seats = own && "layout" in own ? own.layout.seats : [];
    this.set = new Map(seats.flatMap(({ label, set }) => (set ? [[label, set]] : [])));
    this.tools.refresh();
    this.recount();
  }

  onChange() {
    draft.set(this.drawing.sketch());
    this.recount();
    redraw();
  }

  async recount() {
    const [question, { front }, place] = [++this.asked, this.drawing, this.place()];
    const room = this.drawing.request((label) => Boolean(this.set.get(label)?.is_blocked));
    const view =
      "floor" in room && !room.floor.pieces.length
        ? () => h("p", { class: "row capacity" }, "No seats yet.")
        : await api("POST rooms/preview", { ...room, front, replaces: place === -1 ? undefined : place }).then(
            (counts) => () => capacities(counts),
            (error) => () => problem(error),
          );
    if (question === this.asked) this.counts = view;
    redraw();
  }

  async send() {
    const { drawing, tools } = this;
    const flaw = tools instanceof FloorTools && tools.doubt();
    if (flaw && !(await ask("Save it like this?", () => flaw, "Save it all the same"))) return null;
    await askForLatest();
    const place = this.place();
    const isAsBegun = place === undefined || place === -1 || (await tools.isAsBegun(place));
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
      ...drawing.request(() => false),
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
      h("div", { role: "status", id: "counts" }, this.counts()),
      this.tools.view(),
      !draft.isKept && callout("problem", "This browser cannot store the drawing, so do not reload before you save."),
      isRelabelled &&
        callout(
          "plain",
          "Some seats get new labels. Blocks, tags and a plan's people stay on their chairs. Seats and tables that your list of people names go by the labels.",
        ),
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
    const isInText = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
    const [key, tools] = [event.key.toLowerCase(), editor?.tools];
    if (!["z", "y"].includes(key) || !(event.ctrlKey || event.metaKey) || isInText || isAsking()) return;
    // The browser would take back the typing of the name too.
    event.preventDefault();
    if (key === "z" && !event.shiftKey) tools?.undo();
    else if (tools instanceof FloorTools) tools.redo();
  }
  addEventListener("keydown", onKey, { signal });
  return {
    async load() {
      /** @type {import("../types.js").RoomView[] | null} */
      let rooms = await api("GET rooms");
      return () => {
        const sketch = draft.get();
        editor ??= sketch && new Editor(sketch);
        // Only by now are the settings known that were read along with them.
        if (rooms) editor?.show(rooms);
        rooms = null;
        return [
          h("h1", {}, editor?.tools.title ?? "Draw a room"),
          editor?.view() ?? h("p", {}, "Start a drawing under ", link("#rooms", "Rooms"), "."),
        ];
      };
    },
  };
}
