import { CardFace } from "../../art/cards.js";
import { sortHand } from "../../cards.js";
import { h } from "../../view/index.js";

export const stylesheets = [new URL("./moon-overlay.css", import.meta.url)];

/**
 * Covers the table to announce a moon.
 * @param {{ headline: string, isSun: boolean, cards: string[] }} props `cards` are the shooter's
 */
export default function MoonOverlay({ headline, isSun, cards }) {
  const items = sortHand(cards).map((card, index) => {
    const style = { "--offset": index - (cards.length - 1) / 2 };
    return h("div", { class: "moon-card", style }, h(CardFace, { card }));
  });
  return h(
    "div",
    { class: "moon-overlay", "data-sun": isSun || undefined },
    h("div", { class: "moon-graphic" }, items, h("div", { class: "moon-disc" })),
    h("h2", null, headline),
  );
}
