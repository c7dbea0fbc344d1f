// The pages, in the order of the job.

import { doorPage } from "./door/page.js";
import { peopleTitle } from "./parts/kinds.js";
import { peoplePage } from "./people/page.js";
import { planPage } from "./plan/page.js";
import { projectorPage } from "./plan/projector.js";
import { playgroundPage } from "./playground/page.js";
import { printPage } from "./print/page.js";
import { editorPage } from "./rooms/editor.js";
import { roomsPage } from "./rooms/page.js";
import { rulesPage } from "./rules/page.js";
import { staffPage } from "./staff/page.js";
import { startPage } from "./start/page.js";
import { phonesPage } from "./start/phones.js";
import { weekPage } from "./week/page.js";

/** @import {Visit} from "./visit.js" */

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {(signal: AbortSignal) => Visit} open The signal is aborted when the page is left.
 * @property {("setup" | "plans")[]} follows The files that it shows. With none, it keeps itself up to date.
 * @property {boolean} [isOfSitting]
 * @property {boolean} [editsSettings]
 * @property {string} [under] The page that it belongs to, if it is not in the menu.
 */

/** @type {Record<string, Page>} */
export const PAGES = {
  people: {
    get title() {
      return peopleTitle();
    },
    open: peoplePage,
    follows: ["setup"],
    editsSettings: true,
  },
  rooms: { title: "Rooms", open: roomsPage, follows: ["setup"], editsSettings: true },
  draw: { title: "Draw a room", open: editorPage, follows: ["setup"], under: "rooms" },
  rules: { title: "Rules", open: rulesPage, follows: ["setup"], editsSettings: true },
  sittings: { title: "Sittings", open: weekPage, follows: ["setup", "plans"], editsSettings: true },
  plan: { title: "Plan", open: planPage, follows: ["setup", "plans"], isOfSitting: true },
  show: { title: "Show the plan", open: projectorPage, follows: ["setup", "plans"], isOfSitting: true, under: "plan" },
  staff: { title: "Staff", open: staffPage, follows: ["setup", "plans"], editsSettings: true },
  print: { title: "Print", open: printPage, follows: ["setup", "plans"], isOfSitting: true, editsSettings: true },
  door: { title: "Door desk", open: doorPage, follows: [], isOfSitting: true },
  phones: { title: "Phones", open: phonesPage, follows: [] },
  playground: { title: "Playground", open: playgroundPage, follows: ["setup"], under: "rules" },
  start: { title: "Your events", open: startPage, follows: [] },
};

/** @type {Record<string, string[]>} The pages of each kind of address. */
export const MENUS = {
  door: ["door"],
  start: ["start"],
  event: Object.keys(PAGES).filter((name) => name !== "phones" && name !== "start"),
  opened: Object.keys(PAGES),
};
