// When the page is drawn: soon after any change to the state, but never under a pressed control.

const CONTROLS = "button, a, label, summary, input";

let draw = () => {};
let [isDue, isPressed] = [false, false];

/** @param {() => void} everything Draws the whole window from the state. */
export const drawWith = (everything) => void (draw = everything);

function flush() {
  if (!isDue || isPressed) return;
  isDue = false;
  draw();
}

export function redraw() {
  isDue = true;
  queueMicrotask(flush);
}

// A control that moved while it was pressed would lose its click.
addEventListener(
  "pointerdown",
  ({ target, button }) => (isPressed = button === 0 && target instanceof Element && Boolean(target.closest(CONTROLS))),
  true,
);
for (const end of ["pointerup", "pointercancel", "dragend", "contextmenu", "keydown"]) {
  // The click, and a tick's change, follow the release at once.
  addEventListener(end, () => isPressed && setTimeout(() => ((isPressed = false), flush())), true);
}

/** @type {EventTarget | null} */
let clicked = null;
// The second half of a double click must not land on whatever has taken the place of the first's target.
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    const target = control instanceof HTMLLabelElement ? control.control : control;
    if (event.detail < 2) clicked = target;
    else if (target && target !== clicked) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
