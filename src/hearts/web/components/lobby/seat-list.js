/** Who sits in each seat, with the host's controls. */

import { capitalize } from "../../format.js";
import { isHost } from "../../state/selectors.js";
import { Avatar } from "../../ui/avatar.js";
import { Button, IconButton } from "../../ui/controls.js";
import { ConfirmDialog, openDialog } from "../../ui/dialog.js";
import { Select } from "../../ui/form-controls.js";
import { h } from "../../view/index.js";

/** @import { TableProps } from "../game/lazy-components.js" */

/** @param {TableProps} props */
export function SeatList(props) {
  const { table, actions } = props;
  const seatRows = table.seats.map((_, seat) => h(SeatRow, { ...props, seat }));
  const removedRows = table.removed.map(({ player, name }) =>
    h(
      "li",
      { key: player },
      h("div", null, h("strong", null, name), h("span", { class: "muted" }, "Removed")),
      h(
        Button,
        { variant: "small", onClick: () => actions.send({ type: "readmit", player }) },
        "Let back in",
      ),
    ),
  );
  return [
    h("ol", { class: "seat-list" }, seatRows, removedRows),
    table.spectators > 0 && h("p", { class: "muted" }, `${table.spectators} watching.`),
    table.may_take_host &&
      table.phase !== "lobby" &&
      h(
        Button,
        { variant: "small", onClick: () => actions.send({ type: "take_host" }) },
        "Take over as host",
      ),
  ];
}

/** @param {TableProps & { seat: number }} props */
function SeatRow({ table, session, actions: { send }, seat }) {
  const { kind, name, level, present, team, player, portrait } = table.seats[seat];
  const isInLobby = table.phase === "lobby";
  const details = [
    seat === table.you && "You",
    seat === table.host && !table.solo && "Host",
    kind === "person" && !present && "Away",
    kind === "bot" && !isHost(table) && `${capitalize(String(level))} bot`,
    table.rules.partners && `Team ${team + 1}`,
  ];
  /** @type {[string | null, string][]} */
  const levelChoices = session.levels.map((choice) => [choice, capitalize(choice)]);
  if (isInLobby) levelChoices.unshift([null, "Open"]);
  const confirmRemoval = () =>
    openDialog(ConfirmDialog, {
      title: `Remove ${name}?`,
      message: "They cannot come back to this table unless you let them back in.",
      cancelLabel: "Keep",
      confirmLabel: "Remove",
      onConfirm: () => send({ type: "remove", seat, player }),
    });
  const hostControls = [
    kind !== "person" &&
      h(Select, {
        choices: levelChoices,
        value: level,
        "aria-label": `Bot in seat ${seat + 1}`,
        onChange: (chosen) => send({ type: "set_bot", seat, level: chosen }),
      }),
    kind === "person" &&
      seat !== table.you &&
      h(IconButton, { icon: "close", label: `Remove ${name}`, onClick: confirmRemoval }),
    isInLobby &&
      h(IconButton, {
        icon: "swap",
        label: `Move ${name ?? `empty seat ${seat + 1}`} along`,
        onClick: () => send({ type: "swap", a: seat, b: (seat + 1) % table.seats.length }),
      }),
  ];
  return h(
    "li",
    { "data-empty": kind === "empty" || undefined },
    name === null
      ? h("span", { class: "avatar" })
      : h(Avatar, { seat, name, isBot: kind === "bot", portrait }),
    h(
      "div",
      null,
      h("strong", null, name ?? "Empty"),
      h("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
    ),
    isHost(table) && hostControls,
  );
}
