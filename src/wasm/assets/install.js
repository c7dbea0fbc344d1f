// Puts the web page's side of things in the place of the program's.

import { host } from "../../web/assets/host.js";
import { PAGES } from "../../web/assets/pages.js";
import { copyBar, needsCopy } from "./copies.js";
import { phonesPage } from "./phones.js";
import { searchProgress } from "./requests.js";
import { startPage } from "./start.js";
import { tab } from "./tab.js";
import { unfinishedWork } from "./unfinished.js";
import { linkTo } from "./windows.js";

Object.assign(host, { linkTo, bar: copyBar, status: searchProgress });
host.saved = () => (tab.event.isKept ? "saved" : "kept in this tab only");
PAGES.start.open = startPage;
PAGES.phones.open = phonesPage;

addEventListener("beforeunload", (event) => {
  const { isKept, isGone, entry } = tab.event;
  if (tab.isClosing) event.stopImmediatePropagation();
  else if (tab.isOpen && (unfinishedWork() || ((!isKept || isGone) && needsCopy(entry)))) event.preventDefault();
});
