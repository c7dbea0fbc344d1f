// Room files. Those that are dropped together are added together, or not at all.

import { api, Refused } from "../api.js";
import { field, h } from "../dom.js";
import { dropZone } from "../parts/drop.js";
import { effectsView } from "../parts/effects.js";
import { ENCODINGS, LABELS } from "../parts/labels.js";
import { preview } from "../parts/preview.js";
import { button, inputOf, row, selectField } from "../parts/widgets.js";

/** @typedef {{file: File, seat_mark?: string, encoding?: string}} RoomFile */

const CONTROL = { id: "upload-room", label: "Add rooms from a sheet" };

/**
 * @param {RoomFile} own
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

/** @param {File[]} dropped */
function add(dropped) {
  /** @type {RoomFile[]} */
  let files = dropped.map((file) => ({ file }));
  /** @type {RoomFile | undefined} */
  let refused;
  /** @type {import("../types.js").Message[]} */
  let doubts = [];
  /** Each alone, to know which of them a refusal is about. */
  async function tryEach() {
    doubts = [];
    for (const own of files) {
      const { file, ...options } = (refused = own);
      doubts.push(
        ...(await api("POST uploads", { kind: "room", name: file.name, save: "never", ...options }, { file })).warnings,
      );
    }
    refused = undefined;
  }
  return preview(CONTROL, {
    title: `Add ${dropped.length > 1 ? "rooms" : dropped[0].name}`,
    yes: "Add the rooms",
    async send(terms) {
      if (terms.save === "never") await tryEach();
      const list = JSON.stringify(files.map(({ file: { name, size }, ...options }) => ({ name, size, ...options })));
      return api("POST uploads/rooms", { ...terms, files: list }, { file: new Blob(files.map(({ file }) => file)) });
    },
    view: ({ effects }) => effectsView(effects, doubts),
    options(outcome, again) {
      if (!(outcome instanceof Refused && refused)) return null;
      const leaveOut = () => ((files = files.filter((own) => own !== refused)), again());
      return row(
        cures(refused, outcome.cure, again),
        files.length > 1 && button(`Go on without ${refused.file.name}`, leaveOut),
      );
    },
  });
}

export const roomUploads = () => dropZone(CONTROL.id, CONTROL.label, add, { isForMany: true });
