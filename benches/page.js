// Opens each saved copy in the web page, in a new tab of Chromium, plans it, and saves a copy in its place.
// Prints a line of JSON for each: the seconds until the page was ready, and those that the plan took.

import { launch } from "../tests/browser/harness.js";
import { PLACES } from "../tests/page/site.js";

const [browser, { address }] = [await launch(), await PLACES.disk()];

/** In the page: the time at which it first shows this text. Watching from outside would slow it. */
function whenShown(pattern) {
  const isShown = () =>
    [...document.querySelectorAll("h2, #notice, #proposal")].some((own) => own.textContent.match(pattern));
  return new Promise((done) => {
    const look = () => isShown() && (observer.disconnect(), done(performance.now()));
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, characterData: true, subtree: true });
    look();
  });
}

/** In the page: sums the time from asking a worker for plans to its answer. */
function timeSearches() {
  const post = Worker.prototype.postMessage;
  window.searched = 0;
  Worker.prototype.postMessage = function (task) {
    const start = performance.now();
    if (/proposals|repair/.test(task.request?.path))
      this.addEventListener("message", () => (window.searched += performance.now() - start), { once: true });
    post.call(this, task);
  };
}

for (const zip of process.argv.slice(2)) {
  const page = await browser.newPage();
  const press = (name) => page.getByRole("button", { name }).first().click();
  page.setDefaultTimeout(300_000);
  await page.addInitScript(timeSearches);
  await page.goto(address);
  const ready = await page.evaluate(whenShown, "Start a new event");
  await page.locator("#saved-copy").setInputFiles(zip);
  await press("Keep it in this browser");
  await page.locator("main[data-page=people][aria-busy=false]").waitFor();
  await page
    .locator("nav a", { hasText: /^(Sittings|Plan)$/ })
    .first()
    .click();
  await page.locator("main:is([data-page=plan], [data-page=sittings])[aria-busy=false]").waitFor();
  await press(/^(Make the plan|Plan \d)/);
  await page.evaluate(whenShown, "(is|are) saved|No plan");
  const seconds = await page.evaluate("searched / 1000");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save a copy")]);
  await download.saveAs(zip);
  console.log(JSON.stringify({ ready: ready / 1000, seconds }));
  await page.close();
}
await browser.close();
