// One room: its picture, how many fit, and its settings.

import { api } from "../api.js";
import { h } from "../dom.js";
import { FloorDrawing } from "../floor/drawing.js";
import {
  DISTANCE,
  flagSetting,
  idOf,
  listOf,
  NUMBER,
  selectSetting,
  setMember,
  TEXT,
  textSetting,
  ticksSetting,
  tickSetting,
  withRefusal,
} from "../parts/controls.js";
import { questionsView } from "../parts/cures.js";
import { confirmInTurn } from "../parts/dialog.js";
import { filterSetting } from "../parts/filter.js";
import { ENCODINGS, HIDDEN, LABELS, PATTERNS } from "../parts/labels.js";
import { button, fold, hint, row, tick } from "../parts/widgets.js";
import { problem, remarks, roomName } from "../parts/words.js";
import { tagsOf } from "../people/columns.js";
import { asList, isSame } from "../state/keys.js";
import { attempt } from "../state/notice.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { startDrawing } from "./draft.js";
import { Drawing } from "./drawing.js";
import { BENCHES, measured, TABLES } from "./formats.js";
import { capacities } from "./picture.js";

/** @import {Layout, RoomView, RosterView} from "../types.js" */
/** @typedef {{index: number, own: import("../state/keys.js").Keys, layout?: Layout, at: (...keys: string[]) => import("../state/keys.js").Path}} Room */

/**
 * Some labels have commas, as "3, 12" does.
 * @param {Layout | undefined} layout
 */
const seatList = (layout) => listOf(layout?.seats.some(({ label }) => label.includes(",")) ? ";" : ",");

/** @param {string} text */
const asTag = (text) =>
  text
    .toLowerCase()
    .trim()
    .replace(/[\s_]+/g, "-");

/**
 * Without `reserve`, a room that is tagged for a need fills with anybody.
 * @param {Room} room
 */
function reservations({ own, index }) {
  const path = ["rules", "reserve"];
  return asList(own.tags).map((tag) => {
    const label = `Only for people who need ${tag}`;
    const known = asList(setting(...path)).find((each) => asTag(each) === asTag(tag));
    const box = tick(label, `reserve-${index}-${tag}`, Boolean(known), (isIn) =>
      setMember(path, known ?? tag, isIn, { label }),
    );
    return h("div", { "data-key": tag }, box);
  });
}

/** @param {Room} room */
function commonChoices(room) {
  const { own, layout, at } = room;
  const ticks = reservations(room);
  return [
    row(
      textSetting(at("name"), TEXT, { placeholder: layout?.name }),
      textSetting(at("building"), TEXT, { size: 10 }),
      own.benches &&
        textSetting(at("benches"), BENCHES, {
          label: "Rows, benches in a row, seats at each",
          name: LABELS["rooms.benches"],
        }),
      own.tables && textSetting(at("tables"), TABLES),
      own.seats && textSetting(at("seats"), NUMBER, { size: 6 }),
      textSetting(at("tags"), listOf(), { placeholder: "such as extra-time", size: 16 }),
      textSetting(at("block"), seatList(layout), { placeholder: "such as A3-A6, row B", size: 18 }),
      tickSetting(at("private")),
    ),
    ticks.length > 0 &&
      h(
        "div",
        { class: "row", "data-key": "reserve" },
        ticks,
        hint("This holds for every seat with the tag, in any room."),
      ),
  ];
}

/**
 * What the room's cells mean, and how large they are.
 * @param {Room} room
 */
function shapeChoices({ own, layout, at }) {
  /** @type {[string, string][]} */
  const layouts = [
    ["", "As the file looks"],
    ["grid", "A grid"],
    ["rows", "Curved or staggered rows"],
    ["tables", "Round tables"],
  ];
  const [what, placeholder] = layout?.picture
    ? ["seat to seat", "0.55 m"]
    : ["seat to seat, row to row", "0.55 m, 0.9 m"];
  const [isText, isBook] = [/\.(csv|tsv|txt)$/i.test(own.file), /\.(xls.?|ods)$/i.test(own.file)];
  return row(
    !own.seats &&
      layout &&
      textSetting(at("scale"), measured(layout), {
        label: `${LABELS["rooms.scale"]}: ${what}`,
        placeholder: `such as ${placeholder}`,
        size: 20,
      }),
    own.file && [
      selectSetting(
        at("front"),
        [
          ["top", "At the top"],
          ["bottom", "At the bottom"],
        ],
        { usual: "top" },
      ),
      selectSetting(at("layout"), layouts),
      (isText || isBook) && textSetting(at("seat_mark"), TEXT, { size: 6 }),
    ],
    isBook && flagSetting(at("skip_hidden"), HIDDEN),
    isText && !layout && selectSetting(at("encoding"), ENCODINGS, { label: LABELS["roster.encoding"] }),
  );
}

/**
 * @param {Room} room
 * @param {RosterView} roster
 */
