// The second half of a double tap would land on whatever has taken the first one's place.
// Phones do not count taps as a mouse does its clicks, so this goes by time and place.

const DOUBLE_TAP = { milliseconds: 800, pixels: 24 };

/** @param {HTMLElement} area */
export function ignoreSecondTaps(area) {
  /** @type {MouseEvent | undefined} */
  let last;

  /** @param {MouseEvent} click */
  function onClick(click) {
    const isByKey = click.detail === 0;
    if (isByKey || !(click.target instanceof Element)) return;
    const isSecond =
      last &&
      click.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_TAP.pixels;
    if (isSecond) {
      click.preventDefault();
      click.stopPropagation();
    } else if (click.target.closest("button, a")) last = click;
  }

  area.addEventListener("click", onClick, { capture: true });
}
