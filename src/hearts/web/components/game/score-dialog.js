/** The score sheet's dialog: on request during a deal, after each deal, and after the game. */

import { isHost } from "../../state/selectors.js";
import { getScoresTitle } from "../../state/status-text.js";
import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";
import { Countdown } from "./countdown.js";
import NextDealButton from "./next-deal-button.js";
import { ScoreSheet } from "./score-sheet.js";

/** @import { TableState } from "../../protocol.js" */
/** @import { DialogProps } from "./lazy-components.js" */

export const stylesheets = [new URL("./dialogs.css", import.meta.url)];

/** @param {DialogProps} props */
export default function ScoreDialog(props) {
  const { displayed: position, rules } = props.state;
  if (!position) return null;
  const { table, deadline } = position;
  const footer = table.phase !== "playing" && [
    deadline !== undefined &&
      h(
        "p",
        { class: "muted next-deal-timer" },
        "The next deal starts in ",
        h(Countdown, { deadline }),
      ),
    h(ResultActions, { ...props, table }),
  ];
  return h(
    Dialog,
    {
      title: getScoresTitle(table),
      className: `scores-${table.phase}`,
      onClose: props.onClose,
      footer,
    },
    h(ScoreSheet, { position, rules }),
  );
}

/** @param {DialogProps & { table: TableState }} props */
function ResultActions({ table, state, actions: { send }, onOpenDialog }) {
  const isOver = table.phase === "over";
  const canManage = isHost(table) && !table.solo;
  const isReady = table.you !== null && table.seats[table.you].ready;
  const unreadCount = state.unreadChat.length;
  return [
    table.practice?.kind === "guided"
      ? h(Button, { variant: "primary", href: "/new" }, "Play a real game")
      : h(NextDealButton, { table, variant: "primary", send }),
    canManage && isReady && h(Button, { onClick: () => send({ type: "start" }) }, "Deal now"),
    canManage &&
      isOver &&
      h(Button, { onClick: () => send({ type: "to_lobby" }) }, "Change seats or rules"),
    !table.solo &&
      h(
        Button,
        { icon: "chat", onClick: () => onOpenDialog("chat") },
        unreadCount ? `Chat (${unreadCount})` : "Chat",
      ),
    table.solo && isOver && h(Button, { href: "/" }, "Home"),
  ];
}
