/** The geometry of the table for any size of screen, in CSS pixels. */

/** @typedef {{ x: number, y: number }} Point */
/** A card's centre, its rotation in degrees, and its size relative to a card in the hand. @typedef {Point & { angle: number, scale: number }} Pose */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */
/** A card's pose, and its uncovered part, which receives pointer events. @typedef {{ pose: Pose, hitBox: Box }} CardPlacement */

const CARD_ASPECT_RATIO = 1.4;
const MARGIN_PX = 10;
/** The uncovered width of a card in the hand: preferred, and the minimum of WCAG 2.5.8. */
const PREFERRED_STRIP_PX = 30;
const MIN_STRIP_PX = 24;
/** The fraction of a back-row card's height that is visible above the front row. */
const BACK_ROW_FRACTION = 0.6;
const TRAY_BUTTON_HEIGHT_PX = 54;

/**
 * By player count, clockwise from the left: each opponent's x from -1 to 1 and y from 0 to 1.
 * @type {Record<number, number[][]>}
 */
// biome-ignore format: one row for each player count
const SEAT_POSITIONS = {
  3: [[-0.86, 0.16], [0.86, 0.16]],
  4: [[-1, 0.6], [0, 0], [1, 0.6]],
  5: [[-1, 0.8], [-0.62, 0.03], [0.62, 0.03], [1, 0.8]],
  6: [[-1, 0.92], [-0.96, 0.24], [0, 0], [0.96, 0.24], [1, 0.92]],
};

/**
 * By player count, clockwise from the near seat: the offset of each card in the trick from the
 * centre, in card widths and heights. No card covers another's corner index.
 * @type {Record<number, number[][]>}
 */
// biome-ignore format: one row for each player count
const TRICK_OFFSETS = {
  3: [[0, 0.52], [-0.58, -0.5], [0.58, -0.5]],
  4: [[0, 0.53], [-1.03, 0], [0, -0.53], [1.03, 0]],
  5: [[0, 0.58], [-1.06, 0.44], [-0.55, -0.58], [0.55, -0.58], [1.06, 0.44]],
  6: [[0, 0.6], [-1.06, 0.51], [-1.06, -0.51], [0, -0.6], [1.06, -0.51], [1.06, 0.51]],
};

/** @type {(value: number, minimum: number, maximum: number) => number} */
const clamp = (value, minimum, maximum) => Math.min(Math.max(value, minimum), maximum);

