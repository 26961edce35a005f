/** Card faces, the card back and suit symbols, as decorative SVG that cards.css colours. */

import { h } from "../view/index.js";
import { drawCourt } from "./courts.js";
import { drawAce, drawBack } from "./ornaments.js";
import { drawCornerIndex, drawNumberCard, drawPip } from "./pips.js";
import { drawBothEnds, drawPath } from "./svg-primitives.js";

/** @import { ComponentChildren, VNode } from "../view/index.js" */

const OUTLINE = "M18 1h214q17 0 17 17v314q0 17-17 17H18q-17 0-17-17V18Q1 1 18 1z";

/** @type {Map<string, VNode>} */
const artCache = new Map();

/**
 * @param {string} name
 * @param {() => ComponentChildren} draw called once for each `name`
 */
function getCardArt(name, draw) {
  const art =
    artCache.get(name) ??
    h(
      "svg",
      { class: "card-art", viewBox: "0 0 250 350", "aria-hidden": true, "data-art": name },
      drawPath("background", OUTLINE),
      draw(),
    );
  artCache.set(name, art);
  return art;
}

/** Fills its parent's width. @param {{ card: string }} props such as "QS" or "TD" */
export function CardFace({ card }) {
  const [rank, suit] = card;
  return getCardArt(card, () => {
    if (!"JQKA".includes(rank)) return drawNumberCard(rank, suit);
    const picture = rank === "A" ? drawAce(suit) : drawCourt(rank, suit);
    return [picture, drawBothEnds(drawCornerIndex(rank, suit))];
  });
}

export const CardBack = () => getCardArt("back", drawBack);

/**
 * A suit symbol, 1em square. It has its suit's colour, unless CSS sets `color` on it.
 * @param {{ suit: string }} props "C", "D", "H" or "S"
 */
export function SuitIcon({ suit }) {
  return h(
    "svg",
    { class: "suit-icon", viewBox: "-54 -54 108 108", "aria-hidden": true, "data-art": suit },
    drawPip(suit, 0, 0, 100),
  );
}
