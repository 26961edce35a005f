/** A table with friends, before its game starts. */

import { pluralize } from "../../format.js";
import { isHost } from "../../state/selectors.js";
import { Button, Page, Panel } from "../../ui/controls.js";
import { h } from "../../view/index.js";
import { NameForm } from "../name-form.js";
import { RulesSummary } from "../rules-summary.js";
import { InvitationCard } from "./invitation.js";
import { SeatList } from "./seat-list.js";
import { ReturningPlayerOptions } from "./sit-dialog.js";
import { TableSettingsFields } from "./table-management.js";

/** @import { TableProps } from "../game/lazy-components.js" */

export { stylesheets } from "./table-management.js";

/** @param {TableProps} props */
export default function Lobby(props) {
  const { table, state, onOpenDialog } = props;
  const isSeated = table.you !== null;
  const rulesRow = h(
    "div",
    { class: "field" },
    state.rules && h(RulesSummary, { rules: state.rules }),
    isHost(table) &&
      h(Button, { variant: "small", onClick: () => onOpenDialog("rules") }, "Change rules"),
  );
  const revision = `${table.removed.length}:${state.failureCount > 0}`;
  return h(
    Page,
    { title: "The table" },
    !isSeated && h(Panel, null, h(JoinForm, props)),
    isSeated && h(Panel, null, h(InvitationCard, { tableId: table.id, revision })),
    h(Panel, null, h(SeatList, props)),
    h(Panel, null, rulesRow, h(TableSettingsFields, props)),
    h(
      "div",
      { class: "actions" },
      h(Button, { icon: "chat", onClick: () => onOpenDialog("chat") }, "Chat"),
      isSeated && h(Button, { onClick: () => onOpenDialog("leave") }, "Leave the table"),
    ),
    isSeated && h("footer", { class: "action-bar" }, h(StartControls, props)),
  );
}

/** @param {TableProps} props */
function JoinForm(props) {
  const { table, session, actions } = props;
  /** @param {string} name */
  const sit = (name) => actions.send({ type: "sit", name });
  return [
    h("h2", null, h("bdi", null, table.seats[table.host ?? 0].name), " invites you to play Hearts"),
    table.open_seats.length
      ? h(NameForm, { session, submitLabel: "Sit down", onSubmit: sit })
      : h("p", null, "Every seat is taken. You can stay and watch."),
    h(ReturningPlayerOptions, props),
  ];
}

/** @param {TableProps} props */
function StartControls({ table, actions }) {
  if (!isHost(table)) {
    return h("p", null, `Waiting for ${table.seats[table.host ?? 0].name} to start the game.`);
  }
  const emptyCount = table.seats.filter(({ kind }) => kind === "empty").length;
  const text = emptyCount
    ? `Bots will take ${pluralize(emptyCount, "empty seat")}.`
    : "Every seat is taken.";
  return [
    h("p", null, text),
    h(Button, { variant: "primary", onClick: () => actions.send({ type: "start" }) }, "Start"),
  ];
}
