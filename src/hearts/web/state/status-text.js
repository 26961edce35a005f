/** The table's state as sentences, for the status line and for screen readers. */

import { getCardName, getRankName, SUIT_NAMES, sortHand } from "../cards.js";
import { capitalize, formatScore, joinList, pluralize } from "../format.js";
import { canPass, canPlay, getResultName, getSeatName, isDuplicateTable } from "./selectors.js";

/** @import { DealState, FinishedTrick, TableState } from "../protocol.js" */
/** @import { Position } from "./table-store.js" */

/**
 * "You and Wren".
 * @param {TableState} table
 * @param {number[]} seats
 * @param {typeof getSeatName} [getName]
 */
export function formatSeatNames(table, seats, getName = getSeatName) {
  const youFirst = seats.toSorted((a, b) => Number(b === table.you) - Number(a === table.you));
  return joinList(youFirst.map((seat) => getName(table, seat)));
}

/**
 * "You win", "Wren wins", "Wren and Lark win".
 * @param {TableState} table
 * @param {number[]} seats
 * @param {string} verb
 * @param {typeof getSeatName} [getName]
 */
function formatSubjectVerb(table, seats, verb, getName = getSeatName) {
  const subject = formatSeatNames(table, seats, getName);
  const isSingular = seats.length === 1 && subject !== "You";
  return `${subject} ${verb}${isSingular ? "s" : ""}`;
}

/** @param {string[]} cards */
export const formatCardNames = (cards) => joinList(cards.map(getCardName));

/**
 * @param {TableState} table
 * @param {FinishedTrick} trick
 */
export function describeFinishedTrick(table, { taker, points, cards }) {
  const queenText = cards.some(({ card }) => card === "QS") ? " and the Lady" : "";
  const pointsText = points ? `: ${pluralize(points, "point")}` : "";
  return `${formatSubjectVerb(table, [taker], "take")} the trick${queenText}${pointsText}.`;
}

/** @param {Position} position */
export function describeCurrentTrick({ table, deal }) {
  const plays = deal.trick.map(
    ({ seat, card }) => `${getSeatName(table, seat)}: ${getCardName(card)}`,
  );
  return plays.length ? `On the table. ${plays.join(". ")}.` : "No cards on the table.";
}

/** @param {Position} position */
export function describePass({ table, deal }) {
  const recipients = joinList(deal.pass_to.map((seat) => getSeatName(table, seat)));
  return deal.pass_to.length > 1
    ? `Choose a card each for ${recipients}, in that order.`
    : `Choose ${pluralize(deal.pass_size, "card")} to pass ${deal.passing}, to ${recipients}.`;
}

/** Returns what is happening, or what the player has to do. @param {Position} position */
export function describeStatus(position) {
  const { table, deal, finishedTrick, isAnimating } = position;
  if (finishedTrick) return describeFinishedTrick(table, finishedTrick);
  if (position.isReceiving) return `${formatSeatNames(table, deal.pass_from)} passed you these.`;
  if (canPass(position)) return describePass(position);
  if (canPlay(position)) return describeTurn(deal);
  if (deal.phase === "over") return "";
  if (deal.finishing) return "Playing out the deal…";
  if (deal.phase === "passing") {
    return isAnimating ? "" : `Waiting for ${formatSeatNames(table, deal.waiting)} to pass.`;
  }
  const seatToPlay = isAnimating || deal.turn === null ? undefined : table.seats[deal.turn];
  if (seatToPlay && !seatToPlay.present && seatToPlay.level === null) {
    const advice = seatToPlay.may_stand_in ? "" : " Soon you can let a bot play.";
    return `${seatToPlay.name} is away.${table.you === null ? "" : advice}`;
  }
  if (deal.trick.length) return `${capitalize(SUIT_NAMES[deal.trick[0].card[1]])} led.`;
  return isAnimating || deal.turn === null ? "" : `${getSeatName(table, deal.turn)} to lead.`;
}

/** @param {DealState} deal */
function describeTurn({ trick, hand, legal, step, passing }) {
  if (!trick.length) {
    const holdText = step === 0 && passing === "hold" ? "No passing this deal. " : "";
    const cardText = step === 0 && legal.length === 1 ? ` the ${getCardName(legal[0])}` : "";
    return `${holdText}Your turn to lead${cardText}.`;
  }
  const ledSuit = trick[0].card[1];
  return hand.some((card) => card[1] === ledSuit)
    ? `Your turn. Follow suit: ${SUIT_NAMES[ledSuit]}.`
    : `Your turn. You are void in ${SUIT_NAMES[ledSuit]}.`;
}

/** @param {Position} position */
export function describeHand({ deal }) {
  const cards = sortHand(deal.hand);
  const lines = [...new Set(cards.map((card) => card[1]))].map((suit) => {
    const ranks = cards.filter((card) => card[1] === suit).map(getRankName);
    return `${capitalize(SUIT_NAMES[suit])}: ${ranks.join(", ")}.`;
  });
  return lines.join(" ") || "You hold no cards.";
}

/** "to 100" or "4 deals". @param {TableState} table */
export const describeGameLength = ({ rules }) =>
  rules.deals ? pluralize(rules.deals, "deal") : `to ${rules.target}`;

/** @param {Position} position */
export function describeTotals({ table, deal }) {
  const lines = table.totals.map((total, seat) => {
    const isPlaying = table.phase === "playing";
    const pointsText = isPlaying ? `, and ${formatScore(deal.points[seat])} this deal` : "";
    return `${getResultName(table, seat)}: ${formatScore(total)}${pointsText}.`;
  });
  return lines.join(" ");
}

/** @param {TableState} table */
export function getScoresTitle(table) {
  if (table.practice) return table.practice.title;
  if (table.phase === "over" && isDuplicateTable(table)) return "End of the round";
  if (table.phase === "over") return formatSubjectVerb(table, table.winners, "win", getResultName);
  return table.phase === "between" ? `After deal ${table.sheet.length}` : "Scores";
}
