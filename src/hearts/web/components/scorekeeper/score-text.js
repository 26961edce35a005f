/** The sentences and labels of the scorekeeper. */

import { formatScore, joinList } from "../../format.js";

/** @import { ScoreSheetState, UpcomingDeal } from "../../protocol.js" */

/** @param {Pick<ScoreSheetState, "teams" | "names">} sheet */
export const getTeamNames = ({ teams, names }) =>
  teams.map((seats) => seats.map((seat) => names[seat]).join(" & "));

/** "Ann wins with 42". @param {{ names: string[], winners: number[], totals: number[] }} result */
export function describeWinners({ names, winners, totals }) {
  const winnerNames = joinList(winners.map((seat) => names[seat]));
  return `${winnerNames} ${winners.length > 1 ? "win" : "wins"} with ${formatScore(totals[winners[0]])}`;
}

/** @type {Record<string, string>} */
const PASS_TEXT = { hold: "No pass", scatter: "Pass one card to each player" };

/** "Ann deals. Pass left." @type {(names: string[], deal: UpcomingDeal) => string} */
export const describeDeal = (names, { dealer, passing }) =>
  `${names[dealer]} deals. ${PASS_TEXT[passing] ?? `Pass ${passing}`}.`;

/** "Ann 12, Bob 30." @param {ScoreSheetState} sheet */
export function describeTotals(sheet) {
  const totals = sheet.teams.map(([seat]) => formatScore(sheet.totals[seat]));
  return `${getTeamNames(sheet)
    .map((name, team) => `${name} ${totals[team]}`)
    .join(", ")}.`;
}