/** Methods take a `relativeSeat`: the number of seats clockwise from the near seat. */
export class Layout {
  /**
   * @param {number} width
   * @param {number} height
   * @param {number} playerCount
   * @param {number} handSize the number of cards dealt to each seat
   */
  constructor(width, height, playerCount, handSize) {
    this.width = width;
    this.height = height;
    this.playerCount = playerCount;
    const isShort = height < 440 && width > height * 1.3;
    const isNarrow = !isShort && width < 600;
    /** @type {"short" | "narrow" | "large"} */
    this.shape = isShort ? "short" : isNarrow ? "narrow" : "large";

    /** The scale of seats and text. */
    this.scale = clamp(Math.min(width / 560, height / 600), 1, 1.35);
    this.cardWidth = Math.round(
      isNarrow
        ? Math.min(width * 0.235, height * 0.132)
        : Math.min(height * (isShort ? 0.2 : 0.165), width * 0.17, 150),
    );
    this.cardHeight = this.cardWidth * CARD_ASPECT_RATIO;
    /** The greatest distance between the centres of a row's first and last cards. */
    this.rowSpan = Math.min(
      width - 2 * MARGIN_PX - this.cardWidth * (isShort || isNarrow ? 1.1 : 1.25),
      this.cardWidth * (isShort ? 8 : 7),
    );
    const stripWidth = Math.max(isShort ? MIN_STRIP_PX : PREFERRED_STRIP_PX, this.cardWidth * 0.31);
    this.rowCapacity = Math.max(Math.floor(this.rowSpan / stripWidth) + 1, Math.ceil(handSize / 2));
    this.hasTwoRows = handSize > this.rowCapacity;
    const singleRowHeight = { short: 0.72, narrow: 1.14, large: 0.94 }[this.shape];
    const handHeight = this.hasTwoRows ? BACK_ROW_FRACTION + 0.88 : singleRowHeight;
    this.handTop = height - this.cardHeight * handHeight;

    /** The dock is the row above the hand, with the near seat, the status line and the toolbar. */
    this.dockBottom = this.handTop - this.cardHeight * (isShort ? 0.12 : 0.17);
    /** Whether the status line needs a row of its own. */
    this.isDockStacked = !isShort && width < 800 * this.scale;
    const dockTop = this.dockBottom - (this.isDockStacked ? 90 : 48) * this.scale;

    const seatRadius = isShort ? { x: 76, y: 25 } : { x: 41 * this.scale, y: 46 * this.scale };
    const maxSeatOffset = Math.min(
      width / 2 - seatRadius.x - (this.shape === "large" ? 22 : 4),
      height * (isShort ? 0.95 : 0.68),
    );
    const topSeatY = seatRadius.y + 10 * this.scale;
    const trickAreaTop = topSeatY + (playerCount % 2 && isShort ? 0 : seatRadius.y);
    this.center = { x: width / 2, y: (trickAreaTop + dockTop) / 2 };

    const offsets = TRICK_OFFSETS[playerCount];
    const trickColumns = 2 * Math.max(...offsets.map(([x]) => x)) + 1.08;
    const trickRows = 2 * Math.max(...offsets.map(([, y]) => y)) + 1.08;
    /** The free space between the seats. */
    this.trickArea = { width: 2 * (maxSeatOffset - seatRadius.x), height: dockTop - trickAreaTop };
    this.trickScale = Math.min(
      this.trickArea.width / (trickColumns * this.cardWidth),
      this.trickArea.height / (trickRows * this.cardHeight),
      0.95,
    );

    /** By relative seat. @type {Point[]} */
    this.seatCenters = [{ x: width / 2, y: height - this.cardHeight * 0.45 }];
    for (const [x, y] of SEAT_POSITIONS[playerCount]) {
      // On a short screen the header bar occupies the top corners.
      const minY = isShort && x ? topSeatY + 50 : topSeatY;
      const maxY = dockTop - seatRadius.y;
      const xFraction = isShort ? Math.sign(x) * Math.max(Math.abs(x), 0.88) : x;
      this.seatCenters.push({
        x: width / 2 + xFraction * maxSeatOffset,
        y: minY + y * (maxY - minY),
      });
    }

    const feltWidth = 2 * (isNarrow ? width * 0.6 : maxSeatOffset + seatRadius.x * 0.3);
    /** A short screen has no space for the table's rim. @type {Box} */
    this.feltBox = isShort
      ? { left: 0, top: 0, width, height }
      : {
          left: (width - feltWidth) / 2,
          top: topSeatY - 8,
          width: feltWidth,
          height: height * 1.3,
        };
  }

  /**
   * Lays out the near hand. A card in the tray leaves a gap, so that the other cards do not move.
   * @param {readonly string[]} cards grouped by suit
   * @param {readonly string[]} [trayCards] by slot
   * @returns {CardPlacement[]}
   */
  getHandPlacements(cards, trayCards = []) {
    const placements = this.#getRowsPlacements(cards);
    for (let index = cards.length - 1; index >= 0; index--) {
      if (!trayCards.includes(cards[index])) continue;
      const gap = placements[index].hitBox;
      const leftNeighbor = placements[index - 1]?.hitBox;
      if (leftNeighbor?.top === gap.top) {
        leftNeighbor.width = Math.min(leftNeighbor.width + gap.width, this.cardWidth);
      }
      placements[index] = this.getTrayPlacements(trayCards.length)[trayCards.indexOf(cards[index])];
    }
    return placements;
  }

  /**
   * Lays out a centred row for the cards of a pass, with space for a button below it.
   * @param {number} count
   * @returns {CardPlacement[]}
   */
  getTrayPlacements(count) {
    const buttonHeight = TRAY_BUTTON_HEIGHT_PX * this.scale;
    const scale = Math.min(
      this.trickScale * 1.2,
      this.trickArea.width / (count * 1.1 * this.cardWidth),
      (this.trickArea.height - buttonHeight) / this.cardHeight,
      0.9,
    );
    const width = this.cardWidth * scale;
    const height = this.cardHeight * scale;
    const y = this.center.y - buttonHeight * 0.4;
    return Array.from({ length: count }, (_, index) => {
      const x = this.center.x + (index - (count - 1) / 2) * width * 1.1;
      const hitBox = { left: x - width / 2, top: y - height / 2, width, height };
      return { pose: { x, y, angle: 0, scale }, hitBox };
    });
  }

  /**
   * @param {number} relativeSeat
   * @param {string} card determines the angle, which looks random but is stable
   * @returns {Pose}
   */
  getTrickPose(relativeSeat, card) {
    const [x, y] = TRICK_OFFSETS[this.playerCount][relativeSeat];
    return {
      x: this.center.x + x * this.cardWidth * this.trickScale,
      y: this.center.y + y * this.cardHeight * this.trickScale,
      angle: ((card.charCodeAt(0) * 5 + card.charCodeAt(1)) % 7) - 3,
      scale: this.trickScale,
    };
  }

