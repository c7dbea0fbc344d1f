// The choice of a sitting, for the pages that are about one.

import { api, hasCode, patience, sitting } from "./api.js";
import { fill, h, select } from "./dom.js";

const chooser = /** @type {HTMLElement} */ (document.getElementById("sittings"));

export const hideSittings = () => fill(chooser);

/**
 * Shows the event's sittings in the header. While none is chosen, it returns a page that asks for one.
 * @param {import("./app.js").Visit} visit
 */
export async function askForSitting({ reload, signal }) {
  // With no answer, the page goes on with the sitting that it had: a desk must open on a bad network.
  const answer = await api("GET sittings", null, { signal: patience(0) }).catch((error) => {
    if (hasCode(error) && !hasCode(error, "needs-token")) throw error;
  });
  if (signal.aborted || !answer) return null;
  const { names, chosen } = answer;
  sitting.set(chosen);
  /** @param {string} name */
  const choose = (name) => {
    sitting.set(name);
    // Nothing of the last sitting's page may be used with this one.
    document.querySelector("main")?.replaceChildren();
    reload();
  };
  fill(chooser, chosen && h("label", {}, "Sitting ", select("sitting", names, chosen, choose)));
  if (chosen || !names.length) return null;
  const buttons = names.map((name) => h("button", { onclick: () => choose(name) }, h("bdi", {}, name)));
  return h("section", {}, h("h1", {}, "Which sitting?"), h("div", { class: "row" }, buttons));
}
