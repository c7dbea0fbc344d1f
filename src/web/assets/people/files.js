// The roster's sheets and the joined files, each with its problems on their rows.

import { api } from "../api.js";
import { count, h } from "../dom.js";
import {
  flagSetting,
  idOf,
  listSetting,
  selectSetting,
  ticksSetting,
  tickSetting,
  withRefusal,
} from "../parts/controls.js";
import { cureButtons } from "../parts/cures.js";
import { effectsView } from "../parts/effects.js";
import { ENCODINGS, HIDDEN, LABELS } from "../parts/labels.js";
import { filterSetting } from "../parts/filter.js";
import { preview } from "../parts/preview.js";
import { fileName, uploadZone } from "../parts/upload.js";
import { button, fold, hint, row, table, tick } from "../parts/widgets.js";
import { say } from "../parts/words.js";
import { asList, isAlike, withoutColumns } from "../state/keys.js";
import { save } from "../state/saving.js";
import { seen, setting } from "../state/settings.js";

/** @import {FileView, RosterProblem, RosterView} from "../types.js" */
/** @import {Path} from "../state/keys.js" */

/** @type {[string, string][]} */
const SEPARATORS = [
  ["", "As it seems"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Bar"],
];

/** @type {(file: FileView, problem: RosterProblem) => boolean} */
const isFrom = (file, { at }) => file.origin === at.file && file.sheet === at.sheet && at.cure?.kind !== "need";

/** @type {(files: FileView[], problem: RosterProblem) => boolean} */
export const isOnRow = (files, problem) =>
  files.some((file) => isFrom(file, problem) && file.rows.some(({ line }) => line === problem.at.line));

/** @param {RosterView} roster */
export function skipAllStrangers({ files, problems }) {
  const hasStrangers = (/** @type {FileView} */ file) =>
    file.join !== null && problems.some((problem) => isFrom(file, problem) && problem.at.cure?.kind === "ignore");
  const changes = files
    .filter(hasStrangers)
    .map(({ join }) => ({ path: ["roster", "join", Number(join), "unmatched"], value: "skip" }));
  const label = "Skip all who are not on the roster";
  return changes.length > 0 && button(label, () => save({ id: "skip-all", label }, changes));
}

/**
 * @param {RosterView} roster
 * @param {FileView} file
 * @param {number} index
 */
function joinChoices({ files }, file, index) {
  const path = ["roster", "join", index];
  const others = files.filter((other) => other !== file).flatMap((other) => other.columns);
  const own = file.columns.filter((column) => !others.some((other) => isAlike(other, column)));
  const usual = setting(...path, "match") ?? asList(setting("roster", "id") ?? setting("roster", "name"))[0];
  const rosters = [...new Set([...files[0].columns, ...asList(setting(...path, "match"))])];
  const hasSeveral = (/** @type {string} */ key) => asList(setting(...path, key)).length > 1;
  function remove() {
    const forgotten = withoutColumns(seen().keys, own);
    const more =
      forgotten.length > 0 && hint(`Every setting that names one of its columns (${own.join(", ")}) goes too.`);
    const question = { title: `Take ${fileName(file.name)} out of the event?`, yes: "Take it out", more };
    return save({ id: idOf(path), label: `Remove ${fileName(file.name)}` }, [...forgotten, { path, value: null }], {
      question,
    });
  }
  return h(
    "div",
    { class: "row", id: index === 0 && "roster.join" },
    hasSeveral("id")
      ? listSetting([...path, "id"], file.columns, LABELS["join.match"])
      : selectSetting([...path, "id"], file.columns, { label: LABELS["join.match"], usual }),
    hasSeveral("match")
      ? listSetting([...path, "match"], rosters, "With the roster's")
      : selectSetting([...path, "match"], [["", "id"], ...rosters], { label: "With the roster's" }),
    tickSetting([...path, "unmatched"], LABELS["join.unmatched"], "skip"),
    withRefusal(idOf(path), button("Remove", remove, { "aria-label": `Remove ${fileName(file.name)}` })),
    uploadZone("join", "Replace it with a newer file", { replaces: index, isSmall: true }),
  );
}

/**
 * Of one of several files that are the roster.
 * @param {RosterView} roster
 * @param {FileView} file
 */
function removal({ files }, file) {
  const others = files.filter((other) => other.join === null && other.name !== file.name);
  if (!others.length || file !== files.find((other) => other.name === file.name)) return null;
  const [id, label] = [`remove ${file.name}`, `Remove ${fileName(file.name)}`];
  const sheets = asList(setting("roster", "sheet")).filter((sheet) =>
    others.some((other) => isAlike(other.sheet ?? "", sheet)),
  );
  const changes = [
    { path: ["roster", "file"], value: [...new Set(others.map(({ name }) => name))] },
    { path: ["roster", "sheet"], value: sheets.length ? sheets : null },
  ];
  const question = { title: `Take ${fileName(file.name)} out of the event?`, yes: "Take it out" };
  return withRefusal(
    id,
    button("Remove", () => save({ id, label }, changes, { question }), { "aria-label": label }),
  );
}

/**
 * A workbook's sheets: those that are the roster, and those that nothing reads.
 * @param {RosterView} roster
 * @param {FileView} file
 */
function sheetChoices({ files }, file) {
  const ofBook = files.filter((other) => other.name === file.name);
  if (file.sheets.length < 2 || file !== ofBook[0]) return null;
  const unread = file.sheets.filter((sheet) => !ofBook.some((other) => isAlike(other.sheet ?? "", sheet)));
  /** @param {string} sheet */
  const join = (sheet) =>
    preview(
      { id: "join-sheet", label: `Join the sheet ${sheet}` },
      {
        title: `Join the sheet ${sheet}`,
        yes: "Join it",
        send: (terms) => api("POST joins", { ...terms, file: file.name, sheet }),
        view: ({ effects }) => effectsView(effects),
      },
    );
  return [
    file.join === null &&
      ticksSetting(["roster", "sheet"], file.sheets, {
        usual: asList(file.sheet),
        lastTick: "Tick another sheet first. If its columns differ, upload the file again and choose it there.",
      }),
    unread.length > 0 &&
      h(
        "div",
        { class: "plain row" },
        "Not read for people or needs:",
        unread.map((sheet) => button(`Join the columns of ${sheet}`, () => join(sheet))),
      ),
  ];
}

/**
 * @param {FileView} file
 * @param {RosterProblem[]} problems
 */
function rowsView(file, problems) {
  const rows = file.rows.map(({ line, cells }) => {
    const own = problems.filter(({ at }) => at.line === line);
    const values = [h("th", { scope: "row" }, line), cells.map((text) => h("td", {}, text))];
    const note = (/** @type {RosterProblem} */ { at }) =>
      h("td", { colspan: cells.length + 1 }, h("b", {}, "⚠ Problem: "), say(at.message), " ", cureButtons(at.cure));
    return [values, ...own.map(note)].map((content) => h("tr", { class: own.length > 0 && "troubled" }, content));
  });
  rows.sort((a, b) => Math.sign(b.length - 1) - Math.sign(a.length - 1));
  return [
    table(file.name, ["Line", ...file.columns], rows),
    file.total > file.rows.length &&
      hint(`${file.rows.length} of ${count(file.total, "row")} are shown, those with problems first.`),
  ];
}

/**
 * The columns change their names with it, so the id and the name are chosen again by their places.
 * @param {FileView} file
 */
function headerChoice({ columns, rows }) {
  const [id, label, lacksHeader] = ["roster.header", LABELS["roster.header"], setting("roster", "header") === false];
  const names = lacksHeader ? (rows[0]?.cells ?? []) : columns.map((_, place) => String.fromCharCode(65 + place));
  const renamed = (/** @type {string} */ key) => {
    const value = asList(setting("roster", key)).map(
      (old) => names[columns.findIndex((own) => isAlike(own, old))] ?? old,
    );
    return { path: ["roster", key], value: value.length ? value : null };
  };
  const changes = [
    { path: ["roster", "header"], value: lacksHeader ? null : false },
    ...["id", "name", "needs", "notes"].map(renamed),
  ];
  return withRefusal(
    id,
    tick(label, id, lacksHeader, () => save({ id, label }, changes)),
  );
}

/**
 * @param {Path} path
 * @param {FileView} file
 */
const readingChoices = (path, { name }) =>
  /\.(xls.?|ods)$/i.test(name)
    ? flagSetting([...path, "skip_hidden"], HIDDEN, LABELS["roster.skip_hidden"])
    : [
        selectSetting([...path, "encoding"], [["utf-8", "UTF-8"], ...ENCODINGS.slice(1)], {
          label: LABELS["roster.encoding"],
          usual: setting("encoding") ?? "utf-8",
        }),
        selectSetting([...path, "separator"], SEPARATORS, { label: LABELS["roster.separator"] }),
      ];

/**
 * @param {RosterView} roster
 * @param {FileView} file
 */
export function fileCard(roster, file) {
  const [key, problems] = [`${file.name} ${file.sheet}`, roster.problems.filter((problem) => isFrom(file, problem))];
  const path = file.join === null ? ["roster"] : ["roster", "join", file.join];
  return h(
    "article",
    { class: "card", "data-key": key },
    h("h2", {}, file.join === null ? "Roster: " : "Joined: ", fileName(file.name), file.sheet && ` · ${file.sheet}`),
    sheetChoices(roster, file),
    file.join === null ? removal(roster, file) : joinChoices(roster, file, file.join),
    file.join !== null &&
      fold(
        `where of ${key}`,
        LABELS["join.where"],
        setting(...path, "where"),
        filterSetting([...path, "where"], [file], LABELS["join.where"]),
      ),
    fold(
      `rows of ${key}`,
      `The file as it is (${count(file.total, "row")})`,
      problems.length,
      (file.join !== null || file === roster.files[0]) &&
        row(readingChoices(path, file), file.join === null && headerChoice(file)),
      rowsView(file, problems),
    ),
  );
}
