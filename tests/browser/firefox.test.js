// The main path in Firefox, with presses of 100 ms.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { hallplan, scratch, serve } from "./harness.js";
import { withFirefox } from "./marionette.js";
import { ENTER, organiser } from "./organiser.js";

test("from an empty folder to the door, in Firefox", async (t) => {
  const folder = scratch(t);
  const address = await serve(t, folder);
  await withFirefox(t, async (ask) => {
    const { sees, press, find, click, type } = organiser(ask);
    await ask("Navigate", { url: address });
    await type("upload-all", resolve("examples/exam/students.csv"));
    await click("Use these");
    await sees("96 people.");
    await click("Next: rooms");
    await type(
      "upload-room",
      ["main-hall.csv", "annex.txt"].map((name) => resolve("examples/exam/rooms", name)).join("\n"),
    );
    await click("Add the rooms");
    await type("rooms.1.tags", "quiet");
    await press('//*[@id="rooms.1.private"]');
    await type("rooms.0.block", "A5");
    await click("Next: rules");
    await press('//*[@id="rules.spacing-beside"]');
    await click("Next: the plan");
    await click("Make the plan");
    await sees("96 people seated, and every rule holds");
    await press('//*[contains(@class, "taken")]');
    await press('(//*[contains(@class, "taken")])[2]');
    await sees("2 people to tell");
    await click("Next: print");
    await click("Make the print pack");
    await sees("Door lists");
    await click("Door desk");
    await type("scan", `042545${ENTER}`);
    await find('//*[@id="result" and contains(., "Checked in")]');
  });
  assert.match(
    readFileSync(join(folder, "event.toml"), "utf8"),
    /block = \["A5"\][^]*tags = \["quiet"\]\nprivate = true/,
  );
  assert.match(hallplan(folder, "check"), /seats 96 people and keeps every rule/);
});
