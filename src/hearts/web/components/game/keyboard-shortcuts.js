import { getPreferences } from "../../preferences.js";
import {
  describeCurrentTrick,
  describeGameLength,
  describeHand,
  describeStatus,
  describeTotals,
} from "../../state/status-text.js";
import { isDialogOpen } from "../../ui/dialog.js";
import { useWindowEvent } from "../../ui/hooks.js";

/**
 * Handles the table's keys while no dialog is open. help-dialog.js lists them for the player.
 * @param {import("./game-view.js").GameProps} props
 * @param {{ current: import("../../table/hand-controls.js").HandHandle | null }} handRef
 */
export function useKeyboardShortcuts({ position, actions, onOpenDialog }, handRef) {
  /** @param {string} text */
  const showMessage = (text) => actions.dispatch({ type: "show_message", message: { text } });
  /** The arguments of `moveFocus`, by key. @type {Record<string, [1 | -1, boolean]>} */
  const focusMoves = {
    ArrowLeft: [-1, true],
    ArrowRight: [1, true],
    ArrowUp: [1, false],
    ArrowDown: [-1, false],
  };
  /** @type {Record<string, () => unknown>} */
  const letterHandlers = {
    h: () => showMessage(describeHand(position)),
    t: () => showMessage(`${describeCurrentTrick(position)} ${describeStatus(position)}`),
    s: () =>
      showMessage(`${describeTotals(position)} Playing ${describeGameLength(position.table)}.`),
    l: () => position.deal.last_trick && onOpenDialog("lastTrick"),
    p: () => actions.dispatch({ type: "submit_pass" }),
    f: actions.finishDeal,
    i: actions.requestHint,
    u: actions.undoMove,
    "?": () => onOpenDialog("help"),
  };

  useWindowEvent("keydown", (event) => {
    const { key } = event;
    if (isDialogOpen() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" || key === " ") {
      const isOnControl = /** @type {Element} */ (event.target).matches(
        "a, button:not([data-card])",
      );
      // A key that is held down, or that skips a pause, must not also play a card.
      if (event.repeat || (!isOnControl && actions.skipPause())) event.preventDefault();
    } else if (key === "Escape") {
      actions.dispatch({ type: "dismiss_message" });
    } else if (key in focusMoves) {
      event.preventDefault();
      handRef.current?.moveFocus(...focusMoves[key]);
    } else if (getPreferences().keys) {
      letterHandlers[key.toLowerCase()]?.();
    }
  });
}
