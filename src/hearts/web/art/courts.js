/**
 * The twelve court cards. A figure is drawn once, upright about x = 0 and down to the waist at
 * y = 175, then rotated for the other end.
 */

import { EMBLEMS, HEADWEAR } from "./court-accessories.js";
import { drawPip } from "./pips.js";
import {
  drawBothEnds,
  drawGroup,
  drawMirrored,
  drawPath,
  getCirclePath,
  repeatRadially,
} from "./svg-primitives.js";

/** @import { ComponentChildren } from "../view/index.js" */

const PANEL =
  "M90 13h135q12 0 12 12v157q0 12-12 12h-17q-36 0-36 36v95q0 12-12 12H25q-12 0-12-12V168q0-12 12-12h17q36 0 36-36V25q0-12 12-12z";

/** The hair behind each queen's shoulders. @type {Record<string, () => ComponentChildren[]>} */
const QUEEN_HAIR = {
  C: () => [
    drawMirrored("hair outline", "M0,44C30,42 36,66 32,90L0,100"),
    ...[92, 104, 116].map((y) =>
      drawMirrored(
        "hair outline",
        `M28,${y - 6}C40,${y} 38,${y + 10} 29,${y + 14}C20,${y + 10} 18,${y} 28,${y - 6}`,
      ),
    ),
  ],
  D: () => [
    drawMirrored(
      "hair outline",
      "M0,42C14,36 28,40 32,50C42,52 45,64 41,71C48,79 46,91 39,95C40,106 30,113 20,109L0,110",
    ),
  ],
  H: () => [
    drawMirrored(
      "hair outline",
      "M0,44C28,42 35,62 34,80C34,94 46,100 43,114C42,124 50,126 48,134L0,134",
    ),
    drawMirrored("line", "M28,78C28,96 38,102 36,116M23,100C28,108 30,114 29,122"),
  ],
  S: () => [
    drawMirrored("accent gold-outline", "M0,140L34,134L46,104L45,78L34,84L0,84"),
    drawMirrored("gold-line", "M14,130L45,80M18,132L46,104"),
    drawMirrored("hair outline", "M0,44C28,42 33,64 31,84C30,98 24,106 14,110L0,110"),
  ],
};

/** The right half of each king's beard, and its detail lines. */
const BEARDS = /** @type {Record<string, [string, string]>} */ ({
  C: ["C30,104 28,122 22,134L0,134", "M7,113L7,130M15,109L15,130M22,104L21,122"],
  D: ["C30,96 26,108 21,112C20,122 10,127 0,126", "M6,113Q10,118 6,122M15,108Q19,113 14,118"],
  H: ["C30,104 24,126 12,140Q4,136 0,126", "M8,113Q12,122 10,131M17,107Q20,114 17,122"],
  S: ["C28,108 14,128 0,146", "M0,114L0,136M8,112Q8,122 5,130M16,107Q16,114 13,120"],
});

/** The pattern of each suit's sleeves. @type {Record<string, () => ComponentChildren[]>} */
const SLEEVES = {
  C: () => [
    drawMirrored("gold-line", "M52,176C54,162 54,150 50,138M66,176C68,166 67,156 63,147"),
    drawMirrored("gold-dots", "M59,172C61,162 60,152 57,143"),
  ],
  D: () => [
    drawMirrored("gold-line", "M48,140L76,164L64,176L44,158L60,141M44,176L70,150M48,176L42,169"),
  ],
  H: () => [
    drawMirrored(
      "gold-line",
      "M46,146Q54,152 58,141M44,160Q54,167 59,154Q68,158 70,149M44,174Q55,180 60,168Q72,173 76,161",
    ),
  ],
  S: () => [
    drawMirrored("gold-line", "M48,140L56,150L66,146M46,152L58,163L73,157M44,164L60,176L77,169"),
  ],
};

/** @param {string} suit */
function drawRobe(suit) {
  return [
    drawMirrored(
      "robe outline",
      "M0,120L18,120C36,130 60,130 72,148C78,157 80,166 80,175.5L0,175.5",
    ),
    ...(SLEEVES[suit]?.() ?? []),
    drawMirrored("accent", "M0,122L24,124L26,175.5L0,175.5"),
  ];
}

/** @param {boolean} hasLashes */
function drawFace(hasLashes) {
  return [
    drawMirrored("skin outline", "M0,52L21,52C24,66 24,78 22,88C19,102 9,112 0,112"),
    drawMirrored("blush", "M10,91C10,85 20,85 20,90C19,97 10,97 10,91"),
    drawMirrored("paper", "M5,79Q11,72 18,77.5Q12,83 5,79"),
    drawPath("ink", getCirclePath(-10, 77.5, 2.7) + getCirclePath(12.6, 77.5, 2.7)),
    drawMirrored("thick-line", hasLashes ? "M5,79Q10,72.5 18,77L20,75.5" : "M5,78.5Q11,73 18,77.5"),
    drawMirrored(
      hasLashes ? "line" : "thick-line",
      hasLashes ? "M5,71Q12,65 19,69" : "M4,71Q12,66 19,70",
    ),
    drawPath("line", "M2.5 79Q3 86 5 90q-2 3-7 2"),
    drawMirrored("lips", "M0,99Q3,96.5 7.5,99.5Q4,105 0,104.5"),
  ];
}

