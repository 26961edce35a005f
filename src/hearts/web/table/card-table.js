/** The card-table widget. It contains no rules: it renders scenes, and animates cards between them. */

import { getCardName } from "../cards.js";
import { Icon } from "../ui/icons.js";
import { h, useLayoutEffect, useMemo, useRef, useState } from "../view/index.js";
import { createSprites, createTransferSprites, getRelativeSeat } from "./card-sprites.js";
import { HandControls } from "./hand-controls.js";
import { Layout, toPixelStyle } from "./layout.js";
import { Seat } from "./seat.js";
import { SpriteLayer } from "./sprite-layer.js";

/** @import { Motion } from "../state/table-store.js" */
/** @import { ComponentChildren, Ref } from "../view/index.js" */
/** @import { HandHandle } from "./hand-controls.js" */
/** @import { SeatScene } from "./seat.js" */

/**
 * @typedef {object} HandCard
 * @property {string} card
 * @property {boolean} [isDimmed]
 * @property {boolean} [isRaised]
 * @property {boolean} [isHighlighted]
 * @property {string} [badge] at most four characters, under the corner index
 * @property {string} [label] the button's accessible name; defaults to the card's name
 * @property {boolean} [isDisabled] sets aria-disabled; the button still reports a choice
 * @property {boolean} [isPressed] sets aria-pressed
 * @property {boolean} [isDraggable] dragging it upwards is a confirmed choice
 *
 * @typedef {object} Scene
 * @property {number} nearSeat the seat at the bottom of the screen
 * @property {number} handSize the number of cards dealt to each seat
 * @property {SeatScene[]} seats
 * @property {HandCard[]} hand the near seat's cards, from left to right
 * @property {boolean} [isHandHidden] the near seat's cards are drawn face down
 * @property {{ card: string, direction: string }[]} [tray] slots in the centre, each with a card of
 *   `hand` or "", and an arrow: "left", "across", "right" or ""
 * @property {{ seat: number, card: string }[]} trick in the order played
 * @property {number | null} [taker] marks the trick as taken; its cards leave towards this seat
 */

/**
 * Fills its parent, which must have a height.
 * @param {object} props
 * @param {Scene} props.scene
 * @param {Motion} [props.motion] applied once for each object
 * @param {(card: string, isConfirmed: boolean) => void} [props.onChooseCard] makes the hand a group
 *   of buttons; `isConfirmed` is false for a tap with a finger
 * @param {Ref<HandHandle>} [props.handRef]
 * @param {(shape: Layout["shape"]) => void} [props.onShapeChange]
 * @param {ComponentChildren} [props.center] rendered in the centre of the felt, under the cards
 * @param {ComponentChildren} [props.children] rendered in the dock, after the near seat
 */
export function CardTable({
  scene,
  motion,
  onChooseCard,
  handRef,
  onShapeChange,
  center,
  children,
}) {
  const elementRef = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { width, height } = useElementSize(elementRef);
  const playerCount = scene.seats.length;
  const layout = useMemo(
    () => (width > 0 ? new Layout(width, height, playerCount, scene.handSize) : undefined),
    [width, height, playerCount, scene.handSize],
  );
  useLayoutEffect(() => {
    if (layout) onShapeChange?.(layout.shape);
  }, [layout?.shape]);

  const attributes = layout && {
    "data-shape": layout.shape,
    "data-stacked": layout.isDockStacked || undefined,
    "data-small-cards": layout.cardWidth < MIN_DETAILED_CARD_WIDTH_PX || undefined,
    style: {
      "--scale": layout.scale,
      ...toPixelStyle({
        "--card-width": layout.cardWidth,
        "--dock-bottom": height - layout.dockBottom,
        "--felt-width": layout.feltBox.width,
      }),
    },
  };
  return h(
    "div",
    { ref: elementRef, class: "table", ...attributes },
    layout && h(TableContents, { scene, layout, motion, onChooseCard, handRef, center }, children),
  );
}

/** Number cards narrower than this have one large pip. */
const MIN_DETAILED_CARD_WIDTH_PX = 104;

