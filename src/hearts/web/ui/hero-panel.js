/** Layouts for a screen that has only a few words to show. */

import { CardFan } from "../art/fan.js";
import { h } from "../view/index.js";
import { Button, Page } from "./controls.js";

/** @import { ComponentChildren } from "../view/index.js" */

/**
 * A panel under a fan of cards.
 * @param {{ cards: string[], children?: ComponentChildren }} props `cards` as for `CardFan`
 */
export function HeroPanel({ cards, children }) {
  const illustration = h("div", { class: "felt-surface" }, h(CardFan, { cards }));
  return h("div", { class: "panel stack hero-panel" }, illustration, children);
}

/** @param {{ title: string, message: string, canRetry?: boolean }} props */
export function ErrorPage({ title, message, canRetry }) {
  return h(
    Page,
    { title },
    h(
      HeroPanel,
      { cards: ["", "", ""] },
      h("p", null, message),
      // A browser may cache a failed import until the document is reloaded.
      canRetry && h(Button, { variant: "primary", onClick: () => location.reload() }, "Try again"),
      h(Button, { href: "/" }, "Home"),
    ),
  );
}
