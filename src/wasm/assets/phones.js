// What stands in the place of the program's page for phones.

import { callout, h } from "../../web/assets/dom.js";
import { link } from "../../web/assets/parts/widgets.js";

const view = () => [
  h("h1", {}, "Phones at the door"),
  callout("plain", "Phones need the hallplan program, since no phone can reach a page in this browser."),
  h(
    "p",
    {},
    "The ",
    link("#door", "door desk"),
    " works here, on this one device, with a keyboard or a barcode scanner.",
  ),
  h(
    "p",
    {},
    "For phones, save a copy, and open it in the program on the page Your events. From then on, check people in there alone: two copies are never joined.",
  ),
];

export const phonesPage = () => ({ load: async () => view });
