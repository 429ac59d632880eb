// Keeps the keyboard's place while the screen is redrawn.

/** @type {Element[]} The control that had the focus, and those before it, the nearest first. */
let focusTrail = [];

export function rememberFocus() {
  const screen = document.querySelector("#screen:not([inert])");
  if (!screen) return;
  const controls = [...screen.querySelectorAll("button, select, input, summary, a")];
  // On a phone, a list that is given the focus would open.
  const place = controls.findIndex((control) => control.matches(":focus-visible"));
  focusTrail = controls.slice(0, place + 1).reverse();
}

/** A control may take itself away, and a screen that is held has no focus. */
export function restoreFocus() {
  const nearest = focusTrail.find(
    (control) => control.isConnected && !control.matches(":disabled"),
  );
  if (nearest instanceof HTMLElement) nearest.focus({ preventScroll: true });
}
