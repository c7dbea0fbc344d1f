// The invigilators: how many the rooms need, who there is, and their rota.

import { api, hasCode, refusalOnly } from "../api.js";
import { callout, count, h } from "../dom.js";
import { host } from "../host.js";
import { NUMBER, textSetting, withRefusal } from "../parts/controls.js";
import { questionsView } from "../parts/cures.js";
import { fileName, uploadZone } from "../parts/upload.js";
import { bullets, button, card, cells, fold, hint, link, row, table } from "../parts/widgets.js";
import { problem } from "../parts/words.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { awayView } from "./away.js";
import { Changes, nameOf, placeOf } from "./changes.js";

/** @import {PostRow, RotaView} from "../types.js" */

/**
 * For the pages that print. It is nothing while the rota is sound and whole.
 * @returns {Promise<import("../dom.js").Content>}
 */
export async function rotaTrouble() {
  const { settings } = await api("GET settings");
  const rota = settings.staff?.file && (await api("GET rota").catch(refusalOnly));
  if (!rota || rota instanceof Error || !rota.posts.length || rota.questions.length) return null;
  const trouble = [
    [rota.unreadable, "The invigilators' rota cannot be read, and is not printed."],
    [!rota.has_rota, "The invigilators have no rota yet."],
    [rota.broken.length, "The invigilators' rota needs a repair, and is not printed."],
    [rota.shortages.length, "The invigilators' rota has unfilled duties."],
  ].find(([holds]) => holds);
  return trouble && callout("problem", `${trouble[1]} `, link("#staff", "Go to Staff"), ".");
}

function settingsCard() {
  const [file, control] = [setting("staff", "file"), { id: "staff.file", label: "The staff list" }];
  const question = { title: "Do without the staff list, and so without a rota?", yes: "Do without" };
  return card(
    "How many, and who",
    row(
      textSetting(["staff", "per"], NUMBER, { size: 6, placeholder: "30" }),
      textSetting(["staff", "least"], NUMBER, { size: 6, placeholder: "1" }),
    ),
    h(
      "div",
      { class: "row", id: control.id },
      file && h("bdi", {}, fileName(file)),
      uploadZone("staff", file ? "Replace the staff list" : "Add the staff list", { isSmall: Boolean(file) }),
      file && button("Remove the list", () => save(control, [{ path: ["staff", "file"], value: null }], { question })),
      !file &&
        (setting("staff")
          ? button("Leave the numbers off the sheets", () => save(control, [{ path: ["staff"], value: null }]))
          : button("Only put the numbers on the cover sheets", () =>
              save(control, [{ path: ["staff", "per"], value: 30 }]),
            )),
    ),
    hint(
      "The list has a column “name”, and may have “id”, “most” for the most duties, and “away” for sittings or days, with semicolons between them.",
    ),
  );
}

/**
 * @param {RotaView} rota
 * @param {Changes} changes
 */
function stateView({ posts, questions, has_rota, has_broken_plan, unreadable, broken, shortages, aims }, changes) {
  if (questions.length)
    return [questionsView(questions), hint("To correct the list itself, change your file, and replace it below.")];
  if (!posts.length) return h("p", {}, "Invigilators are counted once all the seats are planned.");
  const needed = posts.reduce((sum, post) => sum + post.needed, 0);
  if (!setting("staff", "file"))
    return h("p", {}, `The plans need ${count(needed, "duty")}. For a rota, add the staff list.`);
  const isSound = has_rota && !broken.length && !has_broken_plan;
  return [
    has_broken_plan && callout("problem", "A seating plan needs a repair, which may change the rooms. Do that first."),
    unreadable && [
      problem(unreadable),
      hint("Correct rota.csv in the event's folder and save it. This page then goes on by itself."),
    ],
    broken.length > 0 && callout("problem", "The rota needs a repair.", bullets(broken, 10)),
    shortages.length > 0 && [
      callout("problem", "Some duties are unfilled.", bullets(shortages, 100)),
      hint(
        "If a repair does not fill them: add staff, let some have more duties, or have fewer invigilators in a room.",
      ),
    ],
    isSound && !shortages.length && callout("good", `Every duty is staffed. ${aims.join(". ")}.`),
    withRefusal(
      "rota",
      row(
        !has_rota && !unreadable && button("Make the rota", () => changes.repair(), { class: "main" }),
        has_rota &&
          broken.length + shortages.length > 0 &&
          button("Repair the rota", () => changes.repair(), { class: "main" }),
        isSound && h("a", host.linkTo("/week/rota.html"), "The rota to print"),
        (has_rota || unreadable) && button("Share the duties out afresh", () => changes.startAgain()),
      ),
    ),
    changes.view(),
  ];
}

