// The desk's downloads. A plain link that fails would put the browser's error page in place of the desk.

import { address, patience } from "../api.js";
import { callout, count, h } from "../dom.js";
import { keep, patch } from "../state/patch.js";
import { outbox } from "./outbox.js";
import { askFirst } from "./question.js";

export function downloads() {
  const [failure, question] = [h("div", { role: "alert" }), h("div")];

  /** @param {string} file */
  async function save(file) {
    const response = await fetch(address(`/api/${file}`), { signal: patience(6) }).catch(() => null);
    const contents = response?.ok && (await response.blob().catch(() => null));
    const refusal = response?.ok === false && (await response.json().catch(() => null))?.error;
    const problem = callout("problem", `Nothing was downloaded. ${refusal || "There is no connection."}`);
    // A new element, so that a second failure is read out too.
    patch(failure, !contents && keep(problem));
    if (!contents) return;
    const href = URL.createObjectURL(contents);
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
    return h("a", { href: address(`/api/${file}`), onclick }, words);
  };
  return [
    h("div", { class: "row" }, link("Download attendance", "attendance.csv"), link("Download the log", "log.csv")),
    question,
    failure,
  ];
}
