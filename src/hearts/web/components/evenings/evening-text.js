/** What the screens say about an evening. */

import { formatTenths, joinList, pluralize } from "../../format.js";
import { formatPercentage } from "../game-night/standings-table.js";

/** @import { EveningState, EveningStandingsRow, EveningSummary, EveningTableState } from "../../protocol.js" */

export const POLL_INTERVAL_MS = 2000;

/** @param {EveningSummary} summary */
export function describePhase({ phase, round_number, round_count }) {
  return {
    registration: "Open for entries",
    playing: `Round ${round_number} of ${round_count}`,
    break: `After round ${round_number} of ${round_count}`,
    finished: "Finished",
  }[phase];
}

/** "Duplicate · 4 rounds of 3 deals". @param {EveningState} evening */
export function describeFormat({ summary, deals_per_round }) {
  const length = `${pluralize(summary.round_count, "round")} of ${pluralize(deals_per_round, "deal")}`;
  return summary.is_duplicate ? `Duplicate · ${length}` : length;
}

/** @param {EveningState} evening */
export function describeWinners({ standings }) {
  const names = standings.filter(({ rank }) => rank === 1).map(({ name }) => name);
  if (names.length === 0) return "No deal was counted";
  return `${joinList(names)} ${names.length === 1 ? "wins" : "share the win"}`;
}

/** @param {EveningSummary} summary */
export const describeScoring = ({ is_duplicate }) =>
  is_duplicate
    ? "A score is how often a player did better than those with the same cards at other tables."
    : "The fewest points a deal wins.";

/** @type {(summary: EveningSummary, row: EveningStandingsRow) => string} */
export const formatAverage = ({ is_duplicate }, { average }) =>
  is_duplicate ? formatPercentage(average) : formatTenths(average);

/** "Ann, Bob and 2 bots". @param {EveningTableState} table */
export function describePlayers({ names }) {
  const people = names.filter((name) => name !== null);
  const botCount = names.length - people.length;
  if (botCount === 0) return joinList(people);
  return joinList([...people, botCount === 1 ? "a bot" : `${botCount} bots`]);
}

/** @type {(table: EveningTableState, dealCount: number) => string} */
export function describeTableProgress({ status, finished_deal_count }, dealCount) {
  if (status === "finished") return "Finished";
  return status === "closed" ? "Closed" : `Deal ${finished_deal_count + 1} of ${dealCount}`;
}