function limitChoices({ own, layout, at }, roster) {
  const spacings = /** @type {[string, string][]} */ ([["", "As the rules say"], ...Object.entries(PATTERNS)]);
  const seats = seatList(layout);
  const needs = roster.people.slice(0, 20_000).flatMap((person) => person.needs);
  const tags = [...new Set([...tagsOf(roster), ...Object.keys(own.seat_tags ?? {}), ...needs])].slice(0, 24);
  return [
    row(
      textSetting(at("max"), NUMBER, { size: 6 }),
      selectSetting(at("spacing"), spacings),
      textSetting(at("spacing"), DISTANCE, {
        id: idOf(at("distance")),
        label: "Or nobody closer than",
        name: LABELS["rooms.spacing"],
        size: 8,
      }),
    ),
    filterSetting(at("only"), roster.files),
    roster.sittings.length > 0 &&
      ticksSetting(at("sittings"), roster.sittings, {
        usual: roster.sittings,
        lastTick: `To use the room in no sitting, set ${LABELS["rooms.max"]} to 0.`,
      }),
    roster.days.length > 0 && ticksSetting(at("closed"), roster.days),
    (roster.sittings.length > 0 || own.closed) &&
      row(
        textSetting(at("closed"), listOf(";"), {
          id: idOf(at("hours")),
          label: "Closed days and hours, parted by semicolons",
          name: LABELS["rooms.closed"],
          placeholder: `such as ${roster.days[0] ?? "2027-05-11"} 13:00-17:00`,
          size: 44,
        }),
      ),
    h(
      "fieldset",
      { class: "row", id: idOf(at("seat_tags")) },
      h("legend", {}, LABELS["rooms.seat_tags"]),
      tags.map((tag) => textSetting(at("seat_tags", tag), seats, { label: `Seats to tag ${tag}` })),
    ),
  ];
}

/**
 * @param {number} room
 * @param {Layout} layout
 */
async function editFloor(room, layout) {
  const original = setting("rooms", room);
  const floor = await api("GET rooms/floor", { room }).catch(attempt({ id: `rooms.${room}`, label: "The floor plan" }));
  const loss =
    "It was drawn in cells. A floor plan has no walls, and takes each seat to stand exactly in its cell. In curved rows, that changes who counts as a neighbour for most seats.";
  if (!floor || (floor.is_of_cells && !(await confirmInTurn("Turn this room into a floor plan?", loss, "Go on"))))
    return;
  await startDrawing(FloorDrawing.of(floor, layout, original));
}

/** @param {Room} room */
function heading({ index, own, layout, at }) {
  const name = layout?.name ?? roomName(own);
  const question = { title: `Take ${name} out of the event?`, yes: "Take it out" };
  const remove = () => save({ id: idOf(at()), label: `Remove ${name}` }, [{ path: at(), value: null }], { question });
  return row(
    h("h2", {}, name),
    layout &&
      !layout.picture &&
      button("Edit the drawing", () => startDrawing(Drawing.of(layout, setting("rooms", index)))),
    layout?.picture?.is_true && button("Edit the floor plan", () => editFloor(index, layout)),
    withRefusal(idOf(at()), button("Remove", remove, { "aria-label": `Remove ${name}` })),
  );
}

/**
 * What keeps a plan from being made, and is about this room.
 * @param {number} index
 * @param {RosterView} roster
 */
export function obstacles(index, { problems, questions }) {
  const { file, sheet = null } = setting("rooms", index) ?? {};
  /** @param {import("../types.js").Diagnostic} doubt */
  const isOwn = (doubt) =>
    doubt.message.some(
      (part) => typeof part === "object" && "setting" in part && isSame(part.setting.owner, { room: index }),
    ) ||
    (file && doubt.file.endsWith(file) && (!sheet || doubt.sheet === sheet));
  return { problems: problems.filter(({ at }) => isOwn(at)), questions: questions.filter(isOwn) };
}

/**
 * @param {number} index
 * @param {RoomView} view
 * @param {RosterView} roster
 * @param {import("./picture.js").RoomPicture} picture
 */
export function roomCard(index, view, roster, picture) {
  const [own, layout] = [setting("rooms", index) ?? {}, "layout" in view ? view.layout : undefined];
  /** @type {Room} */
  const room = { index, own, layout, at: (...keys) => ["rooms", index, ...keys] };
  const has = (/** @type {string} */ keys) => keys.split(" ").some((key) => key in own);
  const { problems, questions } = obstacles(index, roster);
  const ownDoubts = roster.warnings.filter(([subject]) => isSame(subject, { room: layout?.name }));
  return h(
    "article",
    { class: "card", id: idOf(room.at()) },
    heading(room),
    h(
      "div",
      { class: "obstacles" },
      "layout" in view && problems.map(({ text }) => problem(text)),
      questionsView(questions),
    ),
    "error" in view ? problem(view.error) : [capacities(view.counts), picture.view(view.layout)],
    h("div", { class: "choices" }, commonChoices(room)),
    remarks(`remarks-${index}`, [...("warnings" in view ? view.warnings : []), ...ownDoubts]),
    fold(
      `limits-${index}`,
      roster.sittings.length ? "Who may sit here, how many, and when" : "Who may sit here, and how many",
      has("max spacing only sittings closed seat_tags"),
      limitChoices(room, roster),
    ),
    !own.seats &&
      fold(
        `shape-${index}`,
        "Scale, front and layout",
        !layout || has("scale") || problems.length > 0 || (layout.picture && !layout.metres),
        shapeChoices(room),
      ),
  );
}
