// Shows the server's messages, with a link to each control that they name.

import { Refused } from "../api.js";
import { callout, h, messageOf } from "../dom.js";
import { files } from "../state/freshness.js";
import { fold } from "./widgets.js";
import { linesOf, piecesOf, withoutLink } from "./wording.js";

/** @import {Message} from "../types.js" */

/** @param {import("../state/keys.js").Keys} room Its settings. */
export const roomName = ({ name, sheet, file }) =>
  String(name ?? sheet ?? file?.replace(/^.*\/|\.\w+$/g, "") ?? "Room");

/**
 * @param {unknown} said A message, an error or a sentence.
 * @returns {Message}
 */
const partsOf = (said) =>
  Array.isArray(said) ? said : said instanceof Refused ? said.parts : [{ words: messageOf(said) }];

/**
 * @param {unknown} said
 * @returns {(string | HTMLElement)[]}
 */
export function say(said, { hasLinks = true } = {}) {
  return piecesOf(partsOf(said), files.folder).map((piece) =>
    typeof piece === "string" || !hasLinks ? withoutLink(piece) : h("a", { href: piece.href }, piece.words),
  );
}

/**
 * A refusal may have a line for each row of a file, and the first few tell the cause.
 * @param {unknown} error
 */
export function sayBriefly(error) {
  const lines = linesOf(partsOf(error));
  return lines.length > 3 ? [say(lines[0]), "\nOther rows have problems too. Is this the right choice?"] : say(error);
}

/** @type {(said: unknown, ...more: import("../dom.js").Content[]) => HTMLElement} */
export const problem = (said, ...more) => callout("problem", say(said), " ", more);

/**
 * The first few, and the rest folded away.
 * @param {string} id
 * @param {Message[]} warnings
 */
export function remarks(id, warnings) {
  const SHOWN = 4;
  const all = warnings.slice(0, 200).map((warning) => callout("plain", say(warning)));
  const rest = all.length > SHOWN && fold(`${id}-more`, `${warnings.length - SHOWN} more`, false, all.slice(SHOWN));
  return h("div", { id }, all.slice(0, SHOWN), rest);
}
