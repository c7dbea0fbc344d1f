// One file of people: the roster, a joined file, pairs, an earlier plan or the staff.

import { api, Refused } from "../api.js";
import { h } from "../dom.js";
import { attempt } from "../state/notice.js";
import { conflict, latest, setting } from "../state/settings.js";
import { dropZone } from "./drop.js";
import { effectsView } from "./effects.js";
import { ENCODINGS } from "./labels.js";
import { preview } from "./preview.js";
import { row, selectField, tick } from "./widgets.js";

/** @import {Import, ImportKind, Imported} from "../types.js" */

/** The kinds of file that have a sheet and an encoding of their own. */
const LISTS = ["roster", "join", "staff"];

/** @param {string} path */
export const fileName = (path) => path.replace(/^.*\//, "");

/**
 * How the file is read. Each upload starts with none of these.
 * @param {Import} request
 * @param {Imported | undefined} read The last reading that succeeded.
 * @param {boolean} offersEncoding
 * @param {() => void} again
 */
function choices(request, read, offersEncoding, again) {
  /** @param {Partial<Import>} change */
  const choose = (change) => (Object.assign(request, change), again());
  const sheets = LISTS.includes(request.kind) ? (read?.sheets ?? []) : [];
  const hasEarlier = typeof read?.replaced === "number" || request.is_additional;
  return row(
    sheets.length > 1 &&
      selectField("Sheet", "read-sheet", [["", "The likeliest"], ...sheets], request.sheet ?? "", (sheet) =>
        choose({ sheet: sheet || undefined }),
      ),
    offersEncoding &&
      selectField("Encoding, if letters look wrong", "read-encoding", ENCODINGS, request.encoding ?? "", (encoding) =>
        choose({ encoding }),
      ),
    read?.could_keep_choices &&
      tick(
        "It is a newer export: keep my columns, filters and leave-outs",
        "read-keep",
        Boolean(request.keeps_choices),
        (keeps_choices) => choose({ keeps_choices }),
      ),
    hasEarlier &&
      request.replaces === undefined &&
      tick(
        "Keep the earlier file too, and add their needs up",
        "read-additional",
        Boolean(request.is_additional),
        (is_additional) => choose({ is_additional }),
      ),
  );
}

/** @param {string[]} people */
export const firstPeople = (people) =>
  people.length > 0 && h("p", {}, "The first people, as they are read: ", h("b", {}, people.join(" · ")));

/** @param {Imported} result */
const view = ({ people, replaced, effects, warnings }) => [
  firstPeople(people),
  replaced !== null && h("p", {}, `It takes the place of ${fileName(latest.keys.roster.join[replaced].file)}.`),
  effectsView(effects, warnings),
];

/**
 * @param {ImportKind} kind
 * @param {string} label
 * @param {{replaces?: number, isSmall?: boolean}} options `replaces` is a joined file's place.
 */
export function uploadZone(kind, label, { replaces, isSmall } = {}) {
  const control = { id: `upload-${kind}${replaces ?? ""}`, label };
  /** @param {File[]} files */
  function take([file, ...others]) {
    if (others.length) return attempt(control)(new Error("Drop one file at a time here."));
    /** @type {Import} */
    const request = { kind, name: file.name, replaces };
    const replaced = replaces === undefined ? undefined : setting("roster", "join", replaces, "file");
    const hasEncoding = LISTS.includes(kind) && /\.(csv|tsv|txt)$/i.test(file.name);
    /** @type {Imported | undefined} */
    let read;
    return preview(control, {
      title: `${label}: ${file.name}`,
      yes: "Use this file",
      async send(terms) {
        if (replaces !== undefined && latest.keys.roster?.join?.[replaces]?.file !== replaced) throw conflict();
        return (read = await api("POST uploads", { ...request, ...terms }, { file }));
      },
      view,
      options(outcome, again) {
        const mayHelp = !(outcome instanceof Refused) || outcome.cure?.kind === "encoding" || Boolean(request.encoding);
        return choices(request, read, hasEncoding && mayHelp, again);
      },
    });
  }
  return dropZone(control.id, label, take, { isSmall });
}
