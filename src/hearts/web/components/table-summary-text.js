import { formatScore, joinList } from "../format.js";

/** @import { TableSummary } from "../protocol.js" */

/** "Deal 3, you have 12". @param {TableSummary} table */
export function describeProgress({ phase, seat, totals, deals_played, practice }) {
  if (practice) return practice;
  if (phase === "over") return "Finished, open for a rematch";
  if (phase === "lobby") return "Waiting to start";
  return `Deal ${deals_played + 1}, you have ${formatScore(totals[seat])}`;
}

/** "with Ann and Wren", or "" if the other seats are empty. @param {TableSummary} table */
export function describeCompany({ names, seat }) {
  const otherNames = names.flatMap((name, index) => (name && index !== seat ? [name] : []));
  return otherNames.length ? `with ${joinList(otherNames)}` : "";
}
