// The web page's main path in Firefox and WebKit.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { hallplan } from "../browser/harness.js";
import { withFirefox } from "../browser/marionette.js";
import { ENTER, organiser } from "../browser/organiser.js";
import { unzip } from "./program.js";
import { PLACES } from "./site.js";
import { withWebKit } from "./webkit.js";

const LIST = Array.from({ length: 30 }, (_, place) => `Zoë ${place}`).join("\n");

async function mainPath(ask, address) {
  const { sees, press, find, click, type } = organiser(ask);
  const run = (script, ...args) => ask("ExecuteScript", { script, args });
  await ask("Navigate", { url: address });
  await run(`window.refused = []; addEventListener("securitypolicyviolation", (own) => refused.push(own.blockedURI))`);
  await press('//*[@id="kind-exam"]');
  await type("title", `Year 9${ENTER}`);
  await click("Keep it in this browser");
  const paste = `arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event("input"))`;
  await run(paste, await find("//textarea"), LIST);
  await click("Use these names");
  await click("Use these");
  await sees("30 people.");
  await click("Next: rooms");
  await type("upload-room", resolve("examples/exam/rooms/main-hall.csv"));
  await press('//dialog//button[@class="main"]');
  await sees("Saved.");
  await click("Next: rules");
  await click("Next: the plan");
  await click("Make the plan");
  await sees("30 people seated, and every rule holds");
  await click("Next: print");
  await click("Make the print pack");
  const [own] = await ask("GetWindowHandles", {});
  await press('//a[b = "Door lists"]');
  let printed;
  while (!(printed = (await ask("GetWindowHandles", {})).find((handle) => handle !== own))) await sleep(100);
  await ask("SwitchToWindow", { handle: printed });
  await find('//td[contains(., "Zoë 29")]');
  await ask("SwitchToWindow", { handle: own });
  await click("Door desk");
  await type("scan", `Zoë 29${ENTER}`);
  await find('//*[@id="result" and contains(., "Checked in")]');
  const sent = `return [...refused, ...performance.getEntriesByType("resource").map((own) => own.name)]`;
  assert.deepEqual(
    (await run(sent)).filter((url) => !/^(blob|data):/.test(url)),
    [],
  );
  await ask("Refresh", {});
  await type("scan", `Zoë 29${ENTER}`);
  await find('//*[@id="result" and contains(., "Already checked in")]');
  await click("Save a copy");
  await sees("Last copy saved");
}

for (const [place, publish] of Object.entries(PLACES)) {
  test(`from a ${place}, in Firefox`, { timeout: 300_000 }, async (t) => {
    const { address, asked } = await publish(t);
    await withFirefox(t, async (ask, downloads) => {
      await mainPath(ask, address);
      const path = join(downloads, "Year 9.zip");
      while (!existsSync(path) || readdirSync(downloads).length > 1 || !readFileSync(path).length)
        await sleep(100, null, t);
      assert.match(hallplan(join(unzip(t, { buffer: readFileSync(path) }), "Year 9"), "check"), /seats 30 people/);
    });
    assert.deepEqual(asked, []);
  });

  test(`from a ${place}, in WebKit`, { timeout: 300_000 }, async (t) => {
    const { address, asked } = await publish(t);
    await withWebKit(t, (ask) => mainPath(ask, address));
    assert.deepEqual(asked, []);
  });
}
