/** Names and display order of cards. A card is its two-letter code, such as "QS" or "TD". */

const RANKS = "23456789TJQKA";
const RANK_NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(" ");

/** By suit letter, in the order of a sorted hand. @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };

/** "Queen". @param {string} card */
export const getRankName = (card) => RANK_NAMES[RANKS.indexOf(card[0])];

/** "Queen of spades". @param {string} card */
export const getCardName = (card) => `${getRankName(card)} of ${SUIT_NAMES[card[1]]}`;

/** "Q" or "10". @param {string} card */
export const getRankLabel = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} suit */
const isRed = (suit) => suit === "D" || suit === "H";

/**
 * Returns `cards` grouped by suit, with the colours of the suits present alternating.
 * @param {readonly string[]} cards
 * @param {string} [rankOrder] "ascending" or "descending"
 */
export function sortHand(cards, rankOrder = "ascending") {
  const suits = Object.keys(SUIT_NAMES).filter((suit) => cards.some((card) => card[1] === suit));
  const red = suits.filter(isRed);
  const black = suits.filter((suit) => !isRed(suit));
  const [first, second] = red.length > black.length ? [red, black] : [black, red];
  const suitOrder = first.flatMap((suit, index) => [suit, second[index]]);
  const rankSign = rankOrder === "descending" ? -1 : 1;
  return cards.toSorted(
    (a, b) =>
      suitOrder.indexOf(a[1]) - suitOrder.indexOf(b[1]) ||
      rankSign * (RANKS.indexOf(a[0]) - RANKS.indexOf(b[0])),
  );
}
