// The modules that need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { FIT, fit, words } from "../../src/web/assets/names.js";
import { Queue } from "../../src/web/assets/door/queue.js";
import { verdict } from "../../src/web/assets/door/verdict.js";

function storage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()].sort()[index],
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, text) => items.set(name, text),
    removeItem: (name) => items.delete(name),
  };
}

const order = (id, event = "exam") => ({ route: "POST checkins", body: { id, event }, who: id });
const never = () => new Promise(() => {});

async function emptied(queue) {
  while (queue.unsent.length) await settle();
}

test("searches fit names as the table says", () => {
  for (const [search, name, expected] of JSON.parse(readFileSync("tests/names.json", "utf8"))) {
    assert.equal(fit(words(search), words(name)), FIT[expected], `${search} in ${name}`);
  }
});

test("a scan is written down before it is sent, and sent again with its key", async () => {
  const [device, sent] = [storage(), []];
  const send = async (scan) => {
    sent.push([scan.key, device.length]);
    if (sent.length < 3) throw new Error("lost");
    return { answer: {} };
  };
  const queue = new Queue(device, send, settle);
  const { key } = queue.add(order("1"));
  await emptied(queue);
  assert.deepEqual(sent, Array(3).fill([key, 1]));
  assert.equal(device.length, 0);
});

test("a later page sends an earlier page's scans, in their order", async () => {
  const [device, sent] = [storage(), []];
  const first = new Queue(device, never, settle);
  const keys = [..."12345678"].map((id) => first.add(order(id)).key);
  const second = new Queue(device, async (scan) => (sent.push(scan.key), { answer: {} }), settle);
  second.load();
  second.load();
  await emptied(second);
  assert.deepEqual(sent, keys);
});

test("a refusal is kept until it is seen, and holds up nothing", async () => {
  const device = storage();
  const queue = new Queue(device, async ({ who }) => (who === "1" ? { problem: "unknown" } : { answer: {} }), settle);
  for (const id of "12") queue.add(order(id));
  await emptied(queue);
  const later = new Queue(device, never, settle);
  later.load();
  assert.deepEqual([later.problems.map(({ who }) => who), later.unsent], [["1"], []]);
  later.forget(later.problems[0]);
  queue.load();
  assert.deepEqual(queue.problems, []);
});

test("another event's scan holds up none of this one's, and a full device still sends", async () => {
  const full = Object.assign(storage(), { setItem: () => assert.fail("full") });
  const queue = new Queue(full, ({ who }) => (who === "old" ? never() : Promise.resolve({ answer: {} })), settle);
  queue.add(order("old", "yesterday"));
  queue.add(order("new"));
  await settle();
  assert.deepEqual([queue.unsent.map(({ who }) => who), queue.isKept], [["old"], false]);
});

test("a latecomer who is held up holds up only what is about them", async () => {
  const sent = [];
  let release;
  const held = new Promise((done) => (release = done));
  const send = async ({ route, who }) => (route === "POST latecomers" && (await held), sent.push(who), { answer: {} });
  const queue = new Queue(storage(), send, settle);
  const { key } = queue.add({ ...order("07"), route: "POST latecomers" });
  queue.add({ route: "POST checkins/undo", body: { id: "x", of: key }, who: "undo" });
  for (const id of "78") queue.add(order(id));
  await settle();
  assert.deepEqual(sent, ["8"]);
  release();
  await emptied(queue);
  assert.deepEqual(sent.sort(), ["07", "7", "8", "undo"]);
});

test("a ticket is green only on the server's latest word", () => {
  const answer = { id: "1", room: "Hall", seat: "A1", present: true, already: false };
  const look = (scan, now, askedAt) =>
    verdict({ ...order("1"), tries: 1, ...scan }, { find: () => ({ ...answer, ...now }), findElsewhere() {}, askedAt })
      .look;
  const outcome = { answer, at: 10 };
  assert.equal(look({}, {}, 20), "waiting");
  assert.equal(look({ outcome }, { present: false }, 5), "welcome");
  assert.equal(look({ outcome }, { present: false }, 20), "undone");
  assert.equal(look({ outcome }, { seat: "B2" }, 20), "doubt");
  assert.equal(look({ outcome, tries: 2 }, {}, 5), "waiting");
  assert.equal(look({ outcome, tries: 2 }, {}, 20), "welcome");
  assert.equal(look({ outcome: { answer: { ...answer, already: true } } }, {}, 20), "repeat");
});
