/** The controls that start and end an evening's rounds. */

import { pluralize } from "../../format.js";
import { Button, Panel } from "../../ui/controls.js";
import { ConfirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";

/** @import { EveningContext } from "./status-panel.js" */

/** @param {EveningContext} context */
export function OrganiserPanel(context) {
  const { evening } = context;
  const { phase } = evening.summary;
  if (!evening.may_advance || phase === "finished") return null;
  return h(
    Panel,
    { title: evening.is_organiser ? "Organiser" : "Nothing has happened for a while" },
    h(phase === "playing" ? RoundControls : BreakControls, context),
  );
}

/** @param {EveningContext} context */
function RoundControls({ evening: { summary, tables }, sendCommand }) {
  const openCount = tables.filter(({ status }) => status === "playing").length;
  const { round_number } = summary;
  const confirmEnd = () =>
    openDialog(ConfirmDialog, {
      title: `End round ${round_number} now?`,
      message: `This closes ${pluralize(openCount, "table")} in play. Finished deals count; the rest are not played.`,
      cancelLabel: "Let them play",
      confirmLabel: "End the round",
      onConfirm: () => sendCommand({ type: "end_round", round_number }),
    });
  return [
    h("p", { class: "muted" }, "The round ends by itself when the last table finishes."),
    h(Button, { onClick: confirmEnd }, "End the round now"),
  ];
}

/** @param {EveningContext} context */
function BreakControls({ evening, sendCommand }) {
  const nextRound = evening.summary.round_number + 1;
  const activeCount = evening.entrants.filter(({ status }) => status === "active").length;
  const missingCount = nextRound === 1 ? evening.min_entrant_count - activeCount : 0;
  const start = () => sendCommand({ type: "start_round", round_number: nextRound });
  const confirmFinish = () =>
    openDialog(ConfirmDialog, {
      title: "Finish the evening?",
      message: "The remaining rounds are not played, and the standings are final.",
      cancelLabel: "Play on",
      confirmLabel: "Finish",
      onConfirm: () => sendCommand({ type: "finish_evening" }),
    });
  const advice =
    missingCount > 0
      ? `Waiting for ${pluralize(missingCount, "more player")}.`
      : "Bots fill any empty seats. Late arrivals join from the next round.";
  return [
    h("p", { class: "muted" }, advice),
    h(
      "div",
      { class: "actions" },
      h(
        Button,
        { variant: "primary", isDisabled: missingCount > 0, onClick: start },
        `Start round ${nextRound}`,
      ),
      evening.is_organiser && [
        evening.next_round_ms !== null &&
          h(Button, { onClick: () => sendCommand({ type: "pause_evening" }) }, "Take a break"),
        nextRound > 1 && h(Button, { onClick: confirmFinish }, "Finish early"),
      ],
    ),
  ];
}
