// Works in an event's pages in Chromium. Prints for each action the median time from its key to the frame that shows it.

import { launch, serve } from "../tests/browser/harness.js";

const RUNS = 5;
const stops = [];
const [browser, address] = [await launch(), await serve({ after: (stop) => stops.push(stop) }, process.argv[2])];
const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });

/** In the page: the time from the next key to the end of the first frame in which the selector finds something. */
function watch(selector) {
  window.waited = new Promise((done) => {
    function onKey({ timeStamp }) {
      const end = () => setTimeout(() => done(performance.now() - timeStamp));
      const look = () => requestAnimationFrame(() => (document.querySelector(selector) ? end() : look()));
      look();
    }
    addEventListener("keydown", onKey, { once: true, capture: true });
  });
}

const settled = () => page.locator("main[aria-busy=false] .seat").first().waitFor();

/** `prepare` gives the key to press, and a selector for its result. */
async function time(action, prepare) {
  const waits = [];
  for (let run = 1; run <= RUNS; run++) {
    const [key, selector] = await prepare(run);
    await page.waitForTimeout(1000);
    await page.evaluate(watch, selector);
    await page.keyboard.press(key);
    waits.push(await page.evaluate("waited"));
    await settled();
  }
  console.log(`${action}\t${Math.round(waits.sort((a, b) => a - b)[RUNS >> 1])} ms`);
}

const seat = (label) => `.seat[aria-label^="seat ${label},"]`;
const typing = (field) => async () => (await field.focus(), ["a", "body"]);

await page.goto(`${address}/#plan`);
await settled();
await time("Plan: a letter in Find, until the matches show", async (run) => {
  await page.fill("#search", "Student ");
  await page.fill("#search", "Student 123");
  return [String(run), `#found > .chip:only-child`];
});

await page.goto(`${address}/#rooms`);
await page.locator("main[data-page=rooms]").waitFor();
await settled();
const blocked = page.getByLabel("Seats not to use");
await time(
  "Rooms: blocking a seat",
  async (run) => (await blocked.fill(`A${run}`), ["Enter", `${seat(`A${run}`)}.unusable`]),
);
await time("Rooms: a letter in a field", typing(page.getByLabel("Building")));
await page.keyboard.press("Escape");

await page.getByRole("button", { name: /^Edit/ }).click();
await page.locator("main[data-page=draw]").waitFor();
await settled();
await time("Drawing: a letter in the name", typing(page.getByLabel("Room name")));
await page.getByLabel("Broken").check();
await time("Drawing: a broken seat", async (run) => {
  await page.locator(`.seat[aria-label="seat B${run}"]`).focus();
  return ["Space", `${seat(`B${run}`)}.unusable`];
});
await browser.close();
stops.forEach((stop) => stop());
