/** A table's seats, invitation and settings, as a dialog during a game. */

import { pluralize } from "../../format.js";
import { isHost } from "../../state/selectors.js";
import { Dialog } from "../../ui/dialog.js";
import { Field, Select, Switch } from "../../ui/form-controls.js";
import { h, useLayoutEffect, useState } from "../../view/index.js";
import { NameForm } from "../name-form.js";
import { stylesheets as qrCodeStylesheets } from "../qr-code-card.js";
import { InvitationCard } from "./invitation.js";
import { SeatList } from "./seat-list.js";

/** @import { TableSettings } from "../../protocol.js" */
/** @import { DialogProps, TableProps } from "../game/lazy-components.js" */

export const stylesheets = [new URL("./lobby.css", import.meta.url), ...qrCodeStylesheets];

const TIMER_SECONDS = [15, 30, 60, 120];

/** @param {DialogProps} props */
export default function TableManagementDialog({ onClose, ...props }) {
  const { table, session, state, actions } = props;
  const inviteForm = [
    h("p", { class: "muted" }, "Open this table to friends, and each can take over a bot’s seat."),
    h(NameForm, {
      session,
      submitLabel: "Invite",
      onSubmit: (name) => actions.send({ type: "invite", name }),
    }),
  ];
  const revision = `${table.removed.length}:${state.failureCount > 0}`;
  return h(
    Dialog,
    { title: "Seats and invitation", onClose },
    h(SeatList, props),
    table.solo
      ? inviteForm
      : table.you !== null && h(InvitationCard, { tableId: table.id, revision }),
    !table.solo && h(TableSettingsFields, props),
  );
}

/** Everybody sees the settings, and the host can change them. @param {TableProps} props */
export function TableSettingsFields({ table, state, actions }) {
  // Displayed until the server has it, so that a second change does not revert the first.
  const [sentSettings, setSentSettings] = useState(/** @type {TableSettings | null} */ (null));
  const settings = sentSettings ?? table.settings;
  const isConfirmed = JSON.stringify(sentSettings) === JSON.stringify(table.settings);
  useLayoutEffect(() => setSentSettings(null), [isConfirmed, state.failureCount, table.host]);
  /** @param {keyof TableSettings} name */
  const bind = (name) => ({
    value: settings[name],
    disabled: !isHost(table),
    onChange: (/** @type {unknown} */ value) => {
      const changed = { ...settings, [name]: value };
      setSentSettings(
        actions.send({ type: "configure", settings: changed }) ? changed : { ...settings },
      );
    },
  });
  const timerChoices = [...new Set([null, ...TIMER_SECONDS, settings.turn_seconds])].map(
    (seconds) => [seconds, seconds ? pluralize(seconds, "second") : "Off"],
  );
  return [
    h(Field, {
      label: "Turn timer",
      description: "A bot moves for whoever runs out.",
      control: Select,
      choices: timerChoices,
      ...bind("turn_seconds"),
    }),
    h(Field, {
      label: "Allow help",
      description: "Hints and the counting aid, for everyone.",
      control: Switch,
      ...bind("help_allowed"),
    }),
    h(Field, {
      label: "Lock the table",
      description: "Nobody new may sit down or watch.",
      control: Switch,
      ...bind("locked"),
    }),
  ];
}
