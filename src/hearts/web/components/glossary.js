/** The game's terms as buttons that display their definitions. */

import { capitalize } from "../format.js";
import { useWindowEvent } from "../ui/hooks.js";
import { announce } from "../ui/notifications.js";
import { createPortal, h, useLayoutEffect, useState } from "../view/index.js";

/** @import { RulesDescription, RulesGlossaryEntry } from "../protocol.js" */
/** @import { ComponentChildren } from "../view/index.js" */

/** By glossary key, the forms of the term in a sentence. */
const TERM_PATTERNS = Object.entries({
  trick: /tricks?/i,
  lead: /leads?|led/i,
  follow_suit: /follow suit/i,
  void: /void/i,
  breaking_hearts: /breaking hearts|broken/i,
  shooting_the_moon: /(?:shoot(?:s|ing)?|shot) the moon/i,
  lady: /the Lady/i,
});
const ANY_TERM_PATTERN = new RegExp(
  `\\b(${TERM_PATTERNS.map(([, { source }]) => source).join("|")})\\b`,
  "i",
);
const MARGIN_PX = 8;

/**
 * A sentence in which each glossary term is a button.
 * @param {{ text: string, rules: RulesDescription | undefined }} props
 */
export function GlossaryText({ text, rules }) {
  return text.split(ANY_TERM_PATTERN).map((part, index) => {
    const [termKey] = TERM_PATTERNS.find(([, pattern]) => pattern.test(part)) ?? [];
    if (index % 2 === 0 || !rules || !termKey) return part;
    return h(
      GlossaryButton,
      { key: termKey + index, termKey, rules, className: "glossary-term" },
      part,
    );
  });
}

/**
 * @param {object} props
 * @param {string} props.termKey
 * @param {RulesDescription | undefined} props.rules
 * @param {string} props.className
 * @param {ComponentChildren} [props.children]
 */
export function GlossaryButton({ termKey, rules, className, children }) {
  const [anchor, setAnchor] = useState(/** @type {HTMLElement | null} */ (null));
  const entry = rules?.glossary.find(({ key }) => key === termKey);
  /** @param {{ currentTarget: HTMLElement }} event */
  const onClick = (event) => setAnchor(anchor ? null : event.currentTarget);
  return [
    h("button", { type: "button", class: className, onClick }, children),
    anchor && entry && h(Definition, { entry, anchor, onClose: () => setAnchor(null) }),
  ];
}

/** @param {{ entry: RulesGlossaryEntry, anchor: HTMLElement, onClose: () => void }} props */
function Definition({ entry, anchor, onClose }) {
  const [popover] = useState(() => document.createElement("div"));
  useWindowEvent("pointerdown", ({ target }) => {
    if (!anchor.contains(/** @type {Node} */ (target))) onClose();
  });
  useWindowEvent("keydown", ({ key }) => key !== "Enter" && key !== " " && onClose());
  useLayoutEffect(() => {
    popover.className = "glossary-popover";
    (anchor.closest("dialog") ?? document.body).append(popover);
    const { top, bottom, left, width } = anchor.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = popover;
    const centeredLeft = left + (width - offsetWidth) / 2;
    const fitsAbove = top > offsetHeight + 2 * MARGIN_PX;
    style.left = `${Math.max(MARGIN_PX, Math.min(centeredLeft, innerWidth - offsetWidth - MARGIN_PX))}px`;
    style.top = `${fitsAbove ? top - offsetHeight - MARGIN_PX : bottom + MARGIN_PX}px`;
    announce(`${entry.term}: ${entry.meaning}`);
    return () => popover.remove();
  }, []);
  const content = [
    h("strong", null, capitalize(entry.term)),
    h("p", null, capitalize(entry.meaning)),
  ];
  return createPortal(content, popover);
}
