// Ignores a tap that was meant for what was on the screen a moment ago, such as the second of a
// double tap. It goes by when the finger came down, as a busy page hears of that late.

/** Longer than the gap in a double tap. */
const GUARD_MS = 500;
/** For a screen that must be read before it is answered. */
const LONG_GUARD_MS = 1000;
/** A long guard lasts until the tapping has stopped for this long. */
const PAUSE_MS = 700;
/** How far apart, in pixels, the taps of a double tap may be. */
const SPOT_SIZE = 24;

let screenGuard = { end: 0, isLong: false };
let spotGuard = { end: 0, x: 0, y: 0 };
let guardTimer = 0;
/** @type {PointerEvent | null} The press that the next click ends. */
let lastPress = null;

/** @param {boolean} isLong */
export function guardScreen(isLong) {
  screenGuard = { end: performance.now() + (isLong ? LONG_GUARD_MS : GUARD_MS), isLong };
  showGuard();
}

/** For a button that moves another under the finger. Taps elsewhere still count. */
export function guardSpot() {
  if (lastPress)
    spotGuard = { end: performance.now() + GUARD_MS, x: lastPress.clientX, y: lastPress.clientY };
}

function showGuard() {
  const { body } = document;
  body.setAttribute("data-guarded", "");
  clearTimeout(guardTimer);
  guardTimer = window.setTimeout(
    () => body.removeAttribute("data-guarded"),
    Math.ceil(screenGuard.end - performance.now()),
  );
}

/** @param {MouseEvent | KeyboardEvent} press */
function isTooSoon(press) {
  if (press.timeStamp < screenGuard.end) return true;
  const { end, x, y } = spotGuard;
  const isAtSpot =
    "clientX" in press && Math.hypot(press.clientX - x, press.clientY - y) < SPOT_SIZE;
  return isAtSpot && press.timeStamp < end;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent | KeyboardEvent} press */
function checkPress(press) {
  if (!isTooSoon(press)) return;
  ignore(press);
  if (screenGuard.isLong && press.timeStamp < screenGuard.end) {
    screenGuard.end = Math.max(screenGuard.end, press.timeStamp + PAUSE_MS);
    showGuard();
  }
}

export function guardTaps() {
  const first = { capture: true };
  addEventListener("pointerdown", (press) => checkPress((lastPress = press)), first);
  // A list opens as the button goes down.
  addEventListener("mousedown", (event) => isTooSoon(lastPress ?? event) && ignore(event), first);
  addEventListener(
    "click",
    (click) => {
      const press = lastPress ?? click;
      // A key's click has no `detail`, and is checked as the key goes down.
      if (click.detail === 0) lastPress = null;
      else if (isTooSoon(press)) ignore(click);
    },
    first,
  );
  // A screen reader may click without a press.
  addEventListener("click", () => (lastPress = null));
  addEventListener(
    "keydown",
    (key) => {
      const isOnButton = key.target instanceof Element && key.target.matches("button, a, summary");
      if (!isOnButton || !["Enter", " "].includes(key.key)) return;
      // A key that is held down would go on to play the next turn.
      if (key.repeat) ignore(key);
      else checkPress(key);
    },
    first,
  );
}
