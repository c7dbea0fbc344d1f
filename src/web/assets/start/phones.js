// Turns the door desk's link on and off, and shows it as a QR code.

import { api } from "../api.js";
import { callout, h } from "../dom.js";
import { confirmInTurn } from "../parts/dialog.js";
import { bullets, button, card, fold, hint, link, row } from "../parts/widgets.js";
import { Live, unanswered } from "./live.js";

/** @import {PhoneLink, PhonesView} from "../types.js" */

const IF_IT_FAILS = [
  "Put the phone and this computer on the same Wi-Fi, and turn off any VPN.",
  "If this computer asks whether hallplan may use the network, allow it.",
  "Guest and campus networks often keep devices apart. Then turn on one phone's hotspot, and join it with this computer and the other phones.",
];

/** @param {PhoneLink} own */
const code = ({ address, code: svg }) => [
  h("img", { class: "code", src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "The link as a QR code" }),
  h("p", { class: "path" }, h("a", { href: address, target: "_blank" }, address)),
];

/** @param {PhonesView} view */
function links({ title, links: [first, ...others] }) {
  if (!first) return callout("problem", "This computer is on no network, so no phone can reach it.");
  return card(
    `Scan this with each phone at the door of ${title}`,
    code(first),
    hint("Try one phone now: hallplan cannot tell whether the network lets it through."),
    others.map((other, place) => fold(`network-${place}`, `On the network of ${other.adapter}`, false, code(other))),
    fold("no-page", "If the phone shows no page", false, bullets(IF_IT_FAILS)),
  );
}

/** @type {(leaving: AbortSignal) => import("../visit.js").Visit} */
export function phonesPage(leaving) {
  const phones = new Live((signal) => api("GET phones", null, { signal }), leaving);
  const turn = (/** @type {boolean} */ is_on) => phones.act("switch", () => api("POST phones", { is_on }));

  async function turnOff() {
    const loss = "First see that no phone has scans waiting. To go on later, each must scan a new code.";
    if ((await confirmInTurn("Turn the link off?", loss, "Turn it off")) === "yes") await turn(false);
  }

  /** @param {PhonesView} view */
  const content = (view) => [
    h("p", {}, "Phones on the same network can use the ", link("#door", "door desk"), ", and no other page."),
    view.is_on && links(view),
    row(
      view.is_on
        ? button("Turn the link off", turnOff)
        : button("Turn the link on", () => turn(true), { class: "main" }),
    ),
    phones.failure("switch"),
    hint(
      "Whoever has the link sees names, ids and seats, and can check people in. It is not encrypted, so use a network that you trust. Keep this computer awake.",
    ),
  ];
  const view = () => [h("h1", {}, "Phones at the door"), phones.value ? content(phones.value) : unanswered()];
  return { load: () => phones.read().then(() => view) };
}
