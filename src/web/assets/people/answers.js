// The answers that no other control shows, each of which can be taken back.

import { h } from "../dom.js";
import { set } from "../parts/controls.js";
import { LABELS } from "../parts/labels.js";
import { button, fold, hint, row } from "../parts/widgets.js";
import { setting } from "../state/settings.js";

export function givenAnswers() {
  /** @type {(heading: string, words: (name: string, value: unknown) => string) => HTMLElement[]} */
  const chips = (heading, words) =>
    Object.entries(setting(heading) ?? {}).map(([name, value]) =>
      button(`${words(name, value)} ✕`, () => set([heading, name], null, LABELS[heading], heading), {
        class: "chip",
        "aria-label": `Take back: ${words(name, value)}`,
      }),
    );
  const all = [...chips("answers", (statement) => statement), ...chips("folders", (name, old) => `${name} was ${old}`)];
  return (
    all.length > 0 &&
    h(
      "div",
      { class: "card", id: "folders" },
      fold("answers", LABELS.answers, false, row(all), hint("Take one back to be asked again.")),
    )
  );
}
