// The bar at the foot of the window: whether all is saved, what that did, and Undo.

import { Unanswered } from "../api.js";
import { capitalised, count, h } from "../dom.js";
import { host } from "../host.js";
import { files } from "../state/freshness.js";
import { announce, dismiss, notice, typed } from "../state/notice.js";
import { lastChange, undo } from "../state/saving.js";
import { isWriting } from "../state/tasks.js";
import { isWaitingForAnswer } from "./dialog.js";
import { button, link } from "./widgets.js";
import { say, sayBriefly } from "./words.js";

/** @type {(kind: string, key: string, text: import("../dom.js").Content, ...buttons: import("../dom.js").Content[]) => HTMLElement} */
export const line = (kind, key, text, ...buttons) =>
  h("div", { class: `line ${kind}`, "data-key": key }, h("span", {}, text), buttons);

/** @param {import("../types.js").Revision} revision */
const consequences = ({ effects, has_broken_plan, has_old_pack }) => [
  effects.changes.map(({ says }) => ` ${says}.`),
  effects.warnings.slice(0, 1).map((warning) => [" ", say(warning), "."]),
  effects.questions.length > 0 && [
    " ",
    link("#people", `${count(effects.questions.length, "question")} to answer`),
    ".",
  ],
  has_broken_plan && [" ", link("#plan", "The plan needs a repair"), "."],
  has_old_pack && [" ", link("#print", "The print pack is out of date"), "."],
];

export const hasUnsavedWork = () => isWriting() || [...typed.values()].some(({ isDirty }) => isDirty);

/** @param {boolean} offersUndo */
function progress(offersUndo) {
  if (isWaitingForAnswer()) return null;
  if (isWriting()) return line("plain", "progress", "Saving…");
  if (hasUnsavedWork()) return line("plain", "progress", "Press Enter, or leave the field, to save it.");
  const { done } = notice;
  const change = offersUndo && lastChange();
  if (!done && !change) return null;
  // A bare "Saved." could be read as being about a change that was refused.
  const named = () => `${capitalised(host.saved())} “${lastChange()?.label ?? "another change"}”.`;
  const text = notice.refusals.size && done?.isSave ? named() : done?.text;
  const hasWarning =
    done?.revision?.effects.warnings.length ||
    done?.revision?.effects.questions.length ||
    done?.revision?.has_broken_plan;
  return line(
    done && !hasWarning ? "good" : "plain",
    "progress",
    done && [h("b", {}, text), done.revision && consequences(done.revision)],
    change && button(`Undo “${change.label}”`, undo, { id: "undo" }),
    done && button("Close", () => announce(null)),
  );
}

/** @param {boolean} offersUndo Whether the page is one that changes the settings. */
export function statusBar(offersUndo) {
  const refusals = [...notice.refusals].map(([id, { label, error, link: href }]) => {
    const heading = error instanceof Unanswered ? "Perhaps not saved: " : "Not saved: ";
    const text = [h("b", {}, "⚠ ", heading, link(href, label), ". "), sayBriefly(error)];
    return line(
      "problem",
      id,
      text,
      button("Dismiss", () => dismiss(id)),
    );
  });
  const doubt = "⚠ hallplan does not answer, so this page may be out of date. Is it still running?";
  return [files.isInDoubt && line("problem", "doubt", doubt), refusals, progress(offersUndo)];
}
