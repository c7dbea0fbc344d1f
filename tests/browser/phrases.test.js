// The server's messages, as the pages word them. This needs no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { reword } from "../../src/web/assets/parts/phrases.js";
import { JARGON } from "./harness.js";

const plain = (pieces) => pieces.map((piece) => piece.words ?? piece).join("");

/** Only the command line, or a slip in editing event.toml by hand, gives the messages of these files. */
const NOT_FOR_PAGES = /(tests?|typing|spec|value|template|init|examples)(\.rs|\/)/;

function* sentences(folder) {
  for (const file of readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`)) {
    if (!file.endsWith(".rs") || NOT_FOR_PAGES.test(file)) continue;
    const code = readFileSync(file, "utf8")
      .split("#[cfg(test)]\nmod")[0]
      .replace(/^\s*(\/\/|#\[).*|'\\?"'/gm, "");
    for (const [, text] of code.matchAll(/"((?:[^"\\]|\\[^])*)"/g)) {
      const sentence = text
        .replace(/\\\n\s*/g, "")
        .replaceAll('\\"', '"')
        .replace(/\{[^{}]*\}/g, "7");
      if (/[a-z]+ [a-z]+ /.test(sentence)) yield sentence;
    }
  }
}

test("no sentence that the server has keeps a flag, a backtick or a key", () => {
  const all = ["formats", "event", "solve", "proposal", "workspace"].flatMap((part) => [...sentences(`src/${part}`)]);
  assert.ok(all.length > 300);
  assert.deepEqual(
    all.map((sentence) => plain(reword(sentence, "", []))).filter((text) => JARGON.test(text)),
    [],
  );
});

test("a setting links to its control, in the room that is meant", () => {
  const message = "/home/exams/event.toml, line 9: raise `max` to 40 for Hall B";
  assert.deepEqual(reword(message, "/home/exams/", ["Hall", "Hall B"]), [
    "raise ",
    { words: "Most people", href: "#rooms/rooms.1.max" },
    " to 40 for Hall B",
  ]);
});

test("a tag that is called as a setting stays a tag", () => {
  assert.equal(
    plain(reword("Ada needs `private`, which that seat lacks", "", [])),
    "Ada needs “private”, which that seat lacks",
  );
});

test("a pattern is called as its choice is", () => {
  assert.equal(
    plain(reword("Change the spacing to `cross` under [rules].", "", [])),
    "Change the spacing to “four sides”.",
  );
});
