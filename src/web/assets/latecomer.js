// Asks about somebody who is not on the roster, and seats them.

import { api } from "./api.js";
import { field, fill, h, messageOf } from "./dom.js";

/** @import {DeskRow, Question} from "./types.js" */

/**
 * @param {string} id
 * @param {Question[]} questions
 * @param {(row: DeskRow) => void} onSeated
 * @param {() => void} onCancel
 */
export function latecomerForm(id, questions, onSeated, onCancel) {
  const [name, idInput] = [
    h("input", { required: true, autocomplete: "off" }),
    h("input", { value: id, autocomplete: "off" }),
  ];
  const answers = questions.map((_, index) => h("input", { list: `values-${index}`, autocomplete: "off" }));
  const trouble = h("div", { role: "alert" });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const columns = Object.fromEntries(questions.map(({ column }, index) => [column, answers[index].value]));
    const person = { id: idInput.value.trim() || name.value.trim(), name: name.value, columns };
    await api("POST latecomers", person).then(onSeated, (error) =>
      fill(trouble, h("p", { class: "problem" }, messageOf(error).replaceAll("`", ""))),
    );
  }
  return h(
    "form",
    { class: "card", onsubmit },
    h("h2", {}, "A latecomer"),
    field("Name", name),
    field("Id, if they have one", idInput),
    questions.flatMap(({ column, values }, index) => [
      field(column, answers[index]),
      h(
        "datalist",
        { id: `values-${index}` },
        values.map((value) => h("option", { value })),
      ),
    ]),
    trouble,
    h(
      "div",
      { class: "row" },
      h("button", { class: "main" }, "Seat and check in"),
      h("button", { type: "button", onclick: onCancel }, "Cancel"),
    ),
  );
}
