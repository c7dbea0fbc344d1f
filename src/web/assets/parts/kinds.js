// The kinds of event. One chooses words and what is in view, and hides nothing for good.

import { setting } from "../state/settings.js";

/** @import {EventKind} from "../types.js" */

/** @type {Record<EventKind, {name: string, about: string, people: string}>} */
export const KINDS = {
  exam: { name: "Exam", about: "empty seats, door lists", people: "People" },
  "exam-week": { name: "Exam week", about: "many sittings, one timetable", people: "People" },
  classroom: { name: "Classroom", about: "a chart for the projector", people: "Pupils" },
  dinner: { name: "Dinner or networking", about: "tables, place cards", people: "Guests" },
  contest: { name: "Contest", about: "teams, schools apart", people: "People" },
};

/** @returns {EventKind} */
export function kindOf() {
  const written = String(setting("kind") ?? "")
    .toLowerCase()
    .trim()
    .replace(/[\s_]+/g, "-");
  return written in KINDS ? /** @type {EventKind} */ (written) : "exam";
}

/** Whether its people find their seats by name, and nobody invigilates. @param {EventKind} kind */
export const isInformal = (kind) => kind === "classroom" || kind === "dinner";

/** What the page of the people is called. */
export const peopleTitle = () => KINDS[kindOf()].people;
