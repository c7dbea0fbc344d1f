// A question in the page. The browser's own dialog would swallow a scan, and take its Enter for yes.

import { h, plainButton } from "../dom.js";
import { patch } from "../state/patch.js";

/**
 * @param {HTMLElement} place Where the question stands until it is answered.
 * @param {string} question
 * @param {string} yes The words of the button that agrees.
 * @param {() => void} act
 */
export function askFirst(place, question, yes, act) {
  const close = () => patch(place);
  const agree = plainButton(yes, () => (close(), act()));
  const buttons = h("div", { class: "row" }, agree, plainButton("No", close));
  patch(place, h("div", { class: "problem", role: "alert", "data-key": question }, h("p", {}, question), buttons));
  place.scrollIntoView({ block: "nearest" });
}
