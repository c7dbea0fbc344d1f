// What the pages call each setting and each pattern. Controls and messages both take their words from here.

/** @type {Record<import("../types.js").Key, string> & Record<string, string>} By a key's path, without a room's number. */
export const LABELS = {
  roster: "People",
  "roster.file": "File",
  "roster.id": "Id",
  "roster.name": "Name",
  "roster.needs": "Needs",
  "roster.notes": "Notes for the staff",
  "roster.flags": "Yes-or-no columns",
  "roster.avoid": "Seats to avoid",
  "roster.room": "Fixed room",
  "roster.seat": "Fixed seat",
  "roster.sitting": "Sitting",
  "roster.where": "Only some rows",
  "roster.ignore": "Leave out",
  "roster.sheet": "Sheets",
  "roster.encoding": "Encoding",
  "roster.separator": "Mark between columns",
  "roster.skip_hidden": "Leave out hidden rows",
  join: "Joined files",
  "join.match": "Matched by",
  "join.unmatched": "Skip people who are not on the roster",
  needs: "What the needs mean",
  "rules.spacing": "Empty seats",
  "rules.apart": "Keep groups apart",
  "rules.prefer_apart": "Keep groups apart where possible",
  "rules.rivals": "Keep rivals apart",
  "rules.together": "Sit together",
  "rules.same_room": "Share a room",
  "rules.far": "As far apart as can be",
  "rules.needs": "Everyone needs",
  "rules.reserve": "Reserved tags",
  "rules.pairs": "Pairs and wishes",
  "rules.unlike": "Earlier plans",
  "rules.sockets": "Sockets at each outlet",
  "rules.spare": "Room for latecomers",
  "rules.same_seat": "One seat all week",
  "rules.papers": "Paper versions",
  "rules.fill": "Filling the rooms",
  rooms: "Rooms",
  "rooms.file": "File",
  "rooms.size": "Rows and seats",
  "rooms.name": "Room name",
  "rooms.tags": "Tags for all seats",
  "rooms.seat_tags": "Tags for some seats",
  "rooms.block": "Seats not to use",
  "rooms.private": "Keep off public lists",
  "rooms.max": "Most people",
  "rooms.only": "Only for",
  "rooms.sittings": "Only in these sittings",
  "rooms.spacing": "Empty seats in this room",
  "rooms.front": "Front",
  "rooms.layout": "Layout",
  "rooms.scale": "Measured distances",
  "rooms.seat_mark": "The word that marks a seat",
  "rooms.skip_hidden": "Leave out hidden rows and columns",
  "rooms.tables": "Tables",
  "rooms.seats": "Number of seats",
  "print.public": "Public lists show",
  "print.show": "On cards and sign-in sheets",
  "print.count": "Counted on cover sheets",
  "print.merge": "In the mail merge and the workbook",
  "print.hide": "Hidden everywhere",
  ".state": "Folder for plans and check-ins",
  "request.sitting": "the list at the top of the page",
};

/** @type {Record<string, string>} */
export const PATTERNS = {
  none: "No spacing",
  beside: "Left and right",
  cross: "Four sides",
  around: "All round",
  wide: "Two seats all round",
  table: "The same table",
};

/** @type {[string, string][]} */
export const NEIGHBOURS = Object.entries(PATTERNS).slice(1);

/** @type {[string, string][]} */
export const ENCODINGS = [
  ["", "UTF-8"],
  ["windows-1252", "Western (Windows)"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["macintosh", "Western (old Mac)"],
  ["shift_jis", "Japanese"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
];

/** @param {import("../state/keys.js").Path} path */
export const labelOf = (path) =>
  LABELS[path.filter((key) => typeof key === "string").join(".")] ?? String(path.slice(-1));
