// What people wrote as a need, and what each such phrase is to mean.

import { asList, field, h, select } from "./dom.js";

const NOTE = "(note)";

/**
 * The phrases that no seat is tagged with, and those that have been given a meaning.
 * @param {import("./api.js").Settings} settings
 * @param {import("./types.js").RosterProblem[]} problems
 */
export function unknownNeeds({ keys, save }, problems) {
  const unknown = problems.flatMap(({ at: { cure } }) => (cure?.kind === "need" ? [cure] : []));
  const choices = unknown.map(({ need, tags }, index) => {
    /** @type {[string, string][]} */
    const meanings = [
      ["", "Choose…"],
      [NOTE, "Only a note for the staff"],
    ];
    for (const tag of tags) meanings.push([tag, `A seat tagged ${tag}`]);
    return field(
      need,
      select(`need-${index}`, meanings, "", (meaning) => save(["needs", need], meaning === NOTE ? [] : meaning)),
    );
  });
  const settled = Object.entries(keys.needs ?? {}).map(([need, tags]) => {
    const words = `${need}: ${asList(tags).join(", ") || "a note"}`;
    return h(
      "button",
      { class: "chip", onclick: () => save(["needs", need], null), "aria-label": `Remove: ${words}` },
      `${words} ✕`,
    );
  });
  if (!choices.length && !settled.length) return false;
  return h(
    "div",
    { class: "card", id: "needs" },
    h("h2", {}, "What the needs mean"),
    choices.length > 0 && [
      h(
        "p",
        { class: "problem" },
        "No seat is tagged with these needs. Say what each means, or tag some seats on the ",
        h("a", { href: "#rooms" }, "Rooms page"),
        ".",
      ),
      h("div", { class: "row" }, choices),
    ],
    h("p", { class: "row" }, settled),
  );
}
