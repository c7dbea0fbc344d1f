// People who come with no file: a pasted list, and one person more or less.

import { field, h } from "../dom.js";
import { setMember, withRefusal } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { addFiles } from "../parts/several.js";
import { fold, form, inputOf } from "../parts/widgets.js";
import { asList, isAlike, withoutColumns } from "../state/keys.js";
import { save } from "../state/saving.js";
import { seen, setting } from "../state/settings.js";
import { Stored } from "../state/stored.js";
import { columnsOf } from "./columns.js";

/** @import {PersonRead, RosterView} from "../types.js" */

const PATH = ["roster", "person"];

/** @type {() => Record<string, string>[]} */
const typed = () => setting(...PATH) ?? [];
const named = (/** @type {string} */ key) => asList(setting("roster", key));

/** Without the numbers or bullets of a list that was pasted from a document. */
const linesOf = (/** @type {string} */ text) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(\d+[.)]|[-•*])\s+/, "").trim())
    .filter(Boolean);

/** @type {(name: string, rows: string[][]) => File} */
export const csvFile = (name, rows) =>
  new File(["\ufeff", ...rows.map((row) => `${row.map((cell) => `"${cell.replace(/"/g, '""')}"`)}\n`)], name);

/** @param {string} text Names, one to a line; or cells from a spreadsheet. */
function fileOf(text) {
  if (linesOf(text).some((line) => line.includes("\t"))) return new File(["\ufeff", text], "Pasted list.tsv");
  // One comma may part a family name from a given one.
  const isOneLine = linesOf(text).length === 1 && text.split(/[,;]/).length > 2;
  const lines = linesOf(isOneLine ? text.replace(/[,;]/g, "\n") : text);
  const names = lines.filter((line, place) => place > 0 || !/^(full )?names?:?$/i.test(line));
  return csvFile(
    "Typed names.csv",
    ["Name", ...names].map((name) => [name]),
  );
}

/** Names that are not used yet. They outlast a reload, and a visit to other pages. */
const draft = new Stored("names", "");

/** @type {(id: string, label: string, yes: string, use: (names: string) => Promise<unknown>) => HTMLElement} */
function namesForm(id, label, yes, use) {
  const oninput = (/** @type {Event} */ event) => draft.set(inputOf(event).value);
  const box = h("textarea", { name: "names", rows: 6, cols: 40, required: true, ".value": draft.get(), oninput });
  /** @param {Record<string, string>} values */
  async function submit({ names }) {
    const isDone = await use(names);
    if (isDone === true && draft.get().trim() === names) draft.set("");
    return isDone;
  }
  return form(id, submit, field(label, box), h("button", {}, yes));
}

export const pastedList = () =>
  h(
    "div",
    { class: "card" },
    namesForm("pasted", "Or type or paste the names, one to a line", "Use these names", (names) =>
      addFiles([fileOf(names)]),
    ),
  );

/** @param {Record<string, string>} person */
function idOf(person) {
  const columns = named("id").length ? named("id").slice(0, 1) : named("name");
  return columns.map((column) => person[column] ?? "").join(" ");
}

/**
 * Somebody who was left out is taken back. Where names are the ids, to type them in too would make a namesake.
 * @param {Record<string, string>[]} people
 */
function addPeople(people) {
  const isOut = (/** @type {Record<string, string>} */ person) =>
    named("ignore").some((who) => isAlike(who, idOf(person)));
  const added = people.filter((person) => !isOut(person) || named("id").length);
  const needs = added.some((person) => "Needs" in person) && !named("needs").length;
  const stillOut = named("ignore").filter((who) => !people.some((person) => isAlike(who, idOf(person))));
  const changes = [
    ...(added.length ? [{ path: PATH, value: [...typed(), ...added] }] : []),
    ...(people.some(isOut) ? [{ path: ["roster", "ignore"], value: stillOut.length ? stillOut : null }] : []),
    ...(needs ? [{ path: ["roster", "needs"], value: "Needs" }] : []),
  ];
  return save({ id: "roster.person", label: people.length > 1 ? "Add people" : "Add a person" }, changes);
}

/** @param {RosterView} roster */
export function personForm(roster) {
  const own = roster.files.filter(({ join }) => join === null).flatMap(({ columns }) => columns);
  const isOwn = (/** @type {string} */ column) => own.some((name) => isAlike(name, column));
  const required = [
    ...named("id").slice(0, 1),
    ...named("name").slice(0, 1),
    ...[...named("sitting"), ...named("course")].filter(isOwn),
  ];
  const rules = JSON.stringify([setting("rules"), setting("rooms")]).toLowerCase();
  const ruled = columnsOf(roster).filter(
    (column) => rules.includes(JSON.stringify(column).toLowerCase()) && !/^(name|file|sheet)$/i.test(column),
  );
  const columns = [
    ...new Set([...required.slice(0, 2), ...named("name"), ...required, ...ruled, named("needs")[0] ?? "Needs"]),
  ];
  const input = (/** @type {string} */ name) =>
    field(name, h("input", { name, size: 14, required: required.includes(name), autocomplete: "off" }));
  const filled = (/** @type {Record<string, string>} */ values) =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value));
  return fold(
    "add-person",
    "Add a person",
    false,
    withRefusal(
      "roster.person",
      form("roster.person", (values) => addPeople([filled(values)]), columns.map(input), h("button", {}, "Add")),
      !named("id").length &&
        required.length === 1 &&
        namesForm("more-names", "Or several names, one to a line", "Add these", (names) =>
          addPeople(linesOf(names).map((name) => ({ [required[0]]: name }))),
        ),
    ),
  );
}

/**
 * Somebody who was typed in goes from the settings, and anybody else is left out.
 * @param {RosterView} roster
 * @param {PersonRead} person
 */
export function removePerson({ files, people }, { id }) {
  const hasNamesake = !named("id").length && people.some((other) => other.id.startsWith(`${id} (`));
  const others = typed().filter((person) => !isAlike(idOf(person), id));
  const isListed = files.some(
    (file) => file.join === null && file.rows.some(({ cells }) => cells.some((cell) => isAlike(cell, id))),
  );
  if (others.length === typed().length || isListed || hasNamesake)
    return setMember(["roster", "ignore"], hasNamesake ? `${id} (1)` : id, true, { label: LABELS["roster.ignore"] });
  const kept = [...files.flatMap(({ columns }) => columns), ...others.flatMap(Object.keys)];
  const gone = typed()
    .flatMap(Object.keys)
    .filter((column) => !kept.some((own) => isAlike(own, column)));
  return save({ id: "roster.person", label: `Remove ${id}` }, [
    { path: PATH, value: others.length ? others : null },
    ...withoutColumns(seen().keys, gone),
  ]);
}
