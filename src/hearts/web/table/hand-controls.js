/**
 * The buttons of the near hand. Each covers only the visible strip of its card, so that no two
 * overlap and none moves while a card is raised or dragged.
 */

import { getCardName } from "../cards.js";
import { h, useImperativeHandle, useLayoutEffect, useRef, useState } from "../view/index.js";
import { toPixelStyle } from "./layout.js";

/** @import { Ref } from "../view/index.js" */
/** @import { HandCard } from "./card-table.js" */
/** @import { CardPlacement } from "./layout.js" */

const DRAG_THRESHOLD_PX = 12;
/** The upward drag that plays a card, in card heights. */
const PLAY_DRAG_DISTANCE = 0.75;

// :focus-visible would also match a card focused by script on a phone that has just loaded the page.
let isUsingKeyboard = false;
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, () => (isUsingKeyboard = type === "keydown"), { capture: true });
}

/**
 * @typedef {object} HandHandle
 * @property {() => void} focus focuses the current card, or the first enabled one
 * @property {(step: 1 | -1, includeDisabled: boolean) => void} moveFocus
 * @property {(card: string) => void} shakeCard
 */

/**
 * @param {object} props
 * @param {HandCard[]} props.hand
 * @param {CardPlacement[]} props.placements
 * @param {number} props.cardHeight
 * @param {(card: string) => HTMLElement | undefined} props.getSprite
 * @param {(card: string, isConfirmed: boolean) => void} props.onChooseCard
 * @param {Ref<HandHandle>} [props.handRef]
 */
export function HandControls({ hand, placements, cardHeight, getSprite, onChooseCard, handRef }) {
  const groupRef = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [lastFocusedCard, setLastFocusedCard] = useState("");
  const cards = hand.map(({ card }) => card);
  const enabledCards = hand.filter(({ isDisabled }) => !isDisabled).map(({ card }) => card);
  const preferredCards = enabledCards.length ? enabledCards : cards;
  const tabStop = preferredCards.includes(lastFocusedCard) ? lastFocusedCard : preferredCards[0];

  /** @param {string} [card] */
  const focusCard = (card) => {
    /** @type {HTMLElement | null | undefined} */
    const button = groupRef.current?.querySelector(`[data-card="${card}"]`);
    (button ?? groupRef.current)?.focus();
  };
  const hasFocus = () => Boolean(groupRef.current?.contains(document.activeElement));

  // Removing the focused button would otherwise move the focus to the document's body.
  const hadFocus = hasFocus();
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) focusCard();
  });

  useImperativeHandle(handRef ?? null, () => ({
    focus: () => focusCard(tabStop),
    moveFocus: (step, includeDisabled) => {
      const candidates = includeDisabled ? cards : preferredCards;
      const ordered = step > 0 ? candidates : candidates.toReversed();
      const index = hasFocus() ? cards.indexOf(lastFocusedCard) : -1;
      const next = ordered.find((card) => index >= 0 && (cards.indexOf(card) - index) * step > 0);
      focusCard(next ?? ordered[0]);
    },
    shakeCard: (card) => {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const rotate = ["0deg", "-3deg", "3deg", "-2deg", "0deg"];
      getSprite(card)?.firstElementChild?.animate({ rotate }, 280);
    },
  }));

  const buttons = hand.map((handCard, index) => {
    const { card } = handCard;
    return h(CardButton, {
      key: card,
      handCard,
      hitBox: placements[index].hitBox,
      isTabStop: card === tabStop,
      playDistance: cardHeight * PLAY_DRAG_DISTANCE,
      getSprite: () => getSprite(card),
      onFocus: () => setLastFocusedCard(card),
      onChoose: (isConfirmed) => onChooseCard(card, isConfirmed),
    });
  });
  return h(
    "div",
    { ref: groupRef, class: "hand", role: "group", "aria-label": "Your hand", tabIndex: -1 },
    buttons,
  );
}

/**
 * @param {object} props
 * @param {HandCard} props.handCard
 * @param {CardPlacement["hitBox"]} props.hitBox
 * @param {boolean} props.isTabStop
 * @param {number} props.playDistance
 * @param {() => HTMLElement | undefined} props.getSprite
 * @param {() => void} props.onFocus
 * @param {(isConfirmed: boolean) => void} props.onChoose
 */
function CardButton({ handCard, hitBox, isTabStop, playDistance, getSprite, onFocus, onChoose }) {
  const { card, label, isDisabled = false, isPressed, isDraggable } = handCard;
  const pressRef = useRef(/** @type {{ start: PointerEvent, isDrag: boolean } | null} */ (null));
  /** @type {(name: string, isSet: boolean) => unknown} */
  const toggleSpriteAttribute = (name, isSet) => getSprite()?.toggleAttribute(name, isSet);
  /** @param {string} offset a value of `translate`, or "" */
  const setDragOffset = (offset) => {
    toggleSpriteAttribute("data-dragged", offset !== "");
    getSprite()?.style.setProperty("translate", offset);
  };
  /** @typedef {PointerEvent & { currentTarget: HTMLElement }} ButtonEvent */

  return h("button", {
    type: "button",
    "data-card": card,
    "aria-label": label ?? getCardName(card),
    "aria-disabled": isDisabled,
    "aria-pressed": isPressed,
    tabIndex: isTabStop ? 0 : -1,
    style: toPixelStyle(hitBox),
    onFocus: () => {
      onFocus();
      toggleSpriteAttribute("data-focus", isUsingKeyboard);
    },
    onBlur: () => toggleSpriteAttribute("data-focus", false),
    onPointerEnter: (/** @type {ButtonEvent} */ event) =>
      toggleSpriteAttribute("data-hover", event.pointerType === "mouse"),
    onPointerLeave: () => toggleSpriteAttribute("data-hover", false),
    onPointerDown: (/** @type {ButtonEvent} */ event) => {
      pressRef.current = { start: event, isDrag: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (/** @type {ButtonEvent} */ event) => {
      const press = pressRef.current;
      if (!press || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
      const x = event.clientX - press.start.clientX;
      const y = event.clientY - press.start.clientY;
      press.isDrag ||= Math.hypot(x, y) > DRAG_THRESHOLD_PX;
      if (press.isDrag && isDraggable) setDragOffset(`${x}px ${y}px`);
    },
    onPointerUp: (/** @type {ButtonEvent} */ event) => {
      setDragOffset("");
      const press = pressRef.current;
      if (!press?.isDrag || !isDraggable) return;
      if (press.start.clientY - event.clientY > playDistance) onChoose(true);
    },
    onPointerCancel: () => setDragOffset(""),
    onClick: (/** @type {MouseEvent} */ event) => {
      // `detail` is 0 for a key or an assistive tool.
      const press = event.detail ? pressRef.current : null;
      pressRef.current = null;
      if (!press?.isDrag) onChoose(!press || press.start.pointerType === "mouse");
    },
  });
}
