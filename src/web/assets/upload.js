// A place to drop a file or choose one.

import { api, Refused } from "./api.js";
import { field, fill, h, messageOf, notify, select } from "./dom.js";

/**
 * @param {import("./types.js").ImportKind} kind
 * @param {string} words
 * @param {() => Promise<void>} reload
 */
export function dropZone(kind, words, reload) {
  const options = { seat_mark: "", encoding: "" };
  const trouble = h("div", { role: "alert" });

  /** @param {File[]} files */
  async function send(files) {
    const warnings = [];
    for (const [index, file] of files.entries()) {
      try {
        warnings.push(...(await api("POST uploads", { kind, name: file.name, ...options }, { file })).warnings);
      } catch (error) {
        return offerCures(error, files.slice(index));
      }
      // An encoding is a fact of one file, and would garble the next.
      options.encoding = "";
    }
    notify(warnings.join("\n"), "plain");
    await reload();
  }

  /**
   * @param {unknown} error
   * @param {File[]} files
   */
  function offerCures(error, files) {
    const cure = error instanceof Refused ? error.cure : undefined;
    const mark = h("input", { value: cure?.kind === "seat-mark" ? cure.mark : "", size: 6 });
    /** @type {[string, string][]} */
    const encodings = [
      ["", "UTF-8"],
      ["windows-1252", "Western (Windows)"],
      ["windows-1250", "Central European"],
      ["windows-1251", "Cyrillic"],
      ["shift_jis", "Japanese"],
      ["gbk", "Chinese"],
    ];
    const cures = [
      cure?.kind === "seat-mark" && field("The word that marks a seat", mark),
      cure?.kind === "encoding" &&
        field(
          "The file's encoding",
          select(`${kind}-encoding`, encodings, options.encoding, (value) => (options.encoding = value)),
        ),
    ].filter(Boolean);
    const retry = () => {
      options.seat_mark = mark.value || options.seat_mark;
      return send(files);
    };
    fill(
      trouble,
      h("p", { class: "problem" }, messageOf(error)),
      cures.length > 0 && h("div", { class: "row" }, cures, h("button", { onclick: retry }, "Read it again")),
    );
  }

  /** @param {File[]} files */
  function sendAfresh(files) {
    options.encoding = "";
    return send(files);
  }

  /** @type {HTMLInputElement} */
  const chooser = h("input", {
    id: `upload-${kind}`,
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.json",
    multiple: kind === "room",
    onchange: () => {
      const files = [...(chooser.files ?? [])];
      chooser.value = "";
      return sendAfresh(files);
    },
  });
  /** @param {DragEvent} event */
  const drag = (event) => {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") sendAfresh([...(event.dataTransfer?.files ?? [])]);
  };
  const zone = h(
    "label",
    { class: "drop", ondragover: drag, ondragleave: drag, ondrop: drag },
    h("b", {}, words),
    h("span", {}, "Drop a .csv file or a workbook here, or click to choose one."),
    chooser,
  );
  return h("div", {}, zone, trouble);
}
