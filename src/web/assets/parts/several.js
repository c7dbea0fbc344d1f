// Files that are dropped together. They are added together, or not at all.

import { api, hasCode, refusalOnly, Refused } from "../api.js";
import { field, h } from "../dom.js";
import { dropZone } from "./drop.js";
import { effectsView } from "./effects.js";
import { ENCODINGS, LABELS } from "./labels.js";
import { preview } from "./preview.js";
import { fileName, firstPeople } from "./upload.js";
import { button, cells, fold, inputOf, row, selectField, table } from "./widgets.js";
import { say } from "./words.js";

/** @typedef {{file: File, kind?: string, seat_mark?: string, encoding?: string}} Dropped */
/** @typedef {{id: string, label: string, route: "POST uploads/rooms" | "POST uploads/all", yes: string}} Zone */

/** @type {Zone} */
const ROOMS = { id: "upload-room", label: "Add rooms from a sheet", route: "POST uploads/rooms", yes: "Add the rooms" };
/** @type {Zone} */
const ALL = { id: "upload-all", label: "Add files", route: "POST uploads/all", yes: "Use these" };

/** @type {[string, string][]} */
const KINDS = [
  ["", "What it looks like"],
  ["roster", "People who need seats"],
  ["join", "More about the same people"],
  ["room", "Rooms"],
];

/**
 * @param {Dropped} own
 * @param {import("../types.js").Cure | null} cure
 * @param {() => void} again
 */
function cures(own, cure, again) {
  const choose = (/** @type {string} */ encoding) => ((own.encoding = encoding), again());
  const oninput = (/** @type {Event} */ event) => (own.seat_mark = inputOf(event).value);
  const mark = cure?.kind === "seat-mark" ? cure.mark : own.seat_mark;
  return [
    (cure?.kind === "encoding" || own.encoding) &&
      selectField(LABELS["roster.encoding"], "read-encoding", ENCODINGS, own.encoding ?? "", choose),
    mark !== undefined && [
      field(
        LABELS["rooms.seat_mark"],
        h("input", { id: "read-mark", ".value": own.seat_mark ?? mark, size: 6, oninput }),
      ),
      button("Read it again", () => ((own.seat_mark ??= mark), again())),
    ],
  ];
}

/** @param {import("../types.js").Added} added */
const view = ({ taken, people, effects, warnings }) => [
  table(
    "What each file is taken for",
    ["File", "Taken for"],
    taken.map(({ file, sheet, says }) =>
      cells([[fileName(file), sheet && ` · ${sheet}`], say(says, { hasLinks: false })]),
    ),
  ),
  firstPeople(people),
  effectsView(effects, warnings),
];

/**
 * @param {Zone} zone
 * @param {File[]} dropped
 * @param {string} [kind] What they all are, if that is known.
 */
function add(zone, dropped, kind) {
  /** @type {Dropped[]} */
  let files = dropped.map((file) => ({ file, kind }));
  /** @type {Dropped | undefined} */
  let refused;
  /** @type {(some: Dropped[], terms: {version?: string, save: import("../types.js").Save}) => Promise<import("../types.js").Added>} */
  const send = (some, terms) => {
    const list = JSON.stringify(some.map(({ file: { name, size }, ...options }) => ({ name, size, ...options })));
    return api(zone.route, { ...terms, files: list }, { file: new Blob(some.map(({ file }) => file)) });
  };
  /** Tries each alone, to know which of them a refusal is about. One that only lacks the others is not. */
  async function firstRefused() {
    for (const own of files) {
      const outcome = await send([own], { save: "never" }).catch(refusalOnly);
      if (outcome instanceof Refused && !hasCode(outcome, "incomplete")) return own;
    }
    return undefined;
  }
  /** @type {(own: Dropped, again: () => void) => HTMLElement} */
  const leaveOut = (own, again) =>
    button(`Go on without ${own.file.name}`, () => ((files = files.filter((other) => other !== own)), again()));
  /** @type {(again: () => void) => HTMLElement[]} */
  const kinds = (again) =>
    files.map((own, index) =>
      row(
        selectField(
          own.file.name,
          `read-kind-${index}`,
          KINDS,
          own.kind ?? "",
          (kind) => ((own.kind = kind || undefined), again()),
        ),
        files.length > 1 && own !== refused && leaveOut(own, again),
      ),
    );
  return preview(zone, {
    title: dropped.length > 1 ? `Add ${zone === ROOMS ? "rooms" : "files"}` : `Add ${dropped[0].name}`,
    yes: zone.yes,
    async send(terms) {
      refused = undefined;
      try {
        return await send(files, terms);
      } catch (error) {
        if (error instanceof Refused && terms.save === "never") refused = await firstRefused();
        throw error;
      }
    },
    // There is no doubt of what a file is for that the pages have made.
    view: (/** @type {import("../types.js").Added} */ added) => view(kind ? { ...added, warnings: [] } : added),
    options: (outcome, again) => [
      outcome instanceof Refused &&
        refused &&
        row(cures(refused, outcome.cure, again), files.length > 1 && leaveOut(refused, again)),
      zone === ALL && fold("read-kinds", "A file is something else", outcome instanceof Refused, kinds(again)),
    ],
  });
}

export const roomUploads = () => dropZone(ROOMS.id, ROOMS.label, (files) => add(ROOMS, files), { isForMany: true });

/** @param {File[]} files Of any kinds. */
export const addFiles = (files) => add(ALL, files);

/** @param {File} file More about the same people. */
export const addJoined = (file) => add(ALL, [file], "join");

/** @type {(label: string, isSmall?: boolean) => HTMLElement} */
export const anyUploads = (label, isSmall) => dropZone(ALL.id, label, addFiles, { isForMany: true, isSmall });
