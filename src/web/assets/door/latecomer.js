// Asks about somebody who is not on the roster, or corrects what was said of them.

import { callout, field, h, plainButton } from "../dom.js";
import { FIT } from "../names.js";
import { keep, patch } from "../state/patch.js";
import { peopleList } from "./lists.js";
import { askFirst } from "./question.js";

/** @import {Latecomer, Question} from "../types.js" */

/**
 * @typedef {object} Choices
 * @property {(who: Latecomer) => void} save
 * @property {(id: string) => void} remove
 * @property {(id: string) => void} checkIn
 * @property {() => void} cancel
 */

/**
 * A question's control. An answer goes into `columns` only once it is touched, so that a correction keeps the others.
 * @param {Question} question
 * @param {number} index
 * @param {Record<string, string>} columns
 */
function ask({ column, kind, values }, index, columns) {
  const given = columns[column] ?? "";
  if (kind === "group") {
    const list = `values-${index}`;
    const input = h("input", { list, value: given, autocomplete: "off" });
    input.addEventListener("input", () => (columns[column] = input.value));
    const options = values.map((value) => h("option", { value }));
    return h("div", {}, field(column, input), h("datalist", { id: list }, options));
  }
  const offered = kind === "flag" ? ["yes"] : values;
  const boxes = offered.map((value) => h("input", { type: "checkbox", checked: given.split(", ").includes(value) }));
  const onchange = () => (columns[column] = offered.filter((_, place) => boxes[place].checked).join(", "));
  if (kind === "flag") return h("div", { onchange }, field(column, boxes[0]));
  const ticks = boxes.map((box, place) => field(values[place], box));
  return h("fieldset", { class: "row", onchange }, h("legend", {}, column), ticks);
}

/**
 * @param {Latecomer} known
 * @param {import("./desk.js").Desk} desk
 * @param {Choices} choices
 */
export function latecomerForm(known, desk, { save, remove, checkIn, cancel }) {
  const { replaces } = known;
  const isListed = !replaces && Boolean(known.id && desk.find(known.id));
  const text = (/** @type {"name" | "id"} */ name) =>
    h("input", { name, value: known[name], readonly: isListed, autocomplete: "off", oninput: warn });
  const [name, id, columns] = [text("name"), text("id"), { ...known.columns }];
  const namesakes = h("div", { role: "status" });
  const isOther = field("This is somebody else", h("input", { type: "checkbox", required: true }));
  name.required = !isListed;

  function warn() {
    const owner = desk.findAnywhere(id.value.trim());
    const alike = owner
      ? []
      : desk.search(name.value).filter(({ item, fit }) => fit >= FIT.word && item.id !== replaces);
    const rows = alike.map(({ item }) => item);

    patch(
      namesakes,
      rows.length > 0 && [
        callout("problem", "This name is on the list. If it is one of these, tap them."),
        peopleList(rows, 4, checkIn),
        alike[0].fit === FIT.exact && keep(isOther),
      ],
    );
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    save({ id: id.value.trim(), name: name.value.trim(), columns, replaces });
  }

  const removal = h("div");
  const onRemove = () =>
    replaces &&
    askFirst(removal, `Remove ${known.name || replaces}, and free the seat?`, "Yes, remove", () => remove(replaces));
  const questions = desk.event.questions.filter(({ kind }) => !isListed || kind !== "group");
  warn();
  return h(
    "form",
    { class: "card", onsubmit },
    h("h2", {}, replaces ? "Correct a latecomer" : isListed ? "Another seat" : "A latecomer"),
    field("Name", name),
    field("Id, if they have one", id),
    namesakes,
    replaces &&
      h("p", {}, "Earlier answers are not shown. They stay, unless you answer again: then give all their needs."),
    questions.map((question, index) => ask(question, index, columns)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "main" }, replaces ? "Save" : "Seat and check in"),
      replaces && plainButton("Remove", onRemove),
      plainButton("Cancel", cancel),
    ),
    removal,
  );
}
