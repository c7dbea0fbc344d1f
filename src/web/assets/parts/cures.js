// A button for each cure that a refusal or a problem comes with.

import { api } from "../api.js";
import { h } from "../dom.js";
import { asList, valueAt, withoutColumns } from "../state/keys.js";
import { announce } from "../state/notice.js";
import { perform, save } from "../state/saving.js";
import { seen } from "../state/settings.js";
import { setMember, withRefusal } from "./controls.js";
import { ask } from "./dialog.js";
import { LABELS } from "./labels.js";
import { button, link, row } from "./widgets.js";
import { say } from "./words.js";

/** @param {number} [line] By default the whole plan goes. */
const salvage = (line) =>
  perform({ id: "salvage", label: "The plan" }, async () => {
    const warning = () => "Everyone loses their seat, and you make the plan again. A copy of the file is kept.";
    if (!line && !(await ask("Set the whole plan aside?", warning, "Set it aside"))) return;
    const { copy } = await api("POST seating/salvage", { line });
    announce(`Done. The plan as it was is kept in the event's folder, as ${copy}.`);
  });

/**
 * @param {import("../types.js").Setting} setting
 * @returns {import("../state/keys.js").Path}
 */
function pathOf({ key, owner }) {
  const [heading, name] = key.split(".");
  if (owner && "entry" in owner) return [heading, name, owner.entry].filter(Boolean);
  if (owner && "room" in owner) return ["rooms", owner.room, name];
  if (owner && "file" in owner && owner.file.join !== null) return ["roster", "join", owner.file.join, name];
  return [heading, name].filter(Boolean);
}

/** @param {import("../types.js").Setting} setting An answer's. */
function changeOf(setting) {
  const [path, how] = [pathOf(setting), /** @type {{add?: unknown, set?: unknown}} */ (setting.mention)];
  return { path, value: "add" in how ? [...asList(valueAt(seen().keys, path)), ...asList(how.add)] : how.set };
}

/** @param {import("../types.js").Cure | null | undefined} cure */
export function cureButtons(cure) {
  switch (cure?.kind) {
    case "ignore": {
      const label = LABELS["roster.ignore"];
      return button(`Leave out ${cure.who}`, () => setMember(["roster", "ignore"], cure.who, true, { label }));
    }
    case "forget-column": {
      const label = `Stop using the column ${cure.column}`;
      return button(label, () => save({ id: "forget", label }, withoutColumns(seen().keys, [cure.column])));
    }
    case "drop-plan-row":
      return [
        cure.line && button(`Drop line ${cure.line} of the plan`, () => salvage(cure.line ?? undefined)),
        " ",
        button("Set the whole plan aside", () => salvage()),
      ];
    case "answer":
      return cure.answers.map(({ says, setting }) =>
        button(says, () => save({ id: "answer", label: says }, [changeOf(setting)])),
      );
    case "need":
      return link("#people/needs", LABELS.needs);
    default:
      return null;
  }
}

/** @param {import("../types.js").Diagnostic} question */
function questionView({ file, sheet, line, message, cure }) {
  const [first, ...rest] = say(message);
  const place = [file.replace(/^.*[/\\]/, ""), sheet, `${sheet ? "row" : "line"} ${line}`].filter(Boolean).join(", ");
  const words = [typeof first === "string" ? first.replace(/^./, (letter) => letter.toUpperCase()) : first, rest];
  const stop = String(rest[rest.length - 1] ?? first).endsWith("?") ? "" : ".";
  return h(
    "div",
    { class: "problem" },
    words,
    stop,
    line && !file.endsWith(".toml") && ` See ${place}.`,
    row(cureButtons(cure)),
  );
}

/**
 * What must be answered before a plan is made, checked or printed.
 * @param {import("../types.js").Diagnostic[]} questions
 */
export const questionsView = (questions) =>
  questions.length > 0 && withRefusal("answer", h("h2", {}, "To be answered first"), questions.map(questionView));

/**
 * A cure that adds rooms lists the old ones too, and those stay as they are.
 * @param {import("../types.js").TriedCure} cure
 * @param {import("../state/keys.js").Seen} then
 */
const changesOf = ({ changes }, { keys }) =>
  changes.flatMap(({ path, value }) =>
    String(path) === "rooms" && Array.isArray(value)
      ? value.map((room, index) => ({ path: ["rooms", index], value: room })).slice(keys.rooms.length)
      : [{ path, value }],
  );

/**
 * The cures for an event that has no full plan.
 * @param {import("../types.js").TriedCure[]} cures
 * @param {import("../state/keys.js").Seen} then The settings that they were tried on.
 * @param {() => unknown} planAgain
 */
export function triedCures(cures, then, planAgain) {
  /** @param {import("../types.js").TriedCure} cure */
  function line(cure) {
    const more = h("p", {}, say(cure.says, { hasLinks: false }));
    const question = cure.changes_all_sittings
      ? { title: "Change every sitting?", yes: "Change them all", more }
      : undefined;
    const apply = async () =>
      (await save({ id: "cure", label: "The suggested change" }, changesOf(cure, then), { then, question })) &&
      planAgain();
    return h("div", { class: "line plain" }, h("span", {}, say(cure.says)), button("Do this", apply));
  }
  return cures.length > 0 && [h("p", {}, "Each of these was tried, and gives a plan:"), cures.map(line)];
}
