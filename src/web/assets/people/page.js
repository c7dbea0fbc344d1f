// The people: the roster, how it is read, and everyone as they were read.

import { api } from "../api.js";
import { callout, count, h } from "../dom.js";
import { kindSetting, TEXT, textSetting } from "../parts/controls.js";
import { cureButtons, questionsView } from "../parts/cures.js";
import { kindOf, peopleTitle } from "../parts/kinds.js";
import { anyUploads } from "../parts/several.js";
import { uploadZone } from "../parts/upload.js";
import { link, row } from "../parts/widgets.js";
import { problem, remarks } from "../parts/words.js";
import { givenAnswers } from "./answers.js";
import { columnChoices, rowChoices } from "./columns.js";
import { everyone, indexOf } from "./everyone.js";
import { fileCard, isOnRow, skipAllStrangers } from "./files.js";
import { needMeanings } from "./needs.js";
import { timeChoices } from "./times.js";
import { pastedList } from "./typed.js";

/** @import {Content} from "../dom.js" */
/** @import {RosterView} from "../types.js" */

const title = () => row(textSetting(["title"], TEXT, { label: "Event", size: 30 }), kindSetting());

/** @type {Partial<Record<import("../types.js").EventKind, string>>} */
const FIRST_WORDS = {
  classroom:
    "Paste your class list, or drop its file. Columns that are pasted from a spreadsheet, such as boy or girl, can be used in rules.",
  dinner:
    "Drop your guest list, or paste it. With a column for the party, couples and families can sit together. A column called Table fixes people to one, such as Head.",
};

const firstStep = () => [
  h(
    "p",
    {},
    FIRST_WORDS[kindOf()] ??
      "Start with your files, exactly as they are: the people, their needs, a timetable and the rooms. You see what each is taken for before it is used.",
  ),
  title(),
  h("div", { class: "pair" }, anyUploads("Add all your files"), pastedList()),
];

/** @param {RosterView} roster */
function verdict(roster) {
  const problems = roster.problems.filter(({ at }) => at.cure?.kind !== "need");
  const elsewhere = problems.filter((each) => !isOnRow(roster.files, each));
  const [onRows, unknown] = [problems.length - elsewhere.length, roster.unknown_needs.length];
  const people = count(roster.people.length, "person");
  return h(
    "div",
    { id: "verdict" },
    !problems.length &&
      !unknown &&
      callout(roster.questions.length ? "plain" : "good", `${people}. `, link("#rooms", "Next: rooms")),
    !problems.length &&
      unknown > 0 &&
      callout(
        "plain",
        `${people}, with `,
        link("#people/needs", `${count(unknown, "need")} that no seat has`),
        ". ",
        link("#rooms", "Next: rooms"),
      ),
    onRows > 0 &&
      callout(
        "problem",
        `${count(onRows, "problem")}, `,
        link("#people/files", "marked in the files below"),
        ". ",
        skipAllStrangers(roster),
      ),
    elsewhere.slice(0, 10).map(({ text, at }) => problem(text, cureButtons(at.cure))),
    elsewhere.length > 10 &&
      h("p", {}, `And ${count(elsewhere.length - 10, "more problem")}, shown once these are settled.`),
  );
}

/** @type {() => import("../visit.js").Visit} */
export function peoplePage() {
  const search = { text: "", need: "" };
  /** @type {(roster: RosterView, index: ReturnType<typeof indexOf>) => Content} */
  const view = (roster, index) => [
    verdict(roster),
    questionsView(roster.questions),
    row(
      uploadZone("join", "Add needs", { isSmall: true }),
      anyUploads("Add more files", true),
      uploadZone("roster", "Replace the roster", { isSmall: true }),
    ),
    everyone(index, search, roster),
    remarks("remarks", roster.warnings),
    h("div", { class: "card", id: "reading" }, title(), columnChoices(roster), rowChoices(roster)),
    timeChoices(roster),
    needMeanings(roster),
    givenAnswers(),
    h(
      "div",
      { id: "files" },
      roster.files.map((file) => fileCard(roster, file)),
    ),
  ];
  return {
    async load() {
      const roster = await api("GET people");
      const index = indexOf(roster.people);
      return () => [h("h1", {}, peopleTitle()), roster.files.length ? view(roster, index) : firstStep()];
    },
  };
}
