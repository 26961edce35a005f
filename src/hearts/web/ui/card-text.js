/** Cards and suits at the size of text. */

import { SuitIcon } from "../art/cards.js";
import { getCardName, getRankLabel, sortHand } from "../cards.js";
import { h } from "../view/index.js";

/** @param {{ suit: string }} props */
export const SuitSymbol = ({ suit }) => h("span", { class: "suit" }, h(SuitIcon, { suit }));

/** One card in a line of text. @param {{ card: string }} props */
export function CardChip({ card }) {
  const attributes = { class: "card-chip", role: "img", "aria-label": getCardName(card) };
  return h("span", attributes, getRankLabel(card), h(SuitSymbol, { suit: card[1] }));
}

/** Each chip is followed by a space. @param {{ cards: readonly string[] }} props */
export const CardChips = ({ cards }) => cards.flatMap((card) => [h(CardChip, { card }), " "]);

/**
 * A hand as one line for each suit, with the high cards first.
 * @param {{ cards: readonly string[], markedCards?: readonly string[] }} props
 */
export function HandDiagram({ cards, markedCards = [] }) {
  const sorted = sortHand(cards).reverse();
  /** @param {string} card */
  const renderRank = (card) =>
    markedCards.includes(card) ? h("mark", null, getRankLabel(card)) : getRankLabel(card);
  const lines = [..."SHCD"].map((suit) => {
    const ranks = sorted.filter((card) => card[1] === suit).map((card) => [renderRank(card), " "]);
    return h("span", null, h(SuitSymbol, { suit }), h("span", null, ranks.length ? ranks : "–"));
  });
  const label = sorted.map(getCardName).join(", ") || "No cards";
  return h("div", { class: "hand-diagram", role: "img", "aria-label": label }, lines);
}
