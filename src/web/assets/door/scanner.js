// A barcode scanner is a keyboard that types fast and ends with Enter or Tab. This catches it wherever the focus is.
// Only a scan is ever taken out of a field: what a person typed there stays, or is entered whole.

/** No person keeps up keys this close together. */
const GAP_MILLISECONDS = 80;
/** Some scanners wait a little before their Enter. */
const END_MILLISECONDS = 250;
/** A person can rush a few keys, so after typed digits it takes more of them to be a scan and not the rest of an id. */
const SHORTEST_SCAN = { alone: 3, afterDigits: 5 };

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey !== event.altKey || event.metaKey || event.isComposing;
/** @param {KeyboardEvent} event */
export const endsScan = (event) => event.key === "Enter" || (event.key === "Tab" && !event.shiftKey);
/** @param {KeyboardEvent} event */
export const isCharacter = (event) => [...(event.key ?? "")].length === 1;

/**
 * @param {HTMLInputElement} field Where keys go that no other field takes.
 * @param {(text: string) => boolean} isId Whether somebody has this id, in any sitting.
 * @param {(text: string) => void} onEntry
 * @param {AbortSignal} signal
 */
export function listenForScans(field, isId, onEntry, signal) {
  /** The latest keys that came close together, in one field. */
  let rush = { text: "", at: 0, target: field };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const focused = document.activeElement;
    const isText = focused instanceof HTMLInputElement && focused.type === "text" && !focused.readOnly;
    const target = isText ? focused : field;
    const gap = rush.target === target ? event.timeStamp - rush.at : Infinity;
    if (isShortcut(event)) return;
    if (endsScan(event)) {
      if (isText && end(target, gap > END_MILLISECONDS ? "" : rush.text.trim(), event.key)) event.preventDefault();
      rush = { text: "", at: 0, target };
    } else if (isCharacter(event) && (isText || event.key !== " ")) {
      rush = { text: (gap > GAP_MILLISECONDS ? "" : rush.text) + event.key, at: event.timeStamp, target };
      target.focus({ preventScroll: true });
    }
  }

  /**
   * Whether the key has done its work here.
   * @param {HTMLInputElement} target
   * @param {string} fast
   * @param {string} key
   */
  function end(target, fast, key) {
    const [whole, start] = [target.value.trim(), target.value.lastIndexOf(fast)];
    const typed = start < 0 ? "" : target.value.slice(0, start) + target.value.slice(start + fast.length);
    const isScan = start >= 0 && fast.length >= SHORTEST_SCAN[/\d/.test(typed) ? "afterDigits" : "alone"];
    const enter = (/** @type {string} */ text, left = "") => ((target.value = left), onEntry(text), true);
    if (target === field || target.name === "id") {
      if (isScan && isId(fast) && (whole === fast || !isId(whole))) return enter(fast, typed);
      // A card that nobody has is the latecomer's own, and its Enter must not send the form.
      if (target !== field) return isScan;
      // A person's Tab only leaves the field.
      return Boolean(whole) && (key === "Enter" || whole === fast || isId(whole)) && enter(whole);
    }
    // In the latecomer's other fields, a name or a section called "101" is no card.
    const isCard = /^\S*\d\S*$/.test(fast) && (isId(fast) || fast.length >= SHORTEST_SCAN.afterDigits);
    return isScan && isCard && enter(fast, typed);
  }

  addEventListener("keydown", onKey, { capture: true, signal });
}
