// A day as a timeline: its sittings, and under them each room that is in use or closed.

import { sitting } from "../api.js";
import { h } from "../dom.js";

/** @import {Bar, Day} from "../types.js" */

const COLOURS = 8;

/**
 * Bars that overlap go in lanes of their own.
 * @param {Bar[]} bars
 */
function lanesOf(bars) {
  /** @type {Bar[][]} */
  const lanes = [];
  for (const bar of [...bars].sort((a, b) => a.start - b.start)) {
    const free = lanes.find((lane) => lane[lane.length - 1].end <= bar.start);
    if (free) free.push(bar);
    else lanes.push([bar]);
  }
  return lanes;
}

/** @param {Day} day */
export function timeline({ title, sittings, rooms }) {
  const first = Math.floor(Math.min(...sittings.map(({ start }) => start)) / 60);
  const hours = Math.ceil(Math.max(...sittings.map(({ end }) => end)) / 60) - first;
  const percent = (/** @type {number} */ minutes) => Math.min(100, Math.max(0, (100 * (minutes / 60 - first)) / hours));

  /** @param {Bar} bar */
  function barView({ sitting: turn, name, start, usual_end, end, label, says }) {
    const [left, width] = [percent(start), percent(end) - percent(start)];
    const usual = (100 * (percent(usual_end) - left)) / (width || 1);
    const looks = { title: says, "aria-label": says, ".style": `left: ${left}%; width: ${width}%; --usual: ${usual}%` };
    if (turn === null) return width > 0 && h("span", { ...looks, class: "bar closed", role: "note" }, label);
    return h(
      "a",
      { ...looks, class: `bar group-${turn % COLOURS}`, href: "#plan", onclick: () => sitting.set(name) },
      label,
    );
  }

  /** @type {(name: string, bars: Bar[]) => HTMLElement} */
  const line = (name, bars) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, name)),
      h(
        "td",
        {},
        lanesOf(bars).map((lane) => h("div", { class: "lane" }, lane.map(barView))),
      ),
    );
  const step = Math.ceil(hours / 14);
  const marks = Array.from({ length: Math.ceil(hours / step) }, (_, index) => first + index * step).map((hour) =>
    h("span", { ".style": `left: ${percent(60 * hour)}%` }, `${String(hour % 24).padStart(2, "0")}:00`),
  );
  return h(
    "article",
    { class: "card", "data-key": title },
    h("h2", {}, title || "The day"),
    h(
      "div",
      { class: "scroll", tabindex: 0, role: "group", "aria-label": `Timeline of ${title || "the day"}` },
      h(
        "table",
        { class: "timeline", ".style": `--hour: ${100 / hours}%` },
        h("thead", {}, h("tr", {}, h("td"), h("th", { class: "lane" }, marks))),
        h(
          "tbody",
          {},
          line("Sittings", sittings),
          rooms.map(([name, bars]) => line(name, bars)),
        ),
      ),
    ),
  );
}
