// The print pack: whether it is up to date, its pages, and what they show.

import { api, hasCode, refusalOnly, sitting } from "../api.js";
import { callout, count, h } from "../dom.js";
import { host } from "../host.js";
import { radioSetting, set, ticksSetting, withRefusal } from "../parts/controls.js";
import { saveCopy } from "../parts/copy.js";
import { questionsView } from "../parts/cures.js";
import { downloadLink } from "../parts/download.js";
import { LABELS } from "../parts/labels.js";
import { bullets, button, card, fold, hint, link, row, tick } from "../parts/widgets.js";
import { problem } from "../parts/words.js";
import { columnsOf } from "../people/columns.js";
import { rotaTrouble } from "../staff/page.js";
import { asList } from "../state/keys.js";
import { announce } from "../state/notice.js";
import { perform } from "../state/saving.js";
import { setting } from "../state/settings.js";

/** @import {AuditView, PackFile, RosterView, SeatingView} from "../types.js" */

/** @param {"POST print" | "POST print/changes"} route */
function print(route) {
  const own = sitting.get();
  return perform({ id: "pack", label: "The print pack" }, async () => {
    const { changed_cards: cards } = await api(route, null, { sitting: own });
    announce(`The print pack is made${cards === null ? "" : `, with ${count(cards, "desk card")}`}.`);
  });
}

/** @type {(base: string, files: PackFile[]) => HTMLElement} */
export const packLinks = (base, files) =>
  h(
    "div",
    { class: "pack" },
    files.map(({ file, title, purpose }) =>
      h("a", host.linkTo(`${base}/${file}`), h("b", {}, title), h("small", {}, purpose)),
    ),
  );

/**
 * @param {SeatingView} seating
 * @param {AuditView} audit
 */
function packView({ folder }, audit) {
  const { pack, week_pack, fingerprint, broken, people, seated, since_print: changes, old_cards, lacks_cards } = audit;
  const isRound = Boolean(setting("rules", "rounds"));
  const base = folder === null ? "/print" : `/sittings/${encodeURIComponent(folder)}/print`;
  const [usual, others] = [true, false].map((isUsual) => audit.files.filter((own) => own.is_usual === isUsual));
  const fewerCards = changes.length
    ? `only ${count(changes.length, "new desk card")}`
    : "only a list of the cards to take away";
  const stale = pack === "out-of-date" && callout("problem", "The print pack is out of date.");
  if (broken.some(({ rule }) => rule !== "unseated"))
    return [stale, callout("problem", "The plan has problems. ", link("#plan", "Repair it first"), ".")];
  return [
    stale,
    seated < people && callout("problem", `The plan leaves ${count(people - seated, "person")} without a seat.`),
    pack === "current" && callout("good", `The print pack is up to date (plan ${fingerprint}).`),
    pack === "current" &&
      lacks_cards &&
      callout(
        "plain",
        "Its desk cards are only those that had changed, after a list of any old ones to take away. Make the pack again for all of them.",
      ),
    withRefusal(
      "pack",
      row(
        button("Make the print pack", () => print("POST print"), { id: "pack", class: pack !== "current" && "main" }),
        changes.length + old_cards.length > 0 &&
          button(`Make it with ${fewerCards}`, () => print("POST print/changes")),
      ),
    ),
    changes.length > 0 &&
      fold("since", `Changed since the last pack (${changes.length})`, changes.length <= 15, bullets(changes)),
    old_cards.length > 0 &&
      fold("old-cards", `Old cards to take away (${old_cards.length})`, old_cards.length <= 15, bullets(old_cards)),
    pack === "current" && [
      packLinks(base, usual),
      others.length > 0 && fold("other-sheets", "Other sheets", false, packLinks(base, others)),
      hint(
        "Open a page and print it from the browser, with its headers and footers off. To publish the search, ",
        downloadLink(`${base}/find.html`, "download it"),
        ".",
      ),
      isRound &&
        week_pack !== "out-of-date" &&
        callout("plain", "This is one round's pack. ", link("#sittings", "All rounds, and a card for each guest"), "."),
      week_pack === "out-of-date" &&
        callout(
          "problem",
          `${isRound ? "The guests' cards" : "The week's timetables and mail merge"} are from before this change. `,
          link("#sittings", "Make them again"),
          ", and send them round.",
        ),
    ],
  ];
}

/** @param {Error} refusal */
const noPlan = (refusal) =>
  hasCode(refusal, "incomplete")
    ? h("p", {}, "This needs people, a room and a plan first.")
    : problem(refusal, link("#plan", "Go to Plan"));

/** @param {RosterView} roster */
function contents(roster) {
  const columns = columnsOf(roster);
  const countsOwn = setting("print", "count") !== undefined;
  const label = LABELS["print.count"];
  return card(
    "What is printed",
    radioSetting(["print", "public"], LABELS["print.public"], [
      ["name", "Names"],
      ["id", "Ids"],
      ["both", "Both"],
    ]),
    fold(
      "printed-columns",
      "Columns on cards, cover sheets and spreadsheets",
      ["show", "count", "hide"].some((key) => setting("print", key)),
      ticksSetting(["print", "show"], columns),
      hint("Everybody sees those. Paper versions are always there."),
      tick("Cover sheets count the columns that rules use", "print.count-usual", !countsOwn, (isUsual) =>
        set(["print", "count"], isUsual ? null : [], label),
      ),
      countsOwn && ticksSetting(["print", "count"], columns, { empty: [] }),
      ticksSetting(["print", "merge"], columns, { usual: asList(roster.address_column), empty: [] }),
      ticksSetting(["print", "hide"], columns),
      hint("A hidden column is on no page and in no spreadsheet, but rules still use it."),
    ),
  );
}

const copyCard = () =>
  card(
    "The whole event",
    row(button("Save a copy", saveCopy)),
    hint(
      "One zip with the lists, rooms, plans, print pack and check-ins. Open it on the page Your events, in any hallplan.",
    ),
  );

/** @type {() => import("../visit.js").Visit} */
export const printPage = () => ({
  async load() {
    const [seating, roster, ofRota] = await Promise.all([
      api("GET seating").catch(refusalOnly),
      api("GET people"),
      rotaTrouble(),
    ]);
    function state() {
      if (seating instanceof Error) return noPlan(seating);
      if (seating.questions.length) return questionsView(seating.questions);
      return seating.audit ? packView(seating, seating.audit) : h("p", {}, link("#plan", "Make the plan"), " first.");
    }
    return () => [
      h("h1", {}, "Print"),
      h("div", { id: "state" }, ofRota, state()),
      contents(roster),
      !host.bar() && copyCard(),
    ];
  },
});
