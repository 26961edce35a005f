/** Converts a scene to sprites. */

import { joinClasses } from "../ui/controls.js";

/** @import { Motion } from "../state/table-store.js" */
/** @import { Scene } from "./card-table.js" */
/** @import { CardPlacement, Layout } from "./layout.js" */
/** @import { Sprite } from "./sprite-layer.js" */

/** The delay of the last card dealt, in multiples of --move-duration. */
const LAST_DEALT_CARD_DELAY = 1.4;
const Z_INDEX = { faceDown: 1, trick: 40, hand: 60 };

/**
 * Returns the number of seats clockwise from the near seat to `seat`.
 * @param {Scene} scene
 * @param {number} seat
 */
export const getRelativeSeat = ({ nearSeat, seats }, seat) =>
  (seat - nearSeat + seats.length) % seats.length;

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {CardPlacement[]} placements of the near hand
 * @param {Motion} motion
 * @returns {Sprite[]}
 */
export function createSprites(scene, layout, placements, { isDealing, sourceSeats = {} }) {
  const { seats, hand, trick, taker, nearSeat, handSize } = scene;
  /** @param {number} seat */
  const getSeatPose = (seat) => layout.getSeatPose(getRelativeSeat(scene, seat));
  /** @type {(seat: number, index: number) => Partial<Sprite>} */
  const getDealingMotion = (seat, index) => {
    if (!isDealing) return {};
    const progress = (index + getRelativeSeat(scene, seat) / seats.length) / handSize;
    return { entryPose: layout.getPackPose(), delay: progress * LAST_DEALT_CARD_DELAY };
  };
  const faceDownSprites = seats.flatMap((_, seat) =>
    getFaceDownPoses(scene, layout, seat).map((pose, index) => ({
      key: `${seat}:${index}`,
      card: null,
      pose,
      zIndex: Z_INDEX.faceDown + index,
      // Until they are dealt, the backs cover the faces in the pack.
      entryZIndex: isDealing ? Z_INDEX.hand + handSize : undefined,
      className: "face-down",
      ...getDealingMotion(seat, index),
    })),
  );
  const trickSprites = trick.map(({ seat, card }, index) => ({
    key: card,
    card,
    pose: layout.getTrickPose(getRelativeSeat(scene, seat), card),
    entryPose: getSeatPose(seat),
    exitPose: getSeatPose(taker ?? seat),
    zIndex: Z_INDEX.trick + index,
    className: joinClasses("played", seat === taker && "highlighted"),
    badge: index === 0 && trick.length < seats.length ? "led" : "",
  }));
  const handSprites = hand.map(({ card, isDimmed, isRaised, isHighlighted, badge }, index) => ({
    key: card,
    card,
    pose: placements[index].pose,
    entryPose: card in sourceSeats ? getSeatPose(sourceSeats[card]) : undefined,
    zIndex: Z_INDEX.hand + index,
    className: joinClasses(
      isDimmed && "dimmed",
      isRaised && "raised",
      isHighlighted && "highlighted",
      isCovered(placements[index], layout) && "covered",
    ),
    badge,
    ...getDealingMotion(nearSeat, index),
  }));
  return [...faceDownSprites, ...trickSprites, ...handSprites];
}

/**
 * Returns whether other cards hide most of a card in the hand.
 * @param {CardPlacement} placement
 * @param {Layout} layout
 */
const isCovered = ({ pose, hitBox }, { cardWidth, cardHeight }) =>
  hitBox.width * hitBox.height < 0.75 * cardWidth * cardHeight * pose.scale ** 2;

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {number} seat
 */
function getFaceDownPoses(scene, layout, seat) {
  const { cardCount } = scene.seats[seat];
  const slots = Array(cardCount).fill("");
  if (seat === scene.nearSeat) {
    return scene.isHandHidden ? layout.getHandPlacements(slots).map(({ pose }) => pose) : [];
  }
  const relativeSeat = getRelativeSeat(scene, seat);
  return slots.map((_, index) => layout.getOpponentCardPose(relativeSeat, index, cardCount));
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {NonNullable<Motion["transfers"]>} transfers
 * @returns {Sprite[]}
 */
export const createTransferSprites = (scene, layout, transfers) =>
  transfers.map(({ from, to }, index) => ({
    key: "",
    card: null,
    entryPose: layout.getSeatPose(getRelativeSeat(scene, from)),
    pose: layout.getSeatPose(getRelativeSeat(scene, to)),
    zIndex: Z_INDEX.trick,
    delay: (index % 3) * 0.2,
  }));
