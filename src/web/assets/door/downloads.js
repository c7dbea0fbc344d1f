// The desk's downloads.

import { address, patience } from "../api.js";
import { callout, count, h, messageOf } from "../dom.js";
import { host } from "../host.js";
import { attendanceAddress, download, fetchFile } from "../parts/download.js";
import { keep, patch } from "../state/patch.js";
import { outbox } from "./outbox.js";
import { askFirst } from "./question.js";

export function downloads() {
  const [failure, question] = [h("div", { role: "alert" }), h("div")];

  /** @param {string} file Its address. */
  async function save(file) {
    const refusal = await fetchFile(file, patience(6)).then(download, messageOf);
    // A new element, so that a second failure is read out too.
    patch(failure, refusal ? keep(callout("problem", `Nothing was downloaded. ${refusal}`)) : null);
  }

  /** @param {string} file */
  function offer(file) {
    const lack = `The file will lack the ${count(outbox.unsent.length, "scan")} that this device has not sent yet.`;
    patch(question);
    if (outbox.unsent.length) askFirst(question, lack, "Download all the same", () => save(file));
    else save(file);
  }

  /** @type {(words: string, file: string) => HTMLElement} */
  const link = (words, file) => {
    const onclick = (/** @type {MouseEvent} */ click) => (click.preventDefault(), offer(file));
    return h("a", { ...host.linkTo(file), onclick }, words);
  };
  return [
    h(
      "div",
      { class: "row" },
      link("Download attendance", attendanceAddress("sitting.csv")),
      link("As a workbook", attendanceAddress("sitting.xlsx")),
      link("Download the log", address("/api/log.csv")),
    ),
    question,
    failure,
  ];
}
