// Puts a message that was written for event.toml and the command line into the pages' words.

import { LABELS, PATTERNS } from "./labels.js";

/** @type {[RegExp, string][]} Each in turn. A setting's full path in backticks becomes its control's name. */
const PHRASES = [
  [/^event\.toml(, line \d+(, column \d+)?)?: /gm, ""],
  [/\b(uploads|rooms)\/(?=[^/\n]+\.\w+)/g, ""],
  [/^pairs(-\d+)?\.csv(, line \d+)?(, column \d+)?: /gm, "`rules.pairs`$2: "],
  [/event\.toml was changed/g, "The event was changed"],
  [/Measure the room: .*/g, "Measure the room, and fill in `rooms.scale`"],
  [/set layout = "\w+" in .*/g, "choose its `rooms.layout`"],
  [
    /read with layout = "(\w+)"; if it is a plain grid, make that "grid"/g,
    "read as $1; if it is a plain grid, change its `rooms.layout`",
  ],
  [/add them as a room with seats = (\d+)/g, "add them as a room of $1 numbered seats"],
  [/use --seat-mark (.*) \(seat_mark in event\.toml\)/g, "give $1 as `rooms.seat_mark`"],
  [/use --front \w+ \(.*\)/g, "change the room's `rooms.front`"],
  [/add skip_hidden = true to this room in event\.toml/g, "tick `rooms.skip_hidden`"],
  [/add skip_hidden = true beside this file in event\.toml/g, "tick `roster.skip_hidden`"],
  [/(name its encoding with --encoding|add encoding = ).*/g, "choose its `roster.encoding`"],
  [/`id` and `match`( in event\.toml)?/g, "`roster.join`"],
  [/remove `only` for/gi, "Clear `rooms.only` in"],
  [/use max = 0/g, "set `rooms.max` to 0"],
  [/since event\.toml has no `sitting` under \[roster\]/g, "since no column is chosen as `roster.sitting`"],
  [/, or under \[needs\] in event\.toml write .*/g, ", or choose under `.needs`"],
  [/public = "id" is set/g, "`print.public` ids only"],
  [/add needs = \["power"\] under \[rules\]/g, "add power to `rules.needs`"],
  [/list them under \[roster\], as in sheet = .*/g, "tick them under `roster.sheet`"],
  [/choose one with --sheet, or with sheet = "…" in event\.toml/g, "save the one that you mean as a file of its own"],
  [/ with --sitting/g, " at the top of the page"],
  [/give each a `name` of its own/g, "give each a `rooms.name` of its own"],
  [/: to deal anew, empty the plan's column `paper`/g, ": to deal anew, start the plan again"],
  [/ with a first line such as state = .*/g, ""],
  [/(; )?`hallplan init .*/g, ""],
  [/may have max = 0/g, "may have `rooms.max` 0"],
  [/add unmatched = "skip" to its \S+/g, "tick `roster.unmatched`"],
  [/add sitting = (.*)/g, "choose $1 as `roster.sitting`"],
  [/: add \[\[rooms\]\] with its file/g, ""],
  [/expected a \[roster\] with its file and columns/g, "there is no roster yet"],
  [/x = (\S+), y = /g, "x $1, y "],
  [/remove `room` and `seat` under \[roster\]/gi, "Clear `roster.room` and `roster.seat`"],
  [/`(needs|spacing|room|seat|name)` under \[(\w+)\]/g, "`$2.$1`"],
  [/ under \[\w+\]| in event\.toml/g, ""],
  [/\b(prefer_apart|apart|rivals|spacing|reserve)(?! to )( [^`(),;]+)? `(?=[^`]+`)/g, "`rules.$1`$2 `"],
];

/** After these words, a word in backticks is a tag, even if a setting is called the same. */
const BEFORE_TAG = /(needs?|tagged|avoid|`rules\.reserve`) $/;
const PAGES = { roster: "people", needs: "people", rules: "rules", rooms: "rooms", print: "print" };

/** @param {string} word */
function pathOf(word) {
  if (word.includes("."))
    return Object.keys(LABELS).includes(word.replace(/^\./, "")) ? word.replace(/^\./, "") : undefined;
  return Object.keys(LABELS).find((path) => path.endsWith(`.${word}`));
}

/**
 * @param {string} message
 * @param {string} folder What stands before the names of the event's files.
 * @param {string[]} rooms Their names, so that a link leads to the one that is meant.
 * @returns {(string | {words: string, href: string})[]}
 */
export function reword(message, folder, rooms) {
  const local = folder ? message.replaceAll(folder, "") : message;
  const pieces = PHRASES.reduce((text, [old, words]) => text.replace(old, words), local).split(/`([^`\n]+)`/);
  const named = rooms.filter((name) => message.includes(name)).sort((a, b) => b.length - a.length);
  // Any other first word may be somebody's name or id.
  pieces[0] = pieces[0].replace(
    /^(the|there|no|nobody|two|found|expected) /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const isTag = BEFORE_TAG.test(`\`${pieces[index - 2]}\`${pieces[index - 1]}`);
    const path = isTag ? undefined : pathOf(piece);
    if (!path) return `“${!isTag && Object.keys(PATTERNS).includes(piece) ? PATTERNS[piece].toLowerCase() : piece}”`;
    const page = PAGES[/** @type {keyof PAGES} */ (path.split(".")[0])];
    const id = path
      .replace("roster.unmatched", "roster.join")
      .replace(/^rooms\./, `rooms.${Math.max(0, rooms.indexOf(named[0]))}.`);
    return { words: LABELS[path], href: `#${page}/${id}` };
  });
}
