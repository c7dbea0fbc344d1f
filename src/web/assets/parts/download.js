// Downloads. A plain link that fails would put the browser's error page in place of ours.

import { address as addressOf } from "../api.js";
import { h } from "../dom.js";
import { host } from "../host.js";
import { attempt } from "../state/notice.js";

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export async function fetchFile(address, signal) {
  const response = await host.fetch(address, { signal }).catch(() => null);
  const contents = response?.ok && (await response.blob().catch(() => null));
  if (!contents) {
    const refusal = response?.ok === false && (await response.json().catch(() => null))?.error;
    throw new Error(refusal || "There is no connection.");
  }
  const [, plain, escaped = address.split("?")[0].split("/").pop()] =
    /filename(?:="(.*)"|\*=UTF-8''(.*))/.exec(response.headers.get("Content-Disposition") ?? "") ?? [];
  return new File([contents], plain ?? decodeURIComponent(escaped ?? ""), { type: contents.type });
}

/** @param {string} file Its times will be those of this device's clock. */
export const attendanceAddress = (file) =>
  addressOf(`/api/attendance/${file}`, { zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * If it fails, the bar says why.
 * @param {string} address
 * @param {string} label
 * @returns {Promise<boolean>}
 */
export const downloadFrom = (address, label) =>
  fetchFile(address).then((file) => (download(file), true), attempt({ id: "download", label }));

/** @type {(address: string, ...content: import("../dom.js").Content[]) => HTMLElement} */
export function downloadLink(address, ...content) {
  /** @param {MouseEvent} click */
  const onclick = (click) => (click.preventDefault(), click.detail < 2 && downloadFrom(address, "The download"));
  return h("a", { ...host.linkTo(address), onclick }, content);
}
