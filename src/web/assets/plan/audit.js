// Whether the plan keeps the rules, and how well it meets the aims.

import { callout, count, h } from "../dom.js";
import { bullets, fold, hint, link } from "../parts/widgets.js";
import { say } from "../parts/words.js";

const MOST_LISTED = 1000;

/** @param {import("../types.js").Breach[]} broken */
export const lacksOnlyPapers = (broken) => broken.length > 0 && broken.every(({ rule }) => rule === "paper");

/**
 * @param {import("../types.js").SeatingView} seating
 * @param {import("../types.js").AuditView} audit
 */
export function auditView(
  { warnings },
  { broken, people, seated, fingerprint, pack, aims, unmet_wishes: wishes, unchecked, exceptions },
) {
  const isPartial = broken.length > 0 && broken.every(({ rule }) => rule === "unseated");
  const headline = isPartial
    ? `${seated} of ${count(people, "person")} have a seat. Repair the plan, or give one of the others somebody's seat.`
    : lacksOnlyPapers(broken)
      ? `${count(broken.length, "person")} without a paper. Dealing them moves nobody.`
      : `${count(broken.length, "problem")}. Repair the plan to mend them with few moves.`;
  const next = { none: "Next: print", current: "The print pack is up to date", "out-of-date": "" }[pack];
  const verdict = unchecked.length
    ? `, but rules about neighbours cannot be checked in ${unchecked.join(", ")}: draw the seats, or see to it by hand`
    : `, and every rule holds${exceptions.length ? `, but for ${count(exceptions.length, "exception")}` : ""}`;
  return h(
    "div",
    { id: "audit" },
    broken.length
      ? h(
          "details",
          { class: "problem", open: broken.length < 4 },
          h("summary", {}, "⚠ ", headline),
          bullets(
            broken.slice(0, MOST_LISTED).map(({ message }) => say(message)),
            MOST_LISTED,
            broken.length,
          ),
        )
      : callout(
          unchecked.length ? "problem" : "good",
          `${count(seated, "person")} seated${verdict}. Plan ${fingerprint}. `,
          next && link("#print", next),
        ),
    exceptions.length > 0 &&
      fold("exceptions", `Exceptions (${exceptions.length})`, exceptions.length < 4, [
        bullets(exceptions.map((breach) => say(breach))),
        hint(
          "The cover sheets name them, and a repair leaves these people where they are. Move somebody to end theirs.",
        ),
      ]),
    hint(
      aims.map((aim) => [say(aim), " "]),
      warnings.length > 0 && [link("#plan/remarks", `${count(warnings.length, "warning")} to read`), "."],
    ),
    wishes.length > 0 &&
      fold("wishes", `Wishes not met (${wishes.length})`, false, bullets(wishes.map((wish) => say(wish)))),
  );
}
