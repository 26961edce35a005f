/**
 * Discards the second half of a double tap, double click or repeated Enter if the interface changed
 * after the first half, so that it cannot activate a control that the player has not seen.
 */

const CONTROL_SELECTOR = "a, button, input, select, summary, dialog";
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_DISTANCE_PX = 24;
const REPEATED_KEY_MS = 800;

/** @param {EventTarget | null} target */
const findControl = (target) =>
  target instanceof Element ? target.closest(CONTROL_SELECTOR) : null;

/** @param {Event} event */
function discardEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function installInputGuard() {
  guardPointer();
  guardKeyboard();
}

function guardPointer() {
  /** @typedef {{ event: PointerEvent, control: Element | null }} Press */
  /** @type {Press | undefined} */
  let previousPress;
  /** @type {Press | undefined} */
  let currentPress;

  /** @param {PointerEvent} event */
  const recordPress = (event) => {
    previousPress = currentPress;
    currentPress = { event, control: findControl(event.target) };
  };

  /** @param {MouseEvent} click */
  const checkClick = (click) => {
    // `detail` is the click count, and is 0 for a key or an assistive tool.
    if (!click.detail || !previousPress || !currentPress) return;
    const first = previousPress.event;
    const second = currentPress.event;
    const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
    const isDoubleTap =
      second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_DISTANCE_PX;
    if (second.pointerType === "mouse" ? click.detail < 2 : !isDoubleTap) return;
    const control = findControl(click.target);
    const controlAtFirstPress = findControl(document.elementFromPoint(first.x, first.y));
    if (!control || control === previousPress.control || control !== controlAtFirstPress) return;
    currentPress.control = previousPress.control;
    discardEvent(click);
  };

  addEventListener("pointerdown", recordPress, { capture: true });
  addEventListener("click", checkClick, { capture: true });
}

function guardKeyboard() {
  /** The dialog, if any, that received the first key of a rapid sequence. @type {Element | null} */
  let sequenceScope = null;
  let lastKeyTime = Number.NEGATIVE_INFINITY;

  /** @param {KeyboardEvent} event */
  const checkKey = (event) => {
    const isActivation = event.key === "Enter" || event.key === " ";
    const isRepeated = event.repeat || event.timeStamp - lastKeyTime < REPEATED_KEY_MS;
    lastKeyTime = isActivation ? event.timeStamp : Number.NEGATIVE_INFINITY;
    if (!isActivation) return;
    const scope = /** @type {Element} */ (event.target).closest("dialog");
    if (isRepeated && scope && scope !== sequenceScope) discardEvent(event);
    else sequenceScope = scope;
  };

  addEventListener("keydown", checkKey, { capture: true });
}
