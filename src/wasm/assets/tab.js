// Which event this tab has. The pages know one event for as long as they run, so closing it starts them anew.

import { OpenEvent } from "./event.js";
import { TabItems } from "./tab-items.js";

const OPEN = "open event";
/** What stands for the id of an event that a reload does not bring back. */
const IN_TAB = "in this tab";

const last = sessionStorage.getItem(OPEN);
const isBack = last !== null && last !== IN_TAB;

export const tab = {
  event: new OpenEvent(isBack ? last : undefined),
  items: new TabItems(isBack),
  /** Until it is, its event is only being made. */
  isOpen: isBack,
  hasLostEvent: last === IN_TAB,
  /** Whether the user has been asked all that there is to ask. */
  isClosing: false,
};

/** Has a reload bring the event back, if it is kept. */
export function rememberEvent() {
  sessionStorage.setItem(OPEN, tab.event.isKept ? tab.event.id : IN_TAB);
  if (tab.event.isKept) tab.items.keep();
}

/** @param {string} page */
export function showEvent(page) {
  tab.isOpen = true;
  rememberEvent();
  document.documentElement.dataset.menu = "opened";
  history.pushState(null, "", `#${page}`);
  dispatchEvent(new Event("hashchange"));
}

export function closeEvent() {
  tab.isClosing = true;
  tab.items.stopKeeping();
  location.reload();
}

if (isBack) document.documentElement.dataset.menu = "opened";
else history.replaceState(null, "", "#start");