/** @param {string} suit */
function drawKing(suit) {
  const [beard, detailLines] = BEARDS[suit] ?? ["", ""];
  return [
    drawMirrored("hair outline", "M0,50L26,50C32,66 30,82 35,96C42,104 38,118 26,116L0,116"),
    ...drawRobe(suit),
    drawMirrored(
      "paper outline",
      "M16,114C30,118 44,124 53,133C42,144 38,160 38,175.5L20,175.5C20,156 20,134 16,114",
    ),
    drawMirrored(
      "ink",
      "M33,127L35.5,134L33,137L30.5,134ZM29,146L31.5,153L29,156L26.5,153ZM29,164L31.5,171L29,174L26.5,171Z",
    ),
    ...drawFace(false),
    drawMirrored("hair outline", `M0,107C8,107 11,102 13,98Q21,94 23,80${beard}`),
    drawMirrored("line", detailLines),
    drawMirrored("hair outline", "M0,95C7,91 12,99 21,95C17,105 6,103 0,98"),
  ];
}

/** @param {string} suit */
function drawQueen(suit) {
  return [
    ...(QUEEN_HAIR[suit]?.() ?? []),
    ...drawRobe(suit),
    drawMirrored(
      "gold outline",
      "M20,121L38,128C38,146 32,160 31,175.5L22,175.5C22,160 24,140 20,121",
    ),
    drawMirrored("skin outline", "M0,100L9,100C9,114 10,120 25,124C24,138 10,142 0,150"),
    drawMirrored("gold-dots", "M0,131Q10,129 13,120"),
    drawPip(suit, 0, 138, 11),
    ...drawFace(true),
    drawMirrored(
      "hair outline",
      suit === "S"
        ? "M0,50L25,50C28,62 27,76 23,86C23,68 16,54 0,65"
        : "M0,50L25,50C29,62 28,76 23,86C22,70 8,68 0,56",
    ),
    drawMirrored("gold outline", "M24,88L27.5,96L24,102L20.5,96Z"),
  ];
}

/** The back of each jack's head. @type {Record<string, string>} */
const JACK_HAIR = {
  C: "C-2 80-4 88-8 94l-8 8-3-6-8 4v-8l-6-1c5-12 1-26 9-39z",
  D: "c2 8-2 12-5 14 0 10-6 16-13 14-10 2-16-8-11-15-7-8-3-16 1-19-1-6 1-10 4-12z",
  H: "c2 14 1 26-2 36-6 11-30 11-30-3 0-5 5-7 7-4-4-16-4-32 3-47z",
  S: "c2 14 2 26 1 38-10 4-22 4-31 0 1-18-1-38 8-56z",
};

/** Jacks are seen in profile. @param {string} suit */
function drawJack(suit) {
  return [
    ...drawRobe(suit),
    drawMirrored("gold outline", "M22,122L40,129L33,175.5L23,175.5Z"),
    drawMirrored("gold-line", "M0,142L14,134M0,152L16,143M0,162L16,153"),
    drawPath(
      "skin outline",
      "M-18 54h37c2 8 3 14 2 20l7 14q0 3-6 4l1 5-2 2 1 3c-3 2 1 9-6 11q-5 1-9-1l3 14h-26z",
    ),
    drawPath("blush", getCirclePath(9, 91, 5.5)),
    drawPath("paper", "M7 78q5-5 10-2l-1 4q-5 1-9-2"),
    drawPath("ink", getCirclePath(14, 77.5, 2.5)),
    drawPath("thick-line", "M7 78q5-5 10-2M6 70q7-4 13-1"),
    drawPath("lips", "M23 96.5l-2 2.5 1 3q-4 0-7-4 4 0 8-1.5"),
    drawPath("line", "M7 112q-6-2-9-7"),
    drawPath("hair outline", `M16 52C12 64 4 66-2 70${JACK_HAIR[suit]}`),
    drawMirrored("paper outline", "M0,121L17,116L29,127L19,129L17,138L7,133L0,141"),
  ];
}

const FIGURES = /** @type {Record<string, (suit: string) => ComponentChildren[]>} */ ({
  J: drawJack,
  Q: drawQueen,
  K: drawKing,
});

/** The cuff and the hand that holds each emblem. */
const drawHand = () => [
  drawPath("paper outline", "M53 158l13 13 10-11-13-11z"),
  drawPath("skin outline", "M63 152c-1-8 3-14 9-14h9q4 2 1 5 4 3 0 5 3 3-1 5 2 4-3 5-10 2-15-6z"),
  drawPath("line", "M75 143h7M75 148h7M75 153h6"),
];

/**
 * @param {string} rank
 * @param {string} suit
 */
export function drawCourt(rank, suit) {
  const code = rank + suit;
  const rays = repeatRadially(code === "QS" ? 36 : 24, "M-1.6,-32L0,-46L1.6,-32Z");
  return [
    drawPath("tint gold-outline", PANEL),
    ...drawBothEnds(
      drawGroup(
        "translate(125)",
        drawGroup(
          "translate(0 76)",
          drawPath("halo", getCirclePath(0, 0, 45)),
          drawPath("gold", rays),
        ),
        ...(FIGURES[rank]?.(suit) ?? []),
        ...(HEADWEAR[code]?.() ?? []),
        drawGroup("translate(75)", ...(EMBLEMS[code]?.() ?? [])),
        ...drawHand(),
      ),
    ),
    drawGroup(
      "translate(125 175)",
      drawPath("gold outline", "M-80-4.5H80v9H-80z"),
      drawPath("paper-dots", "M-74.25 0H75"),
      drawPath("gold outline", repeatRadially(8, "M0,0L-6,-11L0,-18L6,-11Z")),
      drawPath("lips outline", getCirclePath(0, 0, 6.5)),
    ),
  ];
}
