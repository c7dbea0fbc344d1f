// The choice of a sitting, for the pages that are about one.

import { api, hasCode, patience, sitting } from "../api.js";
import { h } from "../dom.js";
import { button, row, select } from "./widgets.js";

/** @import {Sittings} from "../types.js" */

/** @returns {Promise<Sittings>} */
export async function readSittings() {
  // With no answer, the page goes on with the sitting that it had: a desk must open on a bad network.
  const answer = await api("GET sittings", null, { signal: patience(0) }).catch((error) => {
    if (hasCode(error) && !hasCode(error, "needs-token")) throw error;
  });
  return answer ?? { names: [], chosen: sitting.get() };
}

/**
 * @param {Sittings} sittings
 * @param {(name: string) => void} choose
 */
export const sittingChooser = ({ names, chosen }, choose) =>
  chosen && h("label", {}, "Sitting ", select("sitting", names, chosen, choose));

/**
 * @param {Sittings} sittings
 * @param {(name: string) => void} choose
 */
export const whichSitting = ({ names }, choose) => [
  h("h1", {}, "Which sitting?"),
  row(names.map((name) => button(name, () => choose(name), { dir: "auto" }))),
];