/**
 * @param {RotaView} rota
 * @param {Changes} changes
 */
function roomsView(rota, changes) {
  const sittings = [...new Set(rota.posts.map(({ sitting }) => sitting))];
  /** @type {(post: PostRow) => number} */
  const openAt = ({ needed, holders }) => (rota.has_rota ? Math.max(0, needed - holders.length) : 0);
  /** @param {PostRow} post */
  function postRow(post) {
    /** @type {(words: string, holder?: number) => HTMLElement} */
    const duty = (words, holder) =>
      button(words, () => changes.swap(rota, post, holder), {
        class: "chip",
        "aria-label": `${words}: ${placeOf(post)}`,
      });
    const duties = [
      post.holders.map((holder) => duty(nameOf(rota, holder), holder)),
      openAt(post) > 0 && duty(`⚠ ${openAt(post)} unfilled`),
    ];
    return cells([h("bdi", {}, post.room), post.hours, post.people, post.needed, h("div", { class: "chips" }, duties)]);
  }
  /** @type {(sitting: string, index: number) => HTMLElement} */
  function sittingView(sitting, index) {
    const posts = rota.posts.filter((post) => post.sitting === sitting);
    const [needed, isShort] = [posts.reduce((sum, post) => sum + post.needed, 0), posts.some(openAt)];
    const title = [sitting && `${sitting}: `, count(needed, "invigilator"), isShort && " ⚠"];
    const rooms = table(`Rooms ${sitting}`, ["Room", "Hours", "People", "Needs", "Invigilators"], posts.map(postRow));
    return fold(`duties-${index}`, title, sittings.length <= 6 || isShort, rooms);
  }
  return card(
    "By room",
    rota.has_rota && hint("Click a name to give that duty to somebody else."),
    sittings.map(sittingView),
  );
}

/**
 * @param {RotaView} rota
 * @param {Changes} changes
 */
function peopleView(rota, changes) {
  const duties = rota.staff.map(() => 0);
  for (const holder of rota.posts.flatMap(({ holders }) => holders)) duties[holder]++;
  const people = rota.staff.map(({ most }, person) => ({ person, most, name: nameOf(rota, person) }));
  people.sort((a, b) => a.name.localeCompare(b.name));
  const rows = people.map(({ person, most, name }) =>
    cells([h("bdi", { class: "breaking" }, name), awayView(rota, person, changes), duties[person], most ?? ""]),
  );
  return h("div", { id: "staff.away" }, card("By person", table("Staff", ["Name", "Away", "Duties", "At most"], rows)));
}

/** @type {() => import("../visit.js").Visit} */
export function staffPage() {
  const changes = new Changes();
  return {
    async load() {
      const rota = await api("GET rota", null, { sitting: null }).catch(refusalOnly);
      if (rota instanceof Error) {
        const why = hasCode(rota, "incomplete") ? h("p", {}, "This needs people and a room first.") : problem(rota);
        return () => [h("h1", {}, "Staff"), why, !hasCode(rota, "incomplete") && settingsCard()];
      }
      return () => [
        h("h1", {}, "Staff"),
        h("div", { id: "state" }, stateView(rota, changes)),
        settingsCard(),
        rota.posts.length > 0 && roomsView(rota, changes),
        rota.staff.length > 0 && peopleView(rota, changes),
      ];
    },
  };
}
