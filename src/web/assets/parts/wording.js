// Words the parts of a message as the pages call things: a setting is its control's label, and leads to it.

import { LABELS, PATTERNS } from "./labels.js";

/** @import {Message, Part, Setting} from "../types.js" */
/** @typedef {string | {words: string, href: string}} Piece */

/** @type {Record<string, string>} */
const PAGES = {
  roster: "people",
  join: "people",
  needs: "people",
  answers: "people",
  folders: "people",
  time: "people",
  rules: "rules",
  rooms: "rooms",
  print: "print",
  staff: "staff",
};

/**
 * @param {Setting} setting
 * @returns {Piece}
 */
function control({ key, owner }) {
  const [heading, name] = key.split(".");
  const room = owner && "room" in owner ? owner.room : heading === "rooms" && name ? 0 : undefined;
  const id = room !== undefined ? `rooms.${room}.${name}` : heading === "join" ? "roster.join" : key;
  const [words, page] = [(room !== undefined && LABELS[`rooms.${name}`]) || LABELS[key], PAGES[id.split(".")[0]]];
  if (owner && "argument" in owner) return `“${words}”`;
  return page ? { words, href: `#${page}/${id}` } : words;
}

/**
 * @param {Setting} setting
 * @returns {Piece[]}
 */
function mention(setting) {
  const { key, owner, mention: how } = setting;
  if (typeof how === "string") return [control(setting)];
  if ("or-name" in how) return owner ? [", or choose its ", control(setting)] : [];
  if ("example" in how) return [];
  if (key === "answers") return ["say so under ", control(setting)];
  if ("add" in how) return [`add ${[how.add].flat().join(" and ")} to `, control(setting)];
  if (how.set === null) return ["clear ", control(setting)];
  // The control takes distances as they are measured, and the key has them by the cell, in another order.
  if (key === "rooms.scale") return ["enter that under ", control(setting)];
  if (typeof how.set === "boolean") return ["choose that under ", control(setting)];
  if (key === "join.unmatched") return ["tick ", control(setting)];
  return ["set ", control(setting), ` to ${[how.set].flat().join(" and ")}`];
}

/**
 * @param {Part} part
 * @param {string} folder What stands before the names of the event's files.
 * @returns {Piece[]}
 */
function piecesOfPart(part, folder) {
  if (part === "break") return ["\n"];
  if ("setting" in part) return mention(part.setting);
  if ("tag" in part) return [`“${part.tag}”`];
  if ("within" in part) return [`“${PATTERNS[part.within]?.toLowerCase() ?? part.within}”`];
  if (!("location" in part)) return ["room" in part ? part.room : part.words];
  const { file, line, place } = part.location;
  const name = (file.startsWith(folder) ? file.slice(folder.length) : file).replace(/^(uploads|rooms)\//, "");
  // The user knows these two by their controls.
  if (name.endsWith(".toml")) return [];
  if (!/^pairs(-\d+)?\.csv$/.test(name)) return [`${name}${place}: `];
  return [control({ key: "rules.pairs", owner: null, mention: "name" }), line ? `, line ${line}: ` : ": "];
}

/**
 * @param {Message} message
 * @param {string} folder
 */
export function piecesOf(message, folder = "") {
  const [first = "", ...rest] = message.flatMap((part) => piecesOfPart(part, folder));
  if (typeof first !== "string") return [first, ...rest];
  // Any other first word may be somebody's name or id.
  return [
    first.replace(/^(the|there|no|nobody|two|found|expected) /, (word) => word[0].toUpperCase() + word.slice(1)),
    ...rest,
  ];
}

/**
 * The place in event.toml that a message is about, for a page that has no control to show it by.
 * @param {Message} message
 */
export function placeInSettings([first]) {
  const at = typeof first === "object" && "location" in first && first.location;
  return at && at.file.endsWith(".toml") ? `${at.file}${at.place}: ` : "";
}

/** @param {Piece} piece */
export const withoutLink = (piece) => (typeof piece === "string" ? piece : `“${piece.words}”`);

/** @param {Message} message */
export function linesOf(message) {
  /** @type {Message[]} */
  const lines = [[]];
  for (const part of message) {
    if (part === "break") lines.push([]);
    else lines[lines.length - 1].push(part);
  }
  return lines;
}
