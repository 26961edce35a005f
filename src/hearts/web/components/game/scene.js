/** Converts the store's state to a scene for the card-table widget. */

import { getCardName, sortHand } from "../../cards.js";
import { formatCost } from "../../format.js";
import {
  canPass,
  canPlay,
  getNewCards,
  getOccupantName,
  isDealtIn,
} from "../../state/selectors.js";

/** @import { AdviceMessage } from "../../protocol.js" */
/** @import { Position, StoreState } from "../../state/table-store.js" */
/** @import { HandCard, Scene } from "../../table/card-table.js" */

/**
 * @param {Position} position
 * @param {StoreState} state
 * @param {string} rankOrder as for `sortHand`
 * @param {Record<number, string>} chatTexts by seat
 * @returns {Scene}
 */
export function createScene(position, state, rankOrder, chatTexts) {
  const { table, deal, isAnimating, finishedTrick } = position;
  const seats = table.seats.map(({ kind, level, present, portrait }, seat) => ({
    name: getOccupantName(table, seat),
    cardCount: deal.hand_sizes[seat],
    points: deal.points[seat],
    total: table.totals[seat],
    isBot: kind === "bot",
    portrait,
    isAway: !present && level === null,
    hasTurn: !isAnimating && (deal.turn === seat || deal.waiting.includes(seat)),
    badge: getSeatBadge(position, seat),
    capturedCards: deal.captured[seat].filter((card) => card[1] !== "H"),
    voidSuits: seat === table.you ? [] : deal.aid?.voids[seat],
    chatText: chatTexts[seat],
  }));
  return {
    nearSeat: table.you ?? 0,
    handSize: table.hand_size,
    seats,
    hand: sortHand(deal.hand, rankOrder).map((card) => createHandCard(position, state, card)),
    isHandHidden: !isDealtIn(table),
    tray: createTray(position, state),
    trick: deal.trick,
    taker: finishedTrick?.taker,
  };
}

/**
 * @param {Position} position
 * @param {StoreState} state
 */
function createTray(position, { selection, pendingMove }) {
  const { table, deal, isReceiving } = position;
  if (isReceiving) return deal.received.map((card) => ({ card, direction: "" }));
  if (!canPass(position) && pendingMove?.type !== "pass") return [];
  const you = Number(table.you);
  const playerCount = table.seats.length;
  return deal.recipients[you].map((recipient, index) => {
    const relativeSeat = (recipient - you + playerCount) % playerCount;
    const direction = ["left", "across", "right"][Math.sign(2 * relativeSeat - playerCount) + 1];
    return { card: selection[index] ?? "", direction };
  });
}

/**
 * @param {Position} position
 * @param {number} seat
 */
function getSeatBadge(position, seat) {
  const { table, deal } = position;
  const { kind, present, level, team, joins_next_deal } = table.seats[seat];
  if (joins_next_deal) return "Next deal";
  if (kind === "person" && level) return "Bot playing";
  if (!present) return "Away";
  if (seat === table.you || table.you === null) return undefined;
  if (canPass(position) && deal.pass_to.join() === String(seat)) return "Gets yours";
  return team === table.seats[table.you].team ? "Partner" : undefined;
}

/**
 * @param {Position} position
 * @param {StoreState} state
 * @param {string} card
 * @returns {HandCard}
 */
function createHandCard(position, { selection, hint, lesson }, card) {
  const { deal, isReceiving } = position;
  const isSelected = selection.includes(card);
  const isInTray = isReceiving || (deal.phase === "passing" && isSelected);
  const isPlayable = canPlay(position) && deal.legal.includes(card);
  const isNew = getNewCards(position).includes(card);
  const hintMark = hint && getHintMark(hint, card);
  return {
    card,
    isRaised: deal.phase === "playing" && isSelected,
    isDimmed: canPlay(position) && !isPlayable,
    isHighlighted: (hint ?? lesson)?.cards?.includes(card),
    badge: isInTray ? "" : (hintMark?.badge ?? (isNew ? "new" : "")),
    label: [getCardName(card), isNew && "received", hintMark?.label].filter(Boolean).join(", "),
    isDisabled: !canPass(position) && !isPlayable,
    isPressed: canPass(position) ? isSelected : undefined,
    isDraggable: isPlayable,
  };
}

/**
 * Returns what `hint` says about `card`. The badge has to fit the visible strip of a card.
 * @param {AdviceMessage} hint
 * @param {string} card
 */
function getHintMark(hint, card) {
  if (hint.cards.includes(card)) return { badge: "★", label: "suggested" };
  const cost = hint.choices.find(({ cards }) => cards.join() === card)?.cost;
  if (cost === undefined) return undefined;
  if (formatCost(cost) === "same") return { badge: "=", label: "as good" };
  const badge = cost.toFixed(cost < 9.95 ? 1 : 0);
  return { badge, label: `costs ${cost.toFixed(1)} points` };
}
