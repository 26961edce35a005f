import { requestJson } from "../api.js";
import { ConfirmDialog } from "../ui/dialog.js";
import { h } from "../view/index.js";

/**
 * Asks before the player gives up a seat.
 * @param {object} props
 * @param {{ id: string, solo: boolean, phase: string, practice: unknown }} props.table
 * @param {() => unknown} props.onLeft
 * @param {() => void} props.onClose
 */
export function LeaveConfirmation({ table: { id, solo, phase, practice }, onLeft, onClose }) {
  const leave = async () => {
    await requestJson("DELETE", `/api/tables/${id}`);
    await onLeft();
  };
  const isInGame = phase === "playing" || phase === "between";
  const soloText = practice
    ? "This deal closes."
    : "The game ends here, and you cannot come back to it.";
  const sentences = [
    solo ? soloText : "You give up your seat.",
    isInGame && !solo && "A bot takes it.",
    isInGame &&
      !practice &&
      "If the game is rated, leaving after its first deal counts as last place.",
  ];
  return h(ConfirmDialog, {
    title: "Leave this game?",
    message: sentences.filter(Boolean).join(" "),
    cancelLabel: "Stay",
    confirmLabel: "Leave",
    onConfirm: leave,
    onClose,
  });
}
