// Draws the window, and shows the page that the address names.

import { sitting } from "./api.js";
import { h, part } from "./dom.js";
import { host } from "./host.js";
import { MENUS, PAGES } from "./pages.js";
import { cancelQuestion, drawDialog } from "./parts/dialog.js";
import { isInformal, kindOf } from "./parts/kinds.js";
import { sittingChooser } from "./parts/sitting.js";
import { hasUnsavedWork, statusBar } from "./parts/status.js";
import { files, watchFiles } from "./state/freshness.js";
import { asList } from "./state/keys.js";
import { announce, attempt } from "./state/notice.js";
import { patch } from "./state/patch.js";
import { drawWith, redraw } from "./state/screen.js";
import { setting } from "./state/settings.js";
import { isBusy, refreshWith } from "./state/tasks.js";
import { Stay } from "./stay.js";

/** The web page gains an event's pages while it runs. */
const names = () => MENUS[document.documentElement.dataset.menu ?? "door"];
const main = part("page");
/** @type {Stay} */
let stay;
/** @type {string | null} The control to go to once the page is drawn. Empty means the page itself. */
let wanted = null;

function menu() {
  const hasSittings =
    asList(setting("roster", "sitting")).length > 0 || setting("rules", "rounds") || stay.sittings.names.length > 0;
  const hasStaff = setting("staff") || !isInformal(kindOf());
  const isOfEvent = (/** @type {string} */ name) => ({ sittings: hasSittings, staff: hasStaff })[name] ?? true;
  const listed = names().filter((name) => !PAGES[name].under && isOfEvent(name));
  const isCurrent = (/** @type {string} */ name) => name === (stay.page.under ?? stay.name) && "page";
  return listed.map((name) =>
    h("a", { href: `#${name}`, "data-key": name, "aria-current": isCurrent(name) }, PAGES[name].title),
  );
}

/** @param {string} id */
function goTo(id) {
  const control = id ? document.getElementById(id) : null;
  if (!control)
    return /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  for (let box = control.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  control.scrollIntoView({ block: "center" });
  /** @type {HTMLElement} */ (control.querySelector("input, select, button") ?? control).focus({ preventScroll: true });
  (control.closest(".control") ?? control).animate({ backgroundColor: ["#ffd76a", "transparent"] }, 2500);
  // The same link is to work a second time.
  history.replaceState(null, "", `#${stay.name}`);
}

function draw() {
  const { name, page, view, visit, sittings, hasFailed } = stay;
  // Where several events can be open, each tab says whose it is.
  const owner = String((names() === MENUS.opened && setting("title")) || "hallplan");
  document.title = `${page.title} · ${owner}`;
  patch(part("brand"), owner);
  patch(part("menu"), menu());
  patch(part("sittings"), sittingChooser(sittings, chooseSitting));
  patch(part("copy"), host.bar());
  const content = view ? view() : [h("h1", {}, page.title), h("p", {}, "Loading…")];
  patch(main, h("section", { "data-key": `${name} ${sittings.chosen}` }, content));
  patch(part("footer"), view && !hasFailed && visit?.footer?.());
  patch(part("notice"), host.status(), statusBar(Boolean(page.editsSettings)));
  drawDialog();
  main.dataset.page = view ? name : "";
  main.ariaBusy = String(isBusy());
  document.body.classList.toggle("at-door", name === "door");
  document.body.classList.toggle("projecting", name === "show" && !hasFailed);
  document.body.classList.toggle("in-doubt", files.isInDoubt);
  if (view && wanted !== null) {
    const id = wanted;
    wanted = null;
    goTo(id);
  }
}

/** @param {string} name */
function open(name) {
  stay?.leaving.abort();
  stay = new Stay(name, chooseSitting);
  files.isInDoubt &&= stay.page.follows.length > 0;
  announce(null);
  stay.start();
}

/** @param {string} name */
function chooseSitting(name) {
  sitting.set(name);
  wanted = "";
  open(stay.name);
}

function follow() {
  // Back leaves a field without saying so.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const [page, control = ""] = location.hash.slice(1).split("/");
  const name = names().includes(page) ? page : names()[0];
  wanted = new URLSearchParams(`id=${control}`).get("id");
  if (name !== stay?.name) (cancelQuestion(), open(name));
  redraw();
}

drawWith(draw);
refreshWith(async () => void (stay.page.follows.length && (await stay.read())));
addEventListener("hashchange", follow);
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
addEventListener("unhandledrejection", ({ reason }) => attempt({ id: "unexpected", label: stay.page.title })(reason));
// Not through a variable, which would restyle every seat.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.scrollPaddingBottom = `${contentRect.height + 16}px`;
  document.body.style.paddingBottom = `${contentRect.height}px`;
}).observe(part("foot"));
// The link's token is in a cookie by now, and need not stay in view.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
if (!document.documentElement.dataset.isTooOld) {
  follow();
  watchFiles(() => (stay.visit?.isInUse?.() ? [] : stay.page.follows));
  document.documentElement.dataset.hasStarted = "true";
}
