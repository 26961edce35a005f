/** The buttons beside the near seat. */

import { canMove, isDealtIn, isHelpAllowed } from "../../state/selectors.js";
import { Button, IconButton } from "../../ui/controls.js";
import { h } from "../../view/index.js";

/** An icon above the first word of its label. @param {Parameters<typeof IconButton>[0]} props */
const ToolbarButton = (props) => h(IconButton, props, props.label.split(" ")[0]);

/** @param {import("./game-view.js").GameProps} props */
export function Toolbar({ position, state, actions, onOpenDialog }) {
  const { table, deal } = position;
  const hasHelp = isHelpAllowed(table) && isDealtIn(table);
  const canSit = table.you === null && table.open_seats.length + table.claimable_seats.length > 0;
  const unreadCount = state.unreadChat.length;
  return h(
    "div",
    { class: "toolbar" },
    canSit &&
      h(Button, { variant: "gold small", onClick: () => onOpenDialog("sit") }, "Take a seat"),
    h(ToolbarButton, {
      icon: "cards",
      label: "Last trick",
      isDisabled: !deal.last_trick,
      onClick: () => onOpenDialog("lastTrick"),
    }),
    hasHelp &&
      h(ToolbarButton, {
        icon: "count",
        label: "Count cards",
        "aria-pressed": Boolean(deal.aid),
        onClick: actions.toggleCountingAid,
      }),
    table.solo &&
      h(ToolbarButton, {
        icon: "undo",
        label: "Undo",
        isDisabled: !deal.may_undo,
        onClick: actions.undoMove,
      }),
    hasHelp &&
      h(ToolbarButton, {
        icon: "hint",
        label: "Hint",
        isDisabled: !canMove(position),
        onClick: actions.requestHint,
      }),
    !table.solo &&
      h(ToolbarButton, {
        icon: "chat",
        label: "Chat",
        "aria-label": unreadCount ? `Chat, ${unreadCount} unread` : "Chat",
        "data-unread": unreadCount || undefined,
        onClick: () => onOpenDialog("chat"),
      }),
  );
}
