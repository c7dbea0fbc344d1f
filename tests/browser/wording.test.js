// The server's messages, as the pages word them. This needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { piecesOf, withoutLink } from "../../src/web/assets/parts/wording.js";

const plain = (...parts) => piecesOf(parts, "/exams/").map(withoutLink).join("");
const setting = (key, mention, owner = null) => ({ setting: { key, mention, owner } });
const at = (file) => ({ location: { file: `/exams/${file}`, line: 9, place: ", line 9, column 2" } });

test("a setting links to its control, in the room that is meant", () => {
  assert.deepEqual(piecesOf([at("event.toml"), { words: "raise " }, setting("rooms.max", "name", { room: 1 })]), [
    "raise ",
    { words: "Most people", href: "#rooms/rooms.1.max" },
  ]);
  assert.deepEqual(piecesOf([setting("roster.skip_hidden", { set: true }, { room: 2 })]), [
    "choose that under ",
    { words: "Hidden rows and columns", href: "#rooms/rooms.2.skip_hidden" },
  ]);
});

test("a file is called by its name, and the pairs by their control", () => {
  assert.equal(plain(at("uploads/a.csv")), "a.csv, line 9, column 2: ");
  assert.equal(plain(at("uploads/pairs-2.csv")), "“Pairs and wishes”, line 9: ");
});

test("a user's words and tags stay as they are, even if a setting is called so", () => {
  assert.equal(plain({ words: "`max` --sitting needs " }, { tag: "private" }), "`max` --sitting needs “private”");
});

test("a pattern is called as its choice is, and an example for the file is left out", () => {
  assert.equal(plain({ within: "cross" }, setting("rooms.seats", { example: 4 })), "“four sides”");
});

test("a scale is not given in the file's order, which its control would read the wrong way round", () => {
  const scale = setting("rooms.scale", { set: ["0.9 m", "0.55 m"] }, { room: 0 });
  assert.equal(plain(scale), "enter that under “Measured distances”");
});
