// The large card that says what came of the latest scan.

import { h } from "../dom.js";

/**
 * @param {import("./verdict.js").Verdict} verdict
 * @param {import("./queue.js").Scan} scan
 * @param {import("../dom.js").Content} more
 */
export function ticket({ look, words, row }, { key, who }, more) {
  return h(
    "div",
    { class: `ticket ${look}`, "data-key": key },
    h("p", { class: "words" }, words),
    h(
      "p",
      { class: "who" },
      row ? [h("bdi", {}, row.name), " ", row.id !== row.name && h("small", {}, row.id)] : h("bdi", {}, who),
    ),
    row && h("p", { class: "room-name" }, h("bdi", {}, row.seat ? row.room : "No seat yet")),
    row?.seat && h("p", { class: "seat-name" }, row.seat),
    row?.paper && h("p", { class: "room-name" }, "Paper ", h("bdi", {}, row.paper)),
    row?.notes && h("p", {}, "Note: ", h("bdi", {}, row.notes)),
    more,
  );
}
