// Shows the server's messages, with a link to each control that they name.

import { h, messageOf } from "../dom.js";
import { files } from "../state/freshness.js";
import { setting } from "../state/settings.js";
import { reword } from "./phrases.js";
import { fold } from "./widgets.js";

/** @param {import("../state/keys.js").Keys} room Its settings. */
export const roomName = ({ name, sheet, file }) =>
  String(name ?? sheet ?? file?.replace(/^.*\/|\.\w+$/g, "") ?? "Room");

/**
 * @param {string} message
 * @returns {(string | HTMLElement)[]}
 */
export function say(message, { hasLinks = true } = {}) {
  return reword(message, files.folder, (setting("rooms") ?? []).map(roomName)).map((piece) =>
    typeof piece === "string" ? piece : hasLinks ? h("a", { href: piece.href }, piece.words) : `“${piece.words}”`,
  );
}

/**
 * A refusal may have a line for each row of a file, and the first few tell the cause.
 * @param {unknown} error
 */
export function sayBriefly(error) {
  const lines = messageOf(error).split("\n");
  return say(
    lines.length > 3 ? `${lines[0]}\nOther rows have problems too. Is this the right choice?` : lines.join("\n"),
  );
}

/** @type {(message: string, ...more: import("../dom.js").Content[]) => HTMLElement} */
export const problem = (message, ...more) => h("p", { class: "problem" }, say(message), " ", more);

/**
 * The first few, and the rest folded away.
 * @param {string} id
 * @param {string[]} warnings
 */
export function remarks(id, warnings) {
  const SHOWN = 4;
  const all = warnings.slice(0, 200).map((warning) => h("p", { class: "plain" }, say(warning)));
  const rest = all.length > SHOWN && fold(`${id}-more`, `${warnings.length - SHOWN} more`, false, all.slice(SHOWN));
  return h("div", { id }, all.slice(0, SHOWN), rest);
}
