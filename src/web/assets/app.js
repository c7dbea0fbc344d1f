// Shows the page that the address names.

import { hasCode } from "./api.js";
import { h, messageOf, notify } from "./dom.js";
import { doorPage } from "./door/page.js";
import { peoplePage } from "./people.js";
import { planPage } from "./plan.js";
import { playgroundPage } from "./playground.js";
import { roomsPage } from "./rooms.js";
import { rulesPage } from "./rules.js";
import { askForSitting, hideSittings } from "./sittings.js";

/**
 * @typedef {object} Visit
 * @property {() => Promise<void>} reload Builds the page again from the files.
 * @property {AbortSignal} signal Aborted when the page is left.
 */

/** @type {Record<string, [string, (visit: Visit) => Promise<HTMLElement>]>} */
const PAGES = {
  people: ["People", peoplePage],
  rooms: ["Rooms", roomsPage],
  rules: ["Rules", rulesPage],
  plan: ["Plan", planPage],
  door: ["Door desk", doorPage],
  playground: ["Playground", playgroundPage],
};

const names = document.documentElement.dataset.role === "door" ? ["door"] : Object.keys(PAGES);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();

async function show() {
  const name = names.find((known) => `#${known}` === location.hash) ?? names[0];
  const links = names.map((page) =>
    h("a", { href: `#${page}`, "aria-current": page === name && "page" }, PAGES[page][0]),
  );
  document.querySelector("nav")?.replaceChildren(...links);
  document.title = `${PAGES[name][0]} · hallplan`;
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const page = await build(name, { reload: show, signal }).catch((error) => unready(PAGES[name][0], error));
  if (signal.aborted) return;
  // Whoever works by keyboard keeps their place when a page is built again.
  const focused = document.activeElement?.id;
  main.replaceChildren(page);
  main.dataset.page = name;
  const kept = focused ? document.getElementById(focused) : null;
  (kept ?? /** @type {HTMLElement | null} */ (page.querySelector("[autofocus]")) ?? main).focus({
    preventScroll: true,
  });
}

/**
 * @param {string} name
 * @param {Visit} visit
 */
async function build(name, visit) {
  const isOfOneSitting = ["plan", "door"].includes(name);
  if (!isOfOneSitting) hideSittings();
  return (isOfOneSitting && (await askForSitting(visit))) || PAGES[name][1](visit);
}

/**
 * @param {string} title
 * @param {unknown} error
 */
function unready(title, error) {
  const isNew = hasCode(error, "incomplete");
  const advice = isNew && names.length > 1 ? "This needs people and a room first." : messageOf(error);
  return h(
    "section",
    {},
    h("h1", {}, title),
    h("p", { class: "problem" }, advice),
    h("button", { onclick: show }, "Try again"),
  );
}

addEventListener("hashchange", () => {
  notify("");
  show();
});
addEventListener("unhandledrejection", ({ reason }) => notify(messageOf(reason), "problem"));
// The link's token is in a cookie by now, and need not stay in view.
if (location.search) history.replaceState(null, "", `/${location.hash}`);
show();
