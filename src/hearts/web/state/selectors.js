/** Values derived from the table store's state. */

/** @import { ScoreRow, TableState } from "../protocol.js" */
/** @import { Position, StoreState } from "./table-store.js" */

/** The server names a bot that plays most of a person's deal with this prefix. */
const STAND_IN_PREFIX = "Bot for ";

/**
 * Returns the name of a seat's occupant.
 * @param {TableState} table
 * @param {number} seat
 */
export const getOccupantName = (table, seat) =>
  seat === table.you ? "You" : (table.seats[seat].name ?? "Empty seat");

/**
 * Returns the name of whoever plays a seat's cards in the current deal.
 * @param {TableState} table
 * @param {number} seat
 */
export function getSeatName(table, seat) {
  const { name, joins_next_deal } = table.seats[seat];
  return joins_next_deal ? STAND_IN_PREFIX + name : getOccupantName(table, seat);
}

/**
 * Returns the name of whoever was dealt a seat's cards in a finished deal.
 * @param {ScoreRow} row
 * @param {number} seat
 */
export const getDealtName = ({ names }, seat) =>
  names[seat].startsWith(STAND_IN_PREFIX) ? names[seat].slice(STAND_IN_PREFIX.length) : names[seat];

/**
 * Returns the name under which a seat's total is listed, which credits everybody who played it.
 * @param {TableState} table
 * @param {number} seat
 */
export function getResultName(table, seat) {
  const name = table.result_names[seat];
  return !name || name === table.seats[seat].name ? getOccupantName(table, seat) : name;
}

/** Whether the player holds cards in the current deal. @param {TableState} table */
export const isDealtIn = ({ you, seats }) => you !== null && !seats[you].joins_next_deal;

/** @param {TableState} table */
export const isHost = ({ you, host }) => you !== null && you === host;

/** Whether hints and the counting aid are available. @param {TableState} table */
export const isHelpAllowed = ({ you, settings }) => you !== null && settings.help_allowed;

/** @param {Position} position */
export const canPass = ({ table, deal, isAnimating }) =>
  !isAnimating && isDealtIn(table) && deal.waiting.some((seat) => seat === table.you);

/** @param {Position} position */
export const canPlay = ({ table, deal, isAnimating }) =>
  !isAnimating && !deal.finishing && isDealtIn(table) && deal.turn === table.you;

/** @param {Position} position */
export const canMove = (position) => canPass(position) || canPlay(position);

/**
 * Identifies the player's current or next decision. Another seat's pass does not change it.
 * @param {Position} position
 */
export const getDecisionKey = ({ deal }) =>
  `${deal.id}:${deal.phase}:${deal.step}:${deal.hand.length}`;

/** The cards received in the pass, until the player's first play. @param {Position} position */
export const getNewCards = ({ table, deal }) =>
  deal.hand.length === table.hand_size ? deal.received : [];

/**
 * Returns the displayed position with the pending move applied.
 * @param {StoreState} state
 * @returns {Position | undefined}
 */
export function getVisiblePosition({ displayed, pendingMove }) {
  if (!displayed || !pendingMove) return displayed;
  if (pendingMove.type === "pass") return { ...displayed, isAnimating: true };
  const { table, deal } = displayed;
  const { card } = pendingMove;
  const hand = deal.hand.filter((other) => other !== card);
  const trick = [...deal.trick, { seat: Number(table.you), card }];
  return { table, deal: { ...deal, hand, trick }, isAnimating: true };
}

/**
 * Identifies the result on display between deals or after the game.
 * @param {Position} position
 * @returns {string | undefined} undefined during a deal
 */
export const getResultKey = ({ table, isAnimating }) =>
  table.phase === "playing" || isAnimating ? undefined : `${table.game}:${table.sheet.length}`;

/** Returns the id of the evening that a table belongs to, if any. @param {TableState} table */
export const getEveningId = ({ origin }) =>
  origin?.kind === "evening" || origin?.kind === "duplicate"
    ? origin.source.split("/")[0]
    : undefined;

/** Whether players are ranked against other tables, not each other. @param {TableState} table */
export const isDuplicateTable = ({ origin }) => origin?.kind === "duplicate";

/**
 * Whether a seat's occupant took it after the deal of `row` was dealt.
 * @param {TableState} table
 * @param {ScoreRow} row
 * @param {number} seat
 */
export const isNewOccupant = ({ solo, seats }, row, seat) =>
  !solo && seats[seat].name !== getDealtName(row, seat);

/** @type {(table: TableState, row: ScoreRow) => boolean} */
export const hasPlayedDeal = (table, row) =>
  table.you !== null && !isNewOccupant(table, row, table.you);
