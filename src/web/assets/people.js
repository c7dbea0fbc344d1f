// The roster: which column is which, and each problem on its row.

import { api, openSettings } from "./api.js";
import { asList, count, field, h, input, select } from "./dom.js";
import { joinChoices } from "./joins.js";
import { unknownNeeds } from "./needs.js";
import { dropZone } from "./upload.js";

/** @import {Settings} from "./api.js" */
/** @import {FileView as Sheet, RosterProblem as Problem} from "./types.js" */

/** @type {(sheet: Sheet, at: Problem["at"]) => boolean} */
const isFrom = (sheet, at) => sheet.origin === at.file && sheet.sheet === at.sheet;

/** @param {import("./app.js").Visit} visit */
export async function peoplePage({ reload }) {
  const [settings, people] = await Promise.all([openSettings(reload), api("GET people")]);
  const title = field(
    "Event",
    input({ id: "title", value: settings.keys.title ?? "", size: 30 }, ({ value }) => settings.save(["title"], value)),
  );
  if (!people.files.length) {
    const intro = "Start with the list of people, exactly as it was exported. The file is kept as it is.";
    return h(
      "section",
      {},
      h("h1", {}, "People"),
      h("p", {}, intro),
      title,
      dropZone("roster", "Add the roster", reload),
    );
  }
  const [sheets, problems] = [people.files, people.problems];
  const isOnRow = (/** @type {Problem} */ { at }) =>
    sheets.some((sheet) => isFrom(sheet, at) && sheet.rows.some((row) => row.line === at.line));
  const others = problems.filter(({ at }) => at.cure?.kind !== "need");
  const onRows = others.filter(isOnRow).length;
  return h(
    "section",
    {},
    h("h1", {}, "People"),
    people.count &&
      h("p", { class: "good" }, `${count(people.count, "person")}. `, h("a", { href: "#rooms" }, "Next: rooms")),
    onRows > 0 && h("p", { class: "problem" }, `${count(onRows, "problem")}, marked in the table below.`),
    unknownNeeds(settings, problems),
    others
      .filter((problem) => !isOnRow(problem))
      .slice(0, 10)
      .map(({ text }) => h("p", { class: "problem" }, text)),
    people.warnings.slice(0, 10).map((warning) => h("p", { class: "plain" }, warning)),
    h("div", { class: "card row" }, title, columnChoices(settings, sheets)),
    people.first_people.length > 0 &&
      h(
        "p",
        { id: "first-people" },
        "The first people, as they are read: ",
        h("b", {}, people.first_people.join(" · ")),
      ),
    leftOut(settings),
    h(
      "div",
      { class: "pair" },
      dropZone("roster", "Replace the roster", reload),
      dropZone("join", "Join more columns, such as needs", reload),
    ),
    sheets.map((sheet) => sheetView(settings, sheet, others, sheets[0].columns)),
  );
}

/**
 * @param {Settings} settings
 * @param {Sheet[]} sheets
 */
function columnChoices({ keys: { roster }, save }, sheets) {
  /** @type {(string | [string, string])[]} */
  const columns = [["", "(none)"], ...new Set(sheets.flatMap((sheet) => sheet.columns))];
  /**
   * @param {string} label
   * @param {string} key
   * @param {string | undefined} chosen
   * @param {(column: string) => unknown} toValue
   */
  const choice = (label, key, chosen, toValue = (column) => column || null) =>
    field(
      label,
      select(`column-${label}`, columns, chosen ?? "", (column) => save(["roster", key], toValue(column))),
    );
  /** @type {(known: unknown) => (column: string) => unknown} */
  const inPlaceOfFirst = (known) => (column) => {
    const all = [...new Set([column, ...asList(known).slice(1)])].filter(Boolean);
    return all.length > 1 ? all : (all[0] ?? null);
  };
  const [first, ...rest] = asList(roster.name);
  return [
    choice("Id", "id", asList(roster.id)[0], inPlaceOfFirst(roster.id)),
    choice("Name", "name", first, (column) => [column, ...rest].filter(Boolean)),
    choice("Family name, if apart", "name", rest.at(-1), (column) =>
      [first, ...rest.slice(0, -1), column].filter(Boolean),
    ),
    choice("Needs", "needs", asList(roster.needs)[0], inPlaceOfFirst(roster.needs)),
    choice("Notes for the staff", "notes", asList(roster.notes)[0], inPlaceOfFirst(roster.notes)),
    choice("Left-handed (yes or no)", "flags", asList(roster.flags?.left)[0], (column) => ({
      ...roster.flags,
      left: column || null,
    })),
    choice("Fixed room", "room", roster.room),
    choice("Fixed seat", "seat", roster.seat),
  ];
}

/** @param {Settings} settings */
function leftOut({ keys: { roster }, save }) {
  const ignored = asList(roster.ignore);
  /**
   * @param {string} words
   * @param {() => unknown} onclick
   */
  const chip = (words, onclick) =>
    h("button", { class: "chip", onclick, "aria-label": `Remove: ${words}` }, `${words} ✕`);
  const chips = [
    ...Object.entries(roster.where ?? {}).map(([column, value]) =>
      chip(`Only rows where ${column} is ${value}`, () =>
        save(["roster", "where"], { ...roster.where, [column]: null }),
      ),
    ),
    ...ignored.map((text) =>
      chip(`Leave out ${text}`, () =>
        save(
          ["roster", "ignore"],
          ignored.filter((other) => other !== text),
        ),
      ),
    ),
  ];
  return chips.length > 0 && h("p", { class: "row" }, chips);
}

/**
 * @param {Settings} settings
 * @param {Sheet} sheet
 * @param {Problem[]} problems
 * @param {string[]} rosterColumns
 */
function sheetView(settings, sheet, problems, rosterColumns) {
  const {
    keys: { roster },
    save,
  } = settings;
  /** @param {Sheet["rows"][number]} row */
  const rowView = ({ line, cells }) => {
    const own = problems.filter(({ at }) => isFrom(sheet, at) && at.line === line);
    const leaveOut = (/** @type {string} */ who) =>
      h("button", { onclick: () => save(["roster", "ignore"], [...asList(roster.ignore), who]) }, `Leave out ${who}`);
    return [
      h(
        "tr",
        { class: own.length > 0 && "troubled" },
        h("th", { scope: "row" }, line),
        cells.map((text) => h("td", {}, text)),
      ),
      ...own.map(({ at }) =>
        h(
          "tr",
          { class: "troubled" },
          h(
            "td",
            { colspan: cells.length + 1 },
            h("b", {}, "⚠ Problem: "),
            at.message,
            " ",
            at.cure?.kind === "ignore" && leaveOut(at.cure.who),
          ),
        ),
      ),
    ];
  };
  const rows = sheet.rows.map(rowView).sort((a, b) => Math.sign(b.length - 1) - Math.sign(a.length - 1));
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row" },
      h("h2", {}, sheet.name, sheet.sheet && ` · ${sheet.sheet}`),
      sheet.join !== null && joinChoices(settings, sheet.join, sheet.columns, rosterColumns),
    ),
    h(
      "div",
      { class: "scroll table", tabindex: 0, role: "group", "aria-label": sheet.name },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", {}, "Line"),
            sheet.columns.map((column) => h("th", {}, column)),
          ),
        ),
        h("tbody", {}, rows.flat()),
      ),
    ),
    sheet.total > sheet.rows.length &&
      h(
        "p",
        { class: "hint" },
        `${sheet.rows.length} of ${count(sheet.total, "row")} are shown, those with problems first.`,
      ),
  );
}
