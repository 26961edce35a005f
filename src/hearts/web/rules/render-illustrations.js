/** Adds card art to the rules page, which is complete without it. */

import { SuitIcon } from "../art/cards.js";
import { CardFan, TITLE_CARDS } from "../art/fan.js";
import { h, render } from "../view/index.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = { "♣": "Clubs", "♦": "Diamonds", "♥": "Hearts", "♠": "Spades" };
/** @type {Record<string, string>} */
const RANK_NAMES = { J: "Jack", Q: "Queen", K: "King", A: "Ace" };
const CARD_PATTERN = /(\w?[♣♦♥♠])/;

/**
 * Replaces text such as "Q♠", which fonts draw small and screen readers call "Q black spade suit".
 * @param {{ text: string }} props
 */
function NamedCard({ text }) {
  const rank = text.slice(0, -1);
  const suitName = SUIT_NAMES[text.slice(-1)];
  const label = rank ? `${RANK_NAMES[rank] ?? rank} of ${suitName}` : "heart";
  const attributes = { class: "named-card", role: "img", "aria-label": label };
  return h("span", attributes, rank, h(SuitIcon, { suit: suitName[0] }));
}

for (const element of document.querySelectorAll("header p, section :is(p, li, dt, dd)")) {
  const parts = element.textContent.split(CARD_PATTERN);
  if (parts.length === 1) continue;
  render(
    parts.map((text, index) => (index % 2 ? h(NamedCard, { text }) : text)),
    element,
  );
}

const fanContainer = document.querySelector(".header-fan");
if (fanContainer) render(h(CardFan, { cards: TITLE_CARDS }), fanContainer);
