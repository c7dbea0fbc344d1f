// A barcode scanner is a keyboard that types fast and ends with Enter or Tab. This catches it wherever the focus is.

/** No person keeps up keys this close together. */
const GAP_MILLISECONDS = 80;
/** No scanner is this slow, so what was typed before such a pause is no part of a scan. */
const PAUSE_MILLISECONDS = 500;

/**
 * @param {HTMLInputElement} field Where keys go that no other field takes.
 * @param {(text: string) => boolean} isId Whether somebody has this id.
 * @param {(text: string) => void} onScan
 * @param {AbortSignal} signal
 */
export function listenForScans(field, isId, onScan, signal) {
  /** The latest keys in one field: those that came in a rush, and all since the last pause. */
  let keys = { rush: "", run: "", at: 0, target: field };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const focused = document.activeElement;
    const isText = focused instanceof HTMLInputElement && focused.type === "text" && !focused.readOnly;
    const target = isText ? focused : field;
    if (event.ctrlKey !== event.altKey || event.metaKey || event.isComposing) return;
    if (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey)) {
      if (isText && takeScan(target)) event.preventDefault();
      keys = { rush: "", run: "", at: 0, target };
    } else if ([...(event.key ?? "")].length === 1 && (isText || event.key !== " ")) {
      const gap = keys.target === target ? event.timeStamp - keys.at : Infinity;
      const rush = (gap > GAP_MILLISECONDS ? "" : keys.rush) + event.key;
      keys = { rush, run: (gap > PAUSE_MILLISECONDS ? "" : keys.run) + event.key, at: event.timeStamp, target };
      target.focus({ preventScroll: true });
    }
  }

  /**
   * Whether the field ends in a scan, which is then taken out of it.
   * @param {HTMLInputElement} target
   */
  function takeScan(target) {
    const whole = target.value.trim();
    const [run, rush] = [keys.run, keys.rush].map((text) =>
      keys.target === target && whole.includes(text.trim()) ? text.trim() : "",
    );
    // Digits just before a rush may be the start of a longer id.
    const isRushWhole = rush.length > 2 && !/\d/.test(run.slice(0, -rush.length));
    const known = [whole, run, isRushWhole ? rush : ""].find((text) => text && isId(text));
    const unknown = isRushWhole && /^\S*\d\S*$/.test(rush) ? rush : /^\d{5,}$/.test(run) ? run : "";
    if (target === field) {
      if (whole) onScan(known ?? (unknown || whole));
      return Boolean(whole);
    }
    // In the latecomer's form, a section called "2" is no scan, and an id that is typed is the latecomer's own.
    const isOwnId = target.name === "id";
    const scan = known && (isOwnId ? known === rush : known.length > 2 && /\d/.test(known)) ? known : unknown;
    if (!scan) return false;
    if (isOwnId && !isId(scan)) {
      target.value = scan;
    } else {
      target.value = target.value.replace(scan, "");
      onScan(scan);
    }
    return true;
  }

  addEventListener("keydown", onKey, { capture: true, signal });
}
