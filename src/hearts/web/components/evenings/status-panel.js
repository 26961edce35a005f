/** Where an evening stands, and the one thing that this player should do next. */

import { pluralize } from "../../format.js";
import { Button } from "../../ui/controls.js";
import { h } from "../../view/index.js";
import { NameForm } from "../name-form.js";
import { BreakCountdown } from "./break-countdown.js";
import { describeFormat, describePhase, describeWinners } from "./evening-text.js";

/** @import { EveningRequest, EveningState, Session } from "../../protocol.js" */

/**
 * @typedef {object} EveningContext the props of every panel on an evening's screen
 * @property {string} path the evening's API path
 * @property {EveningState} evening
 * @property {(command: EveningRequest["command"]) => Promise<void>} sendCommand
 */

/** @param {EveningContext & { session: Session }} props */
export function StatusPanel(props) {
  const { evening } = props;
  const { phase } = evening.summary;
  const activeCount = evening.entrants.filter(({ status }) => status === "active").length;
  const details = {
    registration: `${pluralize(activeCount, "player")} so far`,
    playing: undefined,
    break: h(BreakCountdown, { evening }),
    finished: undefined,
  }[phase];
  return h(
    "section",
    { class: "panel stack evening-status" },
    h(
      "div",
      { class: "felt-surface" },
      h("p", { class: "overline" }, describeFormat(evening)),
      h(
        "h2",
        { "aria-live": "polite" },
        phase === "finished" ? describeWinners(evening) : describePhase(evening.summary),
      ),
      details && h("p", null, details),
    ),
    phase !== "finished" && h(NextStep, props),
  );
}

/** @param {EveningContext & { session: Session }} props */
function NextStep({ evening: { summary, you, seat }, sendCommand, session }) {
  /** @param {string} text */
  const say = (text) => h("p", null, text);
  /** @param {string} name */
  const enter = (name) => sendCommand({ type: "enter", name });
  const nextRound = summary.round_number + 1;
  const hasNextRound = nextRound <= summary.round_count;
  if (seat && !seat.is_finished) {
    const label = `Go to table ${seat.table_index + 1}`;
    return h(Button, { variant: "primary", href: `/t/${seat.table}` }, label);
  }
  if (you?.status === "removed") return say("The organiser has removed you from this evening.");
  if (seat && (you?.status === "active" || !hasNextRound)) {
    return say("Your table has finished. Stay on this page while the others do.");
  }
  if (!hasNextRound) return say("The last round is in play.");
  if (you?.status === "active") {
    const start = nextRound > 1 ? `You play in round ${nextRound}.` : `You are in, ${you.name}.`;
    return say(`${start} Stay on this page, and it takes you to your table.`);
  }
  if (you) {
    return [
      say("You are sitting out. Your results stay in the standings."),
      h(
        Button,
        { variant: "primary", onClick: () => enter(you.name) },
        `Play in round ${nextRound}`,
      ),
    ];
  }
  return [
    nextRound > 1 && say(`You can still join, from round ${nextRound}.`),
    h(NameForm, { session, submitLabel: "Join", onSubmit: enter }),
  ];
}
