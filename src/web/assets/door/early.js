// Keeps what is scanned while the door desk is still loading, or asks for its sitting. It runs before the other
// modules have come, so it needs none that needs another.

import { host } from "../host.js";
import { endsScan, isCharacter, isShortcut } from "./scanner.js";

const NAME = "keys";
/** A line for each scan. It outlasts a reload of this tab. */
let keys = host.tabItems().getItem(NAME) ?? "";
/** @type {AbortSignal | undefined} Of the desk that was opened last. */
let desk;
const bar = /** @type {HTMLElement} */ (document.getElementById("early"));

/** @param {string} text */
function keep(text) {
  const [unfinished, ...scans] = text.split("\n").reverse();
  const kept = `${scans.length === 1 ? "1 scan is" : `${scans.length} scans are`} kept until the door desk is open. `;
  keys = text;
  bar.hidden = !text;
  bar.children[0].textContent = (scans.length ? kept : "") + (unfinished && `Typed so far: ${unfinished}`);
  host.tabItems().setItem(NAME, text);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isAtDoor = document.documentElement.dataset.menu === "door" || location.hash.startsWith("#door");
  if (!isAtDoor || (desk && !desk.aborted) || isShortcut(event)) return;
  // Between scans, Enter, Tab and Space are for the page's own buttons.
  const hasBegun = /.$/.test(keys);
  if (hasBegun && endsScan(event)) keep(`${keys}\n`);
  else if (hasBegun && event.key === "Backspace") keep(keys.slice(0, -1));
  else if (isCharacter(event) && (hasBegun || event.key !== " ")) keep(keys + event.key);
  else return;
  event.preventDefault();
}

/**
 * Hands the keys over to a desk until it is left.
 * @param {AbortSignal} signal
 */
export function takeEarlyKeys(signal) {
  const lines = keys.split("\n");
  desk = signal;
  keep("");
  return { unfinished: lines.pop() ?? "", entries: lines };
}

export const hasEarlyKeys = () => keys !== "";

/** @param {string} entry One that the desk cannot judge yet. */
export const keepForLater = (entry) => keep(`${keys}${entry}\n`);

bar.children[1].addEventListener("click", () => keep(""));
addEventListener("keydown", onKey, { capture: true });
keep(keys);
