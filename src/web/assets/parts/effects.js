// What a change does to the people and the rooms.

import { callout, h } from "../dom.js";
import { say } from "./words.js";
import { bullets } from "./widgets.js";

/** @param {import("../types.js").Effect} effect */
function effectView({ says, who, is_loss }) {
  const kind = is_loss ? "problem" : "plain";
  if (!who.length) return callout(kind, says);
  const summary = h("summary", {}, is_loss && "⚠ ", says);
  return h("details", { class: kind, "data-key": says, open: is_loss && who.length <= 5 }, summary, bullets(who));
}

/**
 * @param {import("../types.js").Effects} effects
 * @param {import("../types.js").Message[]} doubts More to warn of.
 */
export function effectsView({ changes, problems, problem_count, questions, warnings }, doubts = []) {
  const text = (/** @type {unknown} */ message) => h("span", {}, say(message, { hasLinks: false }));
  const remarks = new Map([...doubts, ...warnings].map((remark) => [JSON.stringify(remark), remark]));
  return [
    changes.map(effectView),
    !changes.length && !problems.length && h("p", {}, "No person, need or seat is gained or lost."),
    problems.length > 0 &&
      h(
        "div",
        { class: "problem" },
        "⚠ To be settled before a plan can be made:",
        bullets(problems.map(text), 8, problem_count),
      ),
    questions.map((question) => callout("problem", "⚠ To be answered before a plan can be made: ", text(question))),
    [...remarks.values()].map((remark) => callout("plain", text(remark))),
  ];
}
