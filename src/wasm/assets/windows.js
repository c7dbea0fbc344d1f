// Shows the print pack's pages in tabs of their own. They have no address, so their links are followed from here.

import { messageOf } from "../../web/assets/dom.js";
import { download, fetchFile } from "../../web/assets/parts/download.js";
import { attempt } from "../../web/assets/state/notice.js";

/** @type {Window[]} */
const opened = [];

/**
 * A browser opens a tab only in answer to a click, so the page may come later.
 * @param {Promise<string>} page
 * @param {Window} clicked
 */
export async function showPage(page, clicked = window) {
  const own = clicked.open();
  if (!own) throw new Error("This browser has blocked the new tab. Allow pop-ups for this page.");
  opened.push(own);
  // It starts with a copy of this tab's, which may hold names.
  own.sessionStorage.clear();
  const text = await page.catch((error) => (own.close(), Promise.reject(error)));
  own.document.open();
  own.document.write(text);
  own.document.close();
  return own;
}

/**
 * @param {string} address
 * @param {(error: unknown) => unknown} report
 * @param {Window} [clicked]
 */
async function show(address, report, clicked) {
  try {
    const file = fetchFile(address);
    if (!address.endsWith(".html")) return download(await file);
    const own = await showPage(
      file.then((page) => page.text()),
      clicked,
    );
    for (const link of own.document.querySelectorAll("a")) {
      const target = new URL(link.getAttribute("href") ?? "", `file://${address}`).pathname;
      link.href = "about:blank";
      link.onclick = (click) => (
        click.preventDefault(),
        click.detail < 2 && show(target, (error) => own.alert(messageOf(error)), own)
      );
    }
  } catch (error) {
    report(error);
  }
}

/** @type {typeof import("../../web/assets/host.js").host.linkTo} */
export function linkTo(address) {
  /** @param {MouseEvent} click */
  function onclick(click) {
    click.preventDefault();
    if (click.detail < 2) show(address, attempt({ id: "download", label: "The file" }));
  }
  return {
    href: location.hash,
    onclick,
    onauxclick: (/** @type {MouseEvent} */ click) => click.button === 1 && onclick(click),
  };
}

// After this their links would be dead, and deleting the event could not reach them.
addEventListener("pagehide", () => opened.forEach((own) => own.close()));
