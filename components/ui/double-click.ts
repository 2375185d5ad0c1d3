const CONTROLS = "button, a[href], summary, label, [type=checkbox], [type=radio]";
const DOUBLE_CLICK_MS = 500;

/** The control that a pointer pressed last, and when. */
let pressed: { control: Element; at: number } | undefined;

/**
 * Makes the control that was just pressed ignore clicks until a double click would be over. Browsers count a mouse's
 * clicks, but not all of them count taps. Returns a function that enables the control again early.
 */
export function restPressedControl(): (() => void) | undefined {
  if (!pressed) return undefined;
  const { control, at } = pressed;
  const leftMs = at + DOUBLE_CLICK_MS - performance.now();
  pressed = undefined;
  if (leftMs <= 0) return undefined;
  const timer = setTimeout(wake, leftMs);
  function wake(): void {
    clearTimeout(timer);
    control.ariaDisabled = null;
  }
  control.ariaDisabled = "true";
  return wake;
}

function ignoreSecondClick(click: MouseEvent): void {
  const target = click.target instanceof Element ? click.target.closest(CONTROLS) : null;
  const control = target instanceof HTMLLabelElement ? target.control : target;
  // A click by the keyboard has the count 0.
  if (!control || click.detail === 0) return;
  if (click.detail > 1 || control.ariaDisabled === "true") {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else pressed = { control, at: click.timeStamp };
}

/**
 * Makes a double click count as one click, on every control. By the second click the button may mean the opposite, or
 * another may have moved under the pointer. Returns a function that stops this.
 */
export function countDoubleClicksOnce(): () => void {
  addEventListener("click", ignoreSecondClick, true);
  return () => removeEventListener("click", ignoreSecondClick, true);
}
