// Rules about named people: pairs and wishes, and the seats and neighbours that they had before.

import { api } from "../api.js";
import { field, h } from "../dom.js";
import { called, FIT, nameAndId, searchIn } from "../names.js";
import { memberChip, withRefusal } from "../parts/controls.js";
import { kindOf } from "../parts/kinds.js";
import { LABELS, NEIGHBOURS } from "../parts/labels.js";
import { fileName, uploadZone } from "../parts/upload.js";
import { button, cells, form, formSelect, hint, row, table } from "../parts/widgets.js";
import { problem } from "../parts/words.js";
import { asList, isSame } from "../state/keys.js";
import { revise, save } from "../state/saving.js";
import { conflict, setting } from "../state/settings.js";

/** @import {PairLine, PersonRead, RosterView} from "../types.js" */

const CONTROL = { id: "rules.pairs", label: LABELS["rules.pairs"] };
const MOST_LISTED = 2000;
/** @type {[string, string][]} */
const REACHES = [...NEIGHBOURS, ["room", "The same room"]];
/** @type {[string, string][]} */
const WEIGHTS = [
  ["", "Must hold"],
  ["1", "A wish"],
  ["5", "A strong wish"],
];

/** @param {PersonRead[]} people */
function newPair(people) {
  // A name from the list stands for its id, which still holds if a namesake turns up.
  /** @param {string} text */
  function idOf(text) {
    const named = people.find((person) => called(person) === text || person.id === text);
    const found = named ? [] : searchIn(people, nameAndId)(text).filter(({ fit }) => fit >= FIT.word);
    return (named ?? (found.length === 1 ? found[0].item : null))?.id ?? text;
  }
  /** @param {Record<string, string>} values */
  const add = ({ id, other, rule, within, distance, weight }) =>
    revise(CONTROL, (version) =>
      api("POST pairs", {
        version,
        add: {
          id: idOf(id),
          other: idOf(other),
          rule,
          within: distance || within || (rule === "apart" ? "wide" : "around"),
          weight,
        },
      }),
    );
  const person = (/** @type {string} */ name) =>
    h("input", { name, list: "people", required: true, autocomplete: "off", placeholder: "Name or id" });
  const usualFirst = [...REACHES].sort(([a], [b]) => Number(b === "around") - Number(a === "around"));
  // Across a classroom's aisle, two pupils are still side by side.
  if (kindOf() === "classroom") usualFirst.unshift(["", "As usual for a class"]);
  return form(
    CONTROL.id,
    add,
    field("One person", person("id")),
    field("The other", person("other")),
    formSelect("They sit", "rule", [
      ["apart", "Apart"],
      ["near", "Near each other"],
    ]),
    formSelect("Near means", "within", usualFirst),
    field("Or within", h("input", { name: "distance", size: 10, placeholder: "such as 3 m" })),
    formSelect("How firmly", "weight", WEIGHTS),
    h("button", {}, "Add the pair"),
    h(
      "datalist",
      { id: "people" },
      people.length <= MOST_LISTED && people.map((each) => h("option", { value: called(each) })),
    ),
  );
}

/**
 * It is looked for when its turn comes, since an earlier change may have moved it.
 * @param {PairLine} line
 */
const removePair = (line) =>
  revise(CONTROL, async (version) => {
    const place = (await api("GET pairs")).findIndex((other) => isSame(other, line));
    if (place < 0) throw conflict();
    return api("POST pairs", { version, remove: place });
  });

/**
 * @param {PairLine[] | Error} lines
 * @param {RosterView} roster
 */
export function pairs(lines, { people, problems }) {
  const byId = new Map(
    lines instanceof Error || !lines.length ? [] : people.map((person) => [person.id, called(person)]),
  );
  const faults = problems.filter(({ at }) => at.file.endsWith(setting("rules", "pairs")));
  const names = new Set(faults.length ? people.map(({ name }) => name.toLowerCase()) : []);
  /** @param {string} who */
  const personView = (who) => byId.get(who) ?? (faults.length && !names.has(who.toLowerCase()) ? `⚠ ${who}` : who);
  /** @type {(line: PairLine) => HTMLElement} */
  const lineView = ({ id, other, rule, within, weight }) =>
    cells([
      personView(id),
      personView(other),
      rule,
      new Map(REACHES).get(within || "around") ?? within,
      new Map(WEIGHTS).get(weight) ?? `A wish of weight ${weight}`,
      button("Remove the pair", () => removePair({ id, other, rule, within, weight }), {
        "aria-label": `Remove the pair ${id}, ${other}`,
      }),
    ]);
  const question = { title: "Remove all pairs and wishes?", yes: "Remove them" };
  return [
    hint("No public page and no door desk shows these."),
    withRefusal(CONTROL.id, newPair(people)),
    faults.slice(0, 5).map(({ text }) => problem(text)),
    lines instanceof Error
      ? problem(lines)
      : lines.length > 0 &&
        table(
          CONTROL.label,
          ["One", "The other", "Rule", "Near means", "How firmly", ""],
          lines.slice(0, MOST_LISTED).map(lineView),
        ),
    row(
      uploadZone("pairs", setting("rules", "pairs") ? "Replace them from a file" : "Take them from a file", {
        isSmall: true,
      }),
      setting("rules", "pairs") &&
        button("Remove all", () => save(CONTROL, [{ path: ["rules", "pairs"], value: null }], { question })),
    ),
    hint("A file has the columns id, other and rule (apart or near), and may have within and weight."),
  ];
}

export function earlierPlans() {
  const [path, label] = [["rules", "unlike"], LABELS["rules.unlike"]];
  const chip = (/** @type {string} */ file) =>
    memberChip(path, file, { label, words: fileName(file), says: `Remove ${fileName(file)}` });
  return [
    hint(
      "Where it can be done, nobody gets the seat or a neighbour that they had then. Use that event's plan.csv or mail merge.",
    ),
    h(
      "div",
      { class: "row", id: "rules.unlike" },
      uploadZone("earlier", "Add an earlier plan", { isSmall: true }),
      asList(setting(...path)).map(chip),
    ),
  ];
}
