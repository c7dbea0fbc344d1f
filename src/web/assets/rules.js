// The rules in plain words.

import { api, openSettings } from "./api.js";
import { asList, field, fold, h, input, parts, radios, select } from "./dom.js";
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

const PRINTED = [
  ["show", "On cards and sign-in sheets, which everybody sees"],
  ["count", "Counted on each room's cover sheet"],
  ["merge", "In the mail merge and the workbook"],
  ["hide", "On no page, even if a rule uses it"],
];

/** @param {import("./app.js").Visit} visit */
export async function rulesPage({ reload }) {
  const [{ keys, save }, people] = await Promise.all([openSettings(reload), api("GET people")]);
  const rules = keys.rules ?? {};
  const columns = [...new Set(people.files.flatMap((file) => file.columns))];
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => save(["rules", key], value);
  /** @type {(title: string, ...body: (import("./dom.js").Child | import("./dom.js").Child[])[]) => HTMLElement} */
  const card = (title, ...body) => h("article", { class: "card" }, h("h2", {}, title), ...body);

  /** @param {string[]} choice */
  function columnChoice([key, legend]) {
    const chosen = asList(keys.print?.[key] ?? (key === "merge" ? columns : []));
    const all = [...columns, ...chosen.filter((name) => columns.every((column) => fold(column) !== fold(name)))];
    const onChange = () =>
      save(
        ["print", key],
        all.filter((_, index) => boxes[index].checked),
      );
    /** @type {HTMLInputElement[]} */
    const boxes = all.map((column, index) =>
      input({ type: "checkbox", id: `${key}-${index}`, checked: chosen.map(fold).includes(fold(column)) }, onChange),
    );
    const ticks = boxes.map((box, index) => h("label", { class: "tick" }, box, all[index]));
    return h("fieldset", { class: "row" }, h("legend", {}, legend), ticks);
  }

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

  /** @type {(key: string, label: string, none: string) => HTMLElement} */
  const byColumn = (key, label, none) =>
    field(
      label,
      select(key, [["", none], ...columns], rules[key] ?? "", (column) => set(key, column || null)),
    );
  /** @type {(id: string, label: string, value: number | undefined, change: (value: number | null) => unknown) => HTMLElement} */
  const amount = (id, label, value, change) =>
    field(
      label,
      input({ id, type: "number", min: 0, value: value ?? "" }, ({ value }) =>
        change(value === "" ? null : Number(value)),
      ),
    );
  const spare = (/** @type {string} */ need) =>
    amount(
      `spare-${need}`,
      `Room for latecomers ${need === "any" ? "with no need" : `who need ${need}`}`,
      rules.spare?.[need],
      (people) => set("spare", { ...rules.spare, [need]: people }),
    );
  const files = [
    ...asList(rules.pairs).map((file) => `the pairs file ${file}`),
    ...asList(rules.unlike).map((file) => `the earlier plan ${file}`),
  ];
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
    card("Teams", byColumn("together", "People sit together if they have the same", "(no teams)")),
    card(
      "Groups and rooms",
      byColumn("same_room", "People share a room, where they can, if they have the same", "(no such rule)"),
      byColumn("far", "People sit as far apart as can be if they have the same", "(no such rule)"),
    ),
    card(
      "Latecomers and sockets",
      h("div", { class: "row" }, Object.keys({ any: 0, left: 0, accessible: 0, ...rules.spare }).map(spare)),
      amount("sockets", "People who need power at one outlet", rules.sockets, (sockets) => set("sockets", sockets)),
    ),
    files.length > 0 &&
      card("Rules in files", h("p", {}, `event.toml also names ${files.join(" and ")}. Change those there.`)),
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
          ["fewest-rooms", "As few rooms as possible"],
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
    card("Columns in the print pack", PRINTED.map(columnChoice)),
  );
}
