// A place to drop files or choose them.

import { h } from "../dom.js";
import { withRefusal } from "./controls.js";
import { inputOf } from "./widgets.js";

const TABLES = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json";

/**
 * @param {string} id
 * @param {string} words
 * @param {(files: File[]) => unknown} take
 * @param {{isForMany?: boolean, isSmall?: boolean, accept?: string}} options
 */
export function dropZone(id, words, take, { isForMany = false, isSmall = false, accept = TABLES } = {}) {
  /** @param {Event} event */
  const onchange = (event) => {
    const files = [...(inputOf(event).files ?? [])];
    inputOf(event).value = "";
    if (files.length) take(files);
  };
  /** @param {DragEvent} event */
  const drag = (event) => {
    event.preventDefault();
    /** @type {HTMLElement} */ (event.currentTarget).classList.toggle("over", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  };
  const zone = h(
    "label",
    { class: `drop ${isSmall ? "small" : ""}`, ondragover: drag, ondragleave: drag, ondrop: drag },
    h("b", {}, words),
    !isSmall &&
      h(
        "span",
        {},
        isForMany
          ? "Drop .csv files or workbooks here, or click to choose them."
          : "Drop a .csv file or a workbook here, or click to choose one.",
      ),
    h("input", { id, type: "file", accept, multiple: isForMany, onchange }),
  );
  return withRefusal(id, zone);
}

// A file that misses its zone would take the page's place.
for (const type of ["dragover", "drop"]) {
  addEventListener(
    type,
    (event) => /** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}
