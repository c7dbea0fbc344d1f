// Notes that one of the staff cannot come after all. It is kept in the settings, on top of what their list says.

import { api } from "../api.js";
import { count, h } from "../dom.js";
import { ask, closeDialog } from "../parts/dialog.js";
import { button, hint, row, selectField } from "../parts/widgets.js";
import { asList } from "../state/keys.js";
import { save } from "../state/saving.js";
import { setting } from "../state/settings.js";
import { enqueue } from "../state/tasks.js";
import { nameOf } from "./changes.js";

/**
 * @param {string} name
 * @param {string} [latest] The last sitting that has check-ins. Those before it are over.
 * @returns {Promise<string[] | null>} Sittings, or the word for all.
 */
async function askWhen(name, latest = "") {
  const { names } = await api("GET sittings");
  let [first, last] = [Math.max(0, names.indexOf(latest)), names.length - 1];
  /** @type {[string, string][]} */
  const options = names.map((sitting, index) => [String(index), sitting]);
  const body = () => [
    names.length > 1 && [
      row(
        selectField(
          "From",
          "away-from",
          options,
          String(first),
          (value) => (last = Math.max(last, (first = Number(value)))),
        ),
        selectField(
          "Up to and including",
          "away-to",
          options.slice(first),
          String(last),
          (value) => (last = Number(value)),
        ),
      ),
      hint("Leave out the sittings that are over, so that their duties stay as they were."),
    ],
    h("p", {}, "You will see who takes their duties before the rota is changed."),
  ];
  if (!(await ask(`${name} cannot come`, body, "Note it"))) return null;
  return last - first + 1 === names.length ? ["all"] : names.slice(first, last + 1);
}

/**
 * @param {import("../types.js").RotaView} rota
 * @param {number} person
 * @param {import("./changes.js").Changes} changes
 */
export function awayView(rota, person, changes) {
  const [{ id, away }, name] = [rota.staff[person], nameOf(rota, person)];
  const [path, control] = [["staff", "away", id], { id: "staff.away", label: `Absence of ${name}` }];
  const noted = asList(setting(...path));
  async function add() {
    const latest = rota.posts.filter(({ has_begun }) => has_begun).pop()?.sitting;
    const when = await enqueue(() => askWhen(name, latest).finally(closeDialog), false);
    const isSaved = when && (await save(control, [{ path, value: [...new Set([...noted, ...when])] }]));
    if (isSaved && rota.has_rota) await changes.repair();
  }
  const inWords = noted.length > 2 ? `${count(noted.length, "sitting")}, from ${noted[0]}` : noted.join("; ");
  return h(
    "div",
    { class: "chips" },
    away.slice(0, away.length - noted.length).join("; "),
    noted.length > 0 &&
      button(`${inWords} ✕`, () => save(control, [{ path, value: null }]), {
        class: "chip",
        "aria-label": `${inWords}: ${name} can come after all`,
      }),
    button("Cannot come…", add, { class: "chip", "aria-label": `Cannot come: ${name}` }),
  );
}
