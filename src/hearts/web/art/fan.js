import { h } from "../view/index.js";
import { CardBack, CardFace } from "./cards.js";

export const TITLE_CARDS = ["TH", "JH", "QS", "KH", "AH"];

/**
 * Decorative cards in a fan. The CSS property `--card` sets their width.
 * @param {{ cards: string[] }} props an odd number of cards, with "" for one face down
 */
export function CardFan({ cards }) {
  const centerIndex = (cards.length - 1) / 2;
  const items = cards.map((card, index) => {
    const offset = index - centerIndex;
    const style = { "--offset": offset, zIndex: centerIndex - Math.abs(offset) };
    const art = card ? h(CardFace, { card }) : h(CardBack, null);
    return h("div", { class: offset === 0 ? "center-card" : undefined, style }, art);
  });
  return h("div", { class: "fan" }, items);
}
