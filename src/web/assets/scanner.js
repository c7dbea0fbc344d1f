// A barcode scanner is a keyboard that types fast and ends with Enter or Tab. This catches it wherever the focus is.

/** No person keeps up keys this close together. */
const GAP_MILLISECONDS = 80;

/**
 * @param {HTMLInputElement} field Where keys go that no other field takes.
 * @param {(text: string) => boolean} isId Whether somebody has this id.
 * @param {(text: string) => void} onScan
 * @param {AbortSignal} signal
 */
export function listenForScans(field, isId, onScan, signal) {
  /** The keys that have come in a rush, and what their field held before them. */
  let burst = { text: "", before: "", at: 0, target: field };
  const looksLikeId = (/** @type {string} */ text) => isId(text) || /^\S*\d\S*$/.test(text);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const focused = document.activeElement;
    const isText = focused instanceof HTMLInputElement && focused.type === "text";
    const target = isText ? focused : field;
    if (event.ctrlKey !== event.altKey || event.metaKey || event.isComposing) return;
    if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey)) {
      if (isText && takeScan(target)) event.preventDefault();
      burst = { ...burst, text: "", at: 0 };
    } else if ([...(event.key ?? "")].length === 1 && (isText || event.key !== " ")) {
      if (event.timeStamp - burst.at > GAP_MILLISECONDS || burst.target !== target) {
        burst = { text: "", before: target.value, at: 0, target };
      }
      [burst.text, burst.at] = [burst.text + event.key, event.timeStamp];
      target.focus({ preventScroll: true });
    }
  }

  /**
   * Whether the field ends in a scan, which is then taken out of it.
   * @param {HTMLInputElement} target
   */
  function takeScan(target) {
    const whole = target.value.trim();
    const rushed = burst.target === target && target.value.includes(burst.text) ? burst.text.trim() : "";
    const isScanned = rushed.length > 2 && looksLikeId(rushed);
    if (target === field) {
      // A name that was left in the field is not part of the id. Digits may be.
      const text = !isId(whole) && isScanned && isId(rushed) && !/\d/.test(burst.before) ? rushed : whole;
      if (!looksLikeId(text)) return false;
      field.value = "";
      onScan(text);
    } else if (isScanned && target.name === "id" && !isId(rushed)) {
      target.value = rushed;
    } else if (target.name === "name" ? isScanned || (isId(whole) && /\d/.test(whole)) : isScanned && isId(rushed)) {
      target.value = isScanned ? burst.before : "";
      onScan(isScanned ? rushed : whole);
    } else {
      return false;
    }
    return true;
  }

  addEventListener("keydown", onKey, { capture: true, signal });
}