/** @param {{ current: HTMLElement | null }} elementRef */
function useElementSize(elementRef) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (elementRef.current);
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    // Rendering can resize the table, which inside the callback is a ResizeObserver loop error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}

/** @param {Parameters<typeof CardTable>[0] & { layout: Layout }} props */
function TableContents({ scene, layout, motion, onChooseCard, handRef, center, children }) {
  const { seats, hand, tray = [], trick, nearSeat, taker } = scene;
  const placements = layout.getHandPlacements(
    hand.map(({ card }) => card),
    tray.map(({ card }) => card),
  );
  const { containerRef, layerRef } = useSpriteLayer(scene, layout, placements, motion);

  const trayBoxes = layout.getTrayPlacements(tray.length).map(({ hitBox }) => hitBox);
  const traySlots = trayBoxes.map((box, index) =>
    h(
      "div",
      { "data-direction": tray[index].direction, style: toPixelStyle(box) },
      h(Icon, { name: "arrow" }),
    ),
  );
  const [trayBox] = trayBoxes;
  const centerY = trayBox ? trayBox.top + trayBox.height + 32 * layout.scale : layout.center.y;

  const seatViews = seats.map((seatScene, seat) => {
    const { x, y } = layout.seatCenters[getRelativeSeat(scene, seat)];
    const side = ["left", "top", "right"][Math.sign(x - layout.center.x) + 1];
    const placement = seat !== nearSeat && { side, style: toPixelStyle({ left: x, top: y }) };
    return h(Seat, { key: seat, seat, scene: seatScene, isTaking: seat === taker, ...placement });
  });
  const plays = trick.map(({ seat, card }) => `${seats[seat].name}: ${getCardName(card)}.`);

  return [
    h("div", { class: "felt felt-surface", style: toPixelStyle(layout.feltBox) }),
    h("div", { class: "tray" }, traySlots),
    h(
      "div",
      { class: "seats" },
      seatViews.filter((_, seat) => seat !== nearSeat),
    ),
    h("div", { ref: containerRef, class: "sprites", "aria-hidden": true }),
    h("p", { class: "visually-hidden" }, plays.length > 0 && `On the table. ${plays.join(" ")}`),
    onChooseCard &&
      h(HandControls, {
        hand,
        placements,
        cardHeight: layout.cardHeight,
        getSprite: (card) => layerRef.current?.getElement(card),
        onChooseCard,
        handRef,
      }),
    h("div", { class: "table-center", style: toPixelStyle({ top: centerY }) }, center),
    h("div", { class: "dock" }, seatViews[nearSeat], children),
  ];
}

/**
 * Updates the sprites after each render that changes them.
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {import("./layout.js").CardPlacement[]} placements
 * @param {Motion} [motion]
 */
function useSpriteLayer(scene, layout, placements, motion) {
  const containerRef = useRef(/** @type {HTMLDivElement | null} */ (null));
  const layerRef = useRef(/** @type {SpriteLayer | null} */ (null));
  const previous = useRef(/** @type {{ layout?: Layout, motion?: Motion }} */ ({}));
  useLayoutEffect(() => {
    layerRef.current ??= new SpriteLayer(/** @type {HTMLElement} */ (containerRef.current));
    const layer = layerRef.current;
    const newMotion = (motion !== previous.current.motion && motion) || {};
    const isResized = layout !== previous.current.layout;
    previous.current = { layout, motion };
    const { isInstant, isDealing, targetSeats = {}, transfers } = newMotion;
    const sprites = createSprites(scene, layout, placements, newMotion);
    if (isDealing) layer.updateInstantly([]);
    else if (isInstant || isResized) return layer.updateInstantly(sprites);
    layer.update(sprites, (card) =>
      card in targetSeats
        ? layout.getSeatPose(getRelativeSeat(scene, targetSeats[card]))
        : undefined,
    );
    if (transfers) layer.animateOnce(createTransferSprites(scene, layout, transfers));
  }, [JSON.stringify(scene), layout, motion]);
  return { containerRef, layerRef };
}
