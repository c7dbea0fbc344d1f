// The plan for a projector: one room with names only, from the seats' side or from the front.

import { api, hasCode, refusalOnly } from "../api.js";
import { callout, count, h } from "../dom.js";
import { kindOf } from "../parts/kinds.js";
import { button, link, row } from "../parts/widgets.js";
import { problem } from "../parts/words.js";
import { keep } from "../state/patch.js";
import { setting } from "../state/settings.js";
import { Stored } from "../state/stored.js";
import { reload } from "../state/tasks.js";

/** @import {ChartRequest, ChartView} from "../types.js" */

/** @type {Stored<ChartRequest>} */
const wanted = new Stored("projector", {});

/** @param {ChartRequest} change */
const choose = (change) => (wanted.set({ ...wanted.get(), ...change }), reload());

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** @param {ChartView} chart */
function controls({ rooms, room }) {
  const side = kindOf() === "classroom" ? "the teacher's side" : "the front";
  const { is_turned = false } = wanted.get();
  return [
    rooms.length > 1 &&
      rooms.map((name) => button(name, () => choose({ room: name }), { "aria-pressed": String(name === room) })),
    button(`From ${side}`, () => choose({ is_turned: !is_turned }), { "aria-pressed": String(is_turned) }),
    document.fullscreenEnabled && button("Full screen", toggleFullScreen),
  ];
}

/** @param {string} svg */
function pictureOf(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return h("div", { class: "projected", role: "group", "aria-label": "Who sits where" }, picture);
}

/** @type {(leaving: AbortSignal) => import("../visit.js").Visit} */
export function projectorPage(leaving) {
  leaving.addEventListener("abort", () => document.fullscreenElement && document.exitFullscreen());
  return {
    async load() {
      const chart = await api("GET chart", wanted.get()).catch(refusalOnly);
      /** @type {(...more: import("../dom.js").Content[]) => HTMLElement} */
      const heading = (...more) =>
        row(h("h1", { dir: "auto" }, setting("title") ?? "Seating plan"), more, link("#plan", "Back to the plan"));
      // The reason may name somebody's need, and everybody is looking.
      if (chart instanceof Error)
        return () => [
          heading(),
          problem(hasCode(chart, "no-plan") ? chart : "The plan needs a look before it is shown."),
        ];
      const picture = chart.svg && pictureOf(chart.svg);
      return () => [
        heading(controls(chart)),
        chart.unseated > 0 && callout("problem", `${count(chart.unseated, "person")} without a seat.`),
        picture ? keep(picture) : callout("plain", "Nobody sits in a room that the public may see."),
      ];
    },
  };
}
