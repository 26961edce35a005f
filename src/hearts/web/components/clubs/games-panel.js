/** A season's games, with every change that was made to them. */

import { requestJson } from "../../api.js";
import { formatScore } from "../../format.js";
import { Button, joinClasses, Panel } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { Field, NumberInput } from "../../ui/form-controls.js";
import { useRequest } from "../../ui/hooks.js";
import { Icon } from "../../ui/icons.js";
import { h, useMemo, useState } from "../../view/index.js";
import { FormDialog, TextField } from "../game-night/form-dialog.js";

/** @import { ClubChange, ClubGame, ClubGamePage } from "../../protocol.js" */
/** @import { ComponentChildren } from "../../view/index.js" */
/** @import { ClubContext } from "./club-context.js" */

/** @typedef {{ game: ClubGame, sendCommand: ClubContext["sendCommand"], onClose: () => void }} GameDialogProps */

const MAX_REASON_LENGTH = 120;
const KIND_LABELS = { table: "Online", sheet: "Score sheet", evening: "Evening" };
const ACTION_LABELS = {
  corrected: "Corrected",
  voided: "Voided",
  restored: "Restored",
  sheet_edited: "Changed on the score sheet",
  sheet_reopened: "Reopened on the score sheet",
};
const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {ClubContext} context */
export function GamesPanel(context) {
  return h(
    Panel,
    null,
    h("div", { class: "panel-heading" }, h("h2", null, "Games"), context.seasonSelect),
    h(GamePage, { key: context.season, context, beforeId: "" }),
  );
}

/**
 * One page of games, and on request the next.
 * @param {{ context: ClubContext, beforeId: number | "" }} props
 * @returns {ComponentChildren}
 */
function GamePage({ context, beforeId }) {
  const { path, club, season } = context;
  const [isNextShown, setIsNextShown] = useState(false);
  /** @returns {Promise<ClubGamePage>} */
  const fetchPage = () => requestJson("GET", `${path}/games?season=${season}&before=${beforeId}`);
  const key = useMemo(() => ({}), [club, beforeId]);
  const { value: page, errorMessage } = useRequest(fetchPage, key);
  if (!page) return errorMessage && h("p", { class: "error-message" }, errorMessage);
  const lastGame = page.games.at(-1);
  if (!lastGame) {
    const text =
      "No games yet. A game counts if it is scored for the club, or played by two or more " +
      "members at one of its tables or evenings.";
    return h("p", { class: "muted" }, text);
  }
  const nextPage = isNextShown
    ? h(GamePage, { context, beforeId: lastGame.id })
    : h(Button, { onClick: () => setIsNextShown(true) }, "Earlier games");
  return [
    page.games.map((game) => h(GameItem, { key: game.id, game, context })),
    page.has_more && nextPage,
  ];
}

/** @param {{ game: ClubGame, context: ClubContext }} props */
function GameItem({ game, context: { club, isOrganiser, sendCommand } }) {
  const seats = game.seats.map(({ name, member, total, won }) =>
    h(
      "li",
      { class: joinClasses(member === club.you.id && "own") },
      h("span", { title: name }, name),
      h(
        "strong",
        null,
        formatScore(total),
        won && [h(Icon, { name: "crown" }), h("span", { class: "visually-hidden" }, " won")],
      ),
    ),
  );
  const kindLabel = KIND_LABELS[game.kind];
  const statusLabel = (game.is_void && "Void") || (game.is_reopened && "Unfinished");
  /** @type {(label: string, dialog: (props: GameDialogProps) => ComponentChildren) => ComponentChildren} */
  const renderAction = (label, dialog) =>
    h(
      Button,
      { variant: "small", onClick: () => openDialog(dialog, { game, sendCommand }) },
      label,
    );
  return h(
    "article",
    { class: joinClasses("club-game", statusLabel && "uncounted") },
    h(
      "p",
      { class: "muted" },
      `${dateTimeFormat.format(game.finished * 1000)} · `,
      game.sheet ? h("a", { href: `/score/${game.sheet}` }, kindLabel) : kindLabel,
      statusLabel && [" ", h("span", { class: "status-tag" }, statusLabel)],
    ),
    h("ul", null, seats),
    game.changes.map((change) => h("p", { class: "callout" }, describeChange(change))),
    isOrganiser &&
      h(
        "div",
        { class: "actions" },
        renderAction("Correct", CorrectionDialog),
        renderAction(game.is_void ? "Restore" : "Void", VoidDialog),
      ),
  );
}

/** @param {ClubChange} change */
function describeChange({ action, author, time, old_totals, reason }) {
  const hasNewTotals = action === "corrected" || action === "sheet_edited";
  return [
    `${ACTION_LABELS[action]} by ${author}, ${dateTimeFormat.format(time * 1000)}.`,
    hasNewTotals && ` It was ${old_totals.map(formatScore).join(", ")}.`,
    reason && [" ", h("q", null, reason)],
  ];
}

/** @param {{ value: string, onChange: (value: string) => void }} props */
const ReasonField = (props) =>
  h(TextField, {
    label: "Reason (optional)",
    required: false,
    maxLength: MAX_REASON_LENGTH,
    ...props,
  });

/** @param {GameDialogProps} props */
function CorrectionDialog({ game, sendCommand, onClose }) {
  const [totals, setTotals] = useState(
    /** @type {(number | null)[]} */ (game.seats.map(({ total }) => total)),
  );
  const [reason, setReason] = useState("");
  const onSubmit = () =>
    sendCommand({ type: "correct_result", game: game.id, totals: totals.map(Number), reason });
  const fields = game.seats.map(({ name }, seat) =>
    h(Field, {
      label: name,
      control: NumberInput,
      required: true,
      value: totals[seat],
      onChange: (/** @type {number | null} */ total) => setTotals((old) => old.with(seat, total)),
    }),
  );
  return h(
    FormDialog,
    { title: "Correct the result", submitLabel: "Save", onSubmit, onClose },
    h("p", { class: "muted" }, "Every member sees the old totals, and who changed them."),
    fields,
    h(ReasonField, { value: reason, onChange: setReason }),
  );
}

/** @param {GameDialogProps} props */
function VoidDialog({ game, sendCommand, onClose }) {
  const [reason, setReason] = useState("");
  const verb = game.is_void ? "Restore" : "Void";
  const effect = game.is_void ? "It counts again." : "It stays in the list, but no longer counts.";
  const onSubmit = () =>
    sendCommand({ type: "void_result", game: game.id, is_void: !game.is_void, reason });
  return h(
    FormDialog,
    { title: `${verb} this game?`, submitLabel: verb, onSubmit, onClose },
    h("p", { class: "muted" }, `${effect} Every member sees who did this.`),
    h(ReasonField, { value: reason, onChange: setReason }),
  );
}
