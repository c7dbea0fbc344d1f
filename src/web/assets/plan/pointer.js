// Turns clicks, drags, taps and keys on the chart into picking somebody up and putting them down.

/** A second press on one seat within this time is half of a double click. */
const DOUBLE_CLICK_MILLISECONDS = 500;

/**
 * It listens to the mouse's events, which a finger gives only for a tap.
 * @param {import("./chart.js").Chart} chart
 * @param {import("./mover.js").Mover} mover
 * @param {AbortSignal} signal
 * @returns {(place: [number, number]) => void} Presses a cell.
 */
export function followPointer(chart, mover, signal) {
  let last = { key: "", time: 0 };
  /** @type {string | null} The seat on which a drag began. */
  let origin = null;
  const keyOf = (/** @type {[number, number]} */ place) => `${chart.drawn?.layout.name} ${place}`;
  const placeOf = (/** @type {MouseEvent} */ event) => chart.drawn?.grid.at(event.target);

  /** @param {[number, number]} place */
  function press(place) {
    const [key, time, target] = [keyOf(place), performance.now(), chart.seatAt(place)];
    const isRepeat = key === last.key && time - last.time < DOUBLE_CLICK_MILLISECONDS;
    last = { key, time };
    if (!isRepeat && target) mover.press(target);
  }

  /** @param {MouseEvent} event */
  function onDown(event) {
    const [place, wasHolding] = [placeOf(event), mover.held !== null];
    if (!place || event.button !== 0 || event.detail > 1) return;
    press(place);
    origin = !wasHolding && mover.held ? keyOf(place) : null;
  }

  /** @param {MouseEvent} event */
  function onMove(event) {
    const place = placeOf(event);
    const room = event.target instanceof HTMLElement && event.target.dataset.room;
    if (place) mover.hover(chart.seatAt(place));
    else if (origin && room && room !== chart.drawn?.layout.name) chart.showRoom(room);
  }

  /** @param {MouseEvent} event */
  function onUp(event) {
    const [place, began] = [placeOf(event), origin];
    origin = null;
    if (!began || (place && keyOf(place) === began)) return;
    if (place && chart.seatAt(place)) press(place);
    else mover.putDown();
  }

  addEventListener("mousedown", onDown, { signal });
  addEventListener("mousemove", onMove, { signal });
  addEventListener("mouseup", onUp, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && mover.putDown(), { signal });
  return press;
}
