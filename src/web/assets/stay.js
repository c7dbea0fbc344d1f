// One stay on a page: what was last read for it, or why nothing could be.

import { api, hasCode, Refused, sitting, Unanswered } from "./api.js";
import { callout, h } from "./dom.js";
import { PAGES } from "./pages.js";
import { cureButtons } from "./parts/cures.js";
import { readSittings, whichSitting } from "./parts/sitting.js";
import { button, hint, link, row } from "./parts/widgets.js";
import { placeInSettings } from "./parts/wording.js";
import { say } from "./parts/words.js";
import { files } from "./state/freshness.js";
import { redraw } from "./state/screen.js";
import { show } from "./state/settings.js";
import { reload } from "./state/tasks.js";

export class Stay {
  /** @type {import("./visit.js").View | undefined} */
  view;
  /** @type {import("./visit.js").Visit | undefined} */
  visit;
  /** @type {import("./types.js").Sittings} */
  sittings = { names: [], chosen: null };
  leaving = new AbortController();
  hasFailed = false;

  /**
   * @param {string} name
   * @param {(sitting: string) => void} choose
   */
  constructor(name, choose) {
    this.name = name;
    this.page = PAGES[name];
    this.choose = choose;
  }

  /** The door desk waits for no queue, and has its own way to follow the event. */
  start = () => (this.page.follows.length ? reload() : this.read());

  async load() {
    if (this.page.isOfSitting) {
      const sittings = await readSittings();
      if (this.leaving.signal.aborted) return () => null;
      sitting.set(sittings.chosen);
      // Nothing of one sitting's page may be used with another.
      if (sittings.chosen !== this.sittings.chosen) this.visit = undefined;
      this.sittings = sittings;
      if (sittings.names.length && !sittings.chosen) return () => whichSitting(sittings, this.choose);
    }
    return (this.visit ??= this.page.open(this.leaving.signal)).load();
  }

  /** The settings and the page's own data are shown together, or not at all. */
  async read() {
    /** @type {(error: unknown) => import("./visit.js").View} */
    const unready = (error) => () => this.trouble(error);
    try {
      const isOrganisers = this.page.follows.length > 0;
      const freshness = isOrganisers && (await api("GET freshness"));
      // Nothing that this page holds is meant for another event.
      if (freshness && files.event && freshness.event !== files.event) return location.reload();
      const [settings, view] = await Promise.allSettled([isOrganisers && api("GET settings"), this.load()]);
      const failure = [settings, view].find((result) => result.status === "rejected")?.reason;
      if (this.leaving.signal.aborted) return;
      if (failure instanceof Unanswered) throw failure;
      Object.assign(files, freshness, { isInDoubt: false });
      if (settings.status === "rejected") this.view = () => this.trouble(settings.reason, true);
      else {
        if (settings.value) show(settings.value);
        this.view = view.status === "fulfilled" ? view.value : unready(view.reason);
      }
      this.hasFailed = Boolean(failure);
    } catch (error) {
      // A refusal is an answer, but the page is still to be read again as soon as it can be.
      Object.assign(files, { setup: "", plans: "", isInDoubt: !hasCode(error) });
      if (!this.view || hasCode(error)) this.view = unready(error);
    }
    redraw();
  }

  /**
   * @param {unknown} error
   * @param {boolean} isOfSettings Only an edit by hand breaks event.toml, so its line is named.
   */
  trouble(error, isOfSettings = false) {
    const heading = h("h1", {}, this.page.title);
    if (hasCode(error, "incomplete") && this.page.follows.length) {
      return [
        heading,
        h("p", {}, "This needs ", link("#people", "people"), " and ", link("#rooms", "a room"), " first."),
      ];
    }
    const { cure, parts } = error instanceof Refused ? error : { cure: null, parts: [] };
    const place = isOfSettings && placeInSettings(parts).replace(files.folder, "");
    const isListed = this.page.isOfSitting && this.page.follows.length > 0 && hasCode(error) && !isOfSettings;
    return [
      heading,
      callout("problem", place, say(error)),
      row(this.page.follows.length > 0 && cureButtons(cure), button("Try again", this.start)),
      isListed && cure?.kind !== "drop-plan-row" && hint(link("#people", "People"), " shows each problem on its row."),
    ];
  }
}
