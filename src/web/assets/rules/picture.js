// A few seats that show what a rule does.

import { h } from "../dom.js";

/** @type {Record<string, string>} Each group has a letter as well as a colour. */
const LOOKS = {
  A: "group-0",
  B: "group-1",
  C: "group-2",
  D: "group-3",
  "?": "shade-0",
  " ": "gap",
  "|": "parting",
  "×": "kept",
};

/** @param {string} seats Lines parted by `/`. A dot is an empty seat, a space floor, and any other sign somebody. */
export function rulePicture(seats) {
  const seat = (/** @type {string} */ sign) =>
    h("i", { class: LOOKS[sign] ?? (sign !== "." && "group-5") }, !".| ".includes(sign) && sign);
  const lines = seats.split("/").map((line) => h("span", {}, [...line].map(seat)));
  return h("span", { class: "rule-picture", "aria-hidden": "true" }, lines);
}
