// The desk's downloads. A plain link that fails would put the browser's error page in place of the desk.

import { address, patience } from "../api.js";
import { count, fill, h } from "../dom.js";
import { outbox } from "./outbox.js";

export function downloads() {
  const failure = h("div", { role: "alert" });

  /** @param {string} file */
  async function save(file) {
    const waiting = outbox.unsent.length;
    if (
      waiting &&
      !confirm(`The file will lack the ${count(waiting, "scan")} that this device has not sent yet. Go on?`)
    )
      return;
    const response = await fetch(address(`/api/${file}`), { signal: patience(6) }).catch(() => null);
    const contents = response?.ok && (await response.blob().catch(() => null));
    const refusal = response?.ok === false && (await response.json().catch(() => null))?.error;
    fill(
      failure,
      !contents && h("p", { class: "problem" }, `Nothing was downloaded. ${refusal || "There is no connection."}`),
    );
    if (!contents) return;
    const href = URL.createObjectURL(contents);
    h("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @type {(words: string, file: string) => HTMLElement} */
  const link = (words, file) => {
    const onclick = (/** @type {MouseEvent} */ click) => (click.preventDefault(), save(file));
    return h("a", { href: address(`/api/${file}`), onclick }, words);
  };
  return [
    h("div", { class: "row" }, link("Download attendance", "attendance.csv"), link("Download the log", "log.csv")),
    failure,
  ];
}
