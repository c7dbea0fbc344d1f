// The rules in plain words.

import { api, openSettings } from "./api.js";
import { asList, field, h, input, parts, radios, select } from "./dom.js";
import { PATTERN_NAMES, within } from "./within.js";

const GROUP_RULES = [
  [
    "apart",
    "Keep groups apart",
    "People with the same value are never neighbours, such as those with the same paper or school.",
  ],
  [
    "prefer_apart",
    "Keep groups apart where possible",
    "The same, but a few such neighbours are allowed if there is no other way.",
  ],
  [
    "rivals",
    "Keep rivals apart",
    "People with different values are never neighbours, such as members of different teams.",
  ],
];

/** @param {import("./app.js").Visit} visit */
export async function rulesPage({ reload }) {
  const [{ keys, save }, people] = await Promise.all([openSettings(reload), api("GET people")]);
  const rules = keys.rules ?? {};
  const columns = [...new Set(people.files.flatMap((file) => file.columns))];
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => save(["rules", key], value);
  /** @type {(title: string, ...body: (import("./dom.js").Child | import("./dom.js").Child[])[]) => HTMLElement} */
  const card = (title, ...body) => h("article", { class: "card" }, h("h2", {}, title), ...body);

  /** @param {string[]} rule */
  function groupCard([key, title, explanation]) {
    /** @type {Record<string, string>} */
    const chosen = rules[key] ?? {};
    /** @type {(column: string, pattern: string | null) => Promise<void>} */
    const change = (column, pattern) =>
      set(key, pattern || Object.keys(chosen).length > 1 ? { ...chosen, [column]: pattern } : null);
    const existing = Object.entries(chosen).map(([column, pattern]) =>
      h(
        "div",
        { class: "row" },
        within(`${key}-${column}`, `By ${column}`, PATTERN_NAMES.slice(1), pattern, (value) => change(column, value)),
        h("button", { onclick: () => change(column, null), "aria-label": `Remove the rule for ${column}` }, "Remove"),
      ),
    );
    const picker = select(
      `add-${key}`,
      [["", "Choose a column"], ...columns.filter((column) => !(column in chosen))],
      "",
      () => {},
    );
    const add = h(
      "button",
      {
        id: `do-add-${key}`,
        "aria-label": `Add: ${title}`,
        onclick: () => picker.value && change(picker.value, "cross"),
      },
      "Add",
    );
    return card(
      title,
      h("p", { class: "hint" }, explanation),
      existing,
      h("div", { class: "row" }, field(`${title} by`, picker), add),
    );
  }

  const tags = (/** @type {string} */ key, /** @type {string} */ placeholder) =>
    input({ id: key, placeholder, value: asList(rules[key]).join(", ") }, ({ value }) => set(key, parts(value)));
  return h(
    "section",
    {},
    h("h1", {}, "Rules"),
    h("p", {}, "Each change is saved at once. ", h("a", { href: "#plan" }, "Next: the plan")),
    card(
      "Empty seats",
      within("spacing", "Which seats stay empty next to everyone?", PATTERN_NAMES, rules.spacing ?? "none", (value) =>
        set("spacing", value === "none" ? null : value),
      ),
    ),
    GROUP_RULES.map(groupCard),
    card(
      "Teams",
      field(
        "People sit together if they have the same",
        select("together", [["", "(no teams)"], ...columns], rules.together ?? "", (column) =>
          set("together", column || null),
        ),
      ),
    ),
    card(
      "Tags",
      h(
        "div",
        { class: "row" },
        field("Everyone needs a seat tagged", tags("needs", "such as power")),
        field("Keep these for people who need them", tags("reserve", "such as extra-time")),
      ),
    ),
    card(
      "Filling the rooms",
      radios(
        "fill",
        "Where do people go first?",
        [
          ["near", "Near the doors"],
          ["spread", "Spread out"],
          ["in-order", "One room after another"],
        ],
        rules.fill ?? "near",
        (value) => set("fill", value),
      ),
    ),
    card(
      "Public lists",
      radios(
        "public",
        "What do door lists and cards show?",
        [
          ["name", "Names"],
          ["id", "Ids"],
          ["both", "Both"],
        ],
        keys.print?.public ?? "name",
        (value) => save(["print", "public"], value),
      ),
    ),
  );
}