  /**
   * Returns the pose of card `index` of the `count` face-down cards behind an opponent's avatar.
   * @param {number} relativeSeat
   * @param {number} index
   * @param {number} count
   * @returns {Pose}
   */
  getOpponentCardPose(relativeSeat, index, count) {
    const { x, y } = this.seatCenters[relativeSeat];
    const isShort = this.shape === "short";
    const angle = (index - (count - 1) / 2) * Math.min(13, 112 / count);
    const radians = (angle * Math.PI) / 180;
    const radius = (isShort ? 13 : 20) * this.scale;
    const avatarX = x + (isShort ? (x > this.center.x ? 46 : -46) : 0);
    return {
      x: avatarX + radius * Math.sin(radians),
      y: y - (isShort ? -2 : 14 * this.scale) - radius * Math.cos(radians),
      angle,
      scale: ((isShort ? 22 : 27) * this.scale) / this.cardWidth,
    };
  }

  /**
   * Returns the pose of a card as it enters or leaves the table at a seat.
   * @param {number} relativeSeat
   * @returns {Pose}
   */
  getSeatPose(relativeSeat) {
    if (relativeSeat === 0) return { x: this.center.x, y: this.handTop, angle: 0, scale: 0.5 };
    const pose = this.getOpponentCardPose(relativeSeat, 0, 1);
    return { ...pose, scale: pose.scale * 1.3 };
  }

  /** @returns {Pose} */
  getPackPose() {
    return { ...this.center, angle: 0, scale: this.trickScale };
  }

  /** @param {readonly string[]} cards */
  #getRowsPlacements(cards) {
    const { cardHeight, handTop, height } = this;
    const backRowLength = this.#getBackRowLength(cards);
    if (backRowLength === 0) {
      const top = handTop + (this.hasTwoRows ? cardHeight * 0.3 : 0);
      return this.#getRowPlacements(cards.length, top, height);
    }
    const frontRowTop = handTop + cardHeight * BACK_ROW_FRACTION;
    return [
      ...this.#getRowPlacements(backRowLength, handTop, frontRowTop),
      ...this.#getRowPlacements(cards.length - backRowLength, frontRowTop, height),
    ];
  }

  /**
   * Returns the suit boundary nearest to the middle of the hand, or 0 for a single row. A suit is
   * split only if a row would otherwise need strips narrower than `MIN_STRIP_PX`.
   * @param {readonly string[]} cards
   */
  #getBackRowLength(cards) {
    if (cards.length <= this.rowCapacity) return 0;
    const maxRowLength = Math.floor(this.rowSpan / MIN_STRIP_PX) + 1;
    /** @param {number} index */
    const getLongerRowLength = (index) => Math.max(index, cards.length - index);
    const [boundary] = [...cards.keys()]
      .filter((index) => index === 0 || cards[index][1] !== cards[index - 1][1])
      .sort((a, b) => getLongerRowLength(a) - getLongerRowLength(b) || b - a);
    return getLongerRowLength(boundary) <= maxRowLength ? boundary : Math.ceil(cards.length / 2);
  }

  /**
   * @param {number} count
   * @param {number} top
   * @param {number} bottom
   * @returns {CardPlacement[]}
   */
  #getRowPlacements(count, top, bottom) {
    const { cardWidth, cardHeight } = this;
    const step = Math.min(this.rowSpan / Math.max(count - 1, 1), cardWidth * 0.62);
    // The cards lie on an arc whose radius rotates the ends of a full row by a few degrees.
    const radius = this.rowSpan * (this.shape === "large" ? 4.2 : 6.5);
    // Rotation spreads the tops of the cards further apart than their centres.
    const topSpread = 1 + cardHeight / 5 / radius;
    return Array.from({ length: count }, (_, index) => {
      const offset = (index - (count - 1) / 2) * step;
      const radians = offset / radius;
      const x = this.width / 2 + offset;
      const y = top + cardHeight / 2 + (offset * radians) / 2;
      return {
        pose: { x, y, angle: (radians * 180) / Math.PI, scale: 1 },
        hitBox: {
          left: this.width / 2 + offset * topSpread - cardWidth / 2,
          top,
          width: index === count - 1 ? cardWidth : step * topSpread,
          height: Math.min(bottom - top, cardHeight * 1.1),
        },
      };
    });
  }
}

/** Returns `lengths` as a style object in pixels. @param {Record<string, number>} lengths */
export const toPixelStyle = (lengths) =>
  Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
