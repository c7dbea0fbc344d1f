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
  /** When a key last ended a scan or an entry. */
  let endedAt = -Infinity;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const focused = document.activeElement;
    const isText = focused instanceof HTMLInputElement && focused.type === "text" && !focused.readOnly;
    const target = isText ? focused : field;
    const gap = rush.target === target ? event.timeStamp - rush.at : Infinity;
    if (isShortcut(event)) return;
    if (endsScan(event)) {
      const fast = gap > END_MILLISECONDS ? "" : rush.text.trim();
      // Some scanners end with two such keys. The second must not act on what a person has half typed.
      const isSecond = !rush.text && event.timeStamp - endedAt < END_MILLISECONDS;
      if (isSecond || (isText && end(target, fast, event.key))) {
        event.preventDefault();
        endedAt = event.timeStamp;
      }
      rush = { text: "", at: 0, target };
    } else if (isCharacter(event) && (isText || event.key !== " ")) {
      rush = { text: (gap > GAP_MILLISECONDS ? "" : rush.text) + event.key, at: event.timeStamp, target };
      target.focus({ preventScroll: true });
    }
  }

  /**
   * Acts on an Enter or a Tab in a field, and says whether it did.
   * @param {HTMLInputElement} target
   * @param {string} fast The last of its text that came at a scanner's speed.
   * @param {string} key
   */
  function end(target, fast, key) {
    const [whole, start] = [target.value.trim(), target.value.lastIndexOf(fast)];
    const typed = start < 0 ? "" : target.value.slice(0, start) + target.value.slice(start + fast.length);
    const isScan = start >= 0 && fast.length >= SHORTEST_SCAN[/\d/.test(typed) ? "afterDigits" : "alone"];
    const isForIds = target === field || target.name === "id";
    // In the latecomer's other fields, a name or a section called "101" is no card.
    const isCard = isForIds
      ? isId(fast) && (whole === fast || !isId(whole))
      : /^\S*\d\S*$/.test(fast) && (isId(fast) || fast.length >= SHORTEST_SCAN.afterDigits);
    if (isScan && isCard) {
      target.setRangeText("", start, start + fast.length);
      const ownId = /** @type {HTMLInputElement | null | undefined} */ (target.form?.elements.namedItem("id"));
      // A card that nobody has is the latecomer's own.
      if (ownId?.value === "" && !isId(fast)) ownId.value = fast;
      else onEntry(fast);
      return true;
    }
    // The Enter of the latecomer's own card must not send the form.
    if (target !== field) return isForIds && isScan;
    // A person's Tab only leaves the field.
    if (!whole || !(key === "Enter" || whole === fast || isId(whole))) return false;
    field.value = "";
    onEntry(whole);
    return true;
  }

  addEventListener("keydown", onKey, { capture: true, signal });
}
