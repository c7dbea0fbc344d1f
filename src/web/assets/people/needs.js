// What people wrote as a need, and what each such phrase is to mean.

import { callout, field, h } from "../dom.js";
import { idOf, set, withRefusal } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { fold, form, formSelect, link, row, select } from "../parts/widgets.js";
import { asList } from "../state/keys.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { tagsOf } from "./columns.js";

const NOTE = "(note)";

/** @param {string} meaning */
const valueOf = (meaning) => (meaning === NOTE ? [] : meaning ? meaning.split(", ") : null);

/** @param {import("../types.js").RosterView} roster */
export function needMeanings(roster) {
  /** @type {Record<string, unknown>} */
  const settled = setting("needs") ?? {};
  const phrases = [...new Set([...roster.unknown_needs, ...Object.keys(settled)])].sort().slice(0, 300);
  const tags = [...new Set([...tagsOf(roster), "extra-time", ...Object.values(settled).flatMap(asList)])];
  /** @type {[string, string][]} */
  const meanings = [
    [NOTE, "Only a note for the staff"],
    ...tags.map((tag) => /** @type {[string, string]} */ ([tag, `A seat tagged ${tag}`])),
  ];
  /** @param {string} phrase */
  function choice(phrase) {
    const [path, isSettled] = [["needs", phrase], Object.keys(settled).includes(phrase)];
    const chosen = isSettled ? asList(settled[phrase]).join(", ") || NOTE : "";
    const control = select(idOf(path), [["", "(not said)"], ...meanings], chosen, (meaning) =>
      save({ id: idOf(path), label: phrase }, [{ path, value: valueOf(meaning) }], { isMeant: !isSettled }),
    );
    return withRefusal(idOf(path), field(phrase, control));
  }
  const another = form(
    "needs",
    ({ phrase, meaning }) => set(["needs", phrase], valueOf(meaning), LABELS.needs, "needs"),
    field("Other words", h("input", { name: "phrase", required: true, pattern: ".*\\S.*" })),
    formSelect("What they mean", "meaning", meanings),
    h("button", {}, "Add the meaning"),
  );
  const advice = [
    "No seat is tagged with some of these. Say what each means, or tag seats under ",
    link("#rooms", "Rooms"),
    ".",
  ];
  return h(
    "div",
    { class: "card", id: "meanings" },
    fold(
      "meanings-fold",
      LABELS.needs,
      phrases.length,
      roster.unknown_needs.length > 0 && callout("plain", advice),
      row(phrases.map(choice)),
      withRefusal("needs", another),
    ),
  );
}
