/** The headwear and the hand-held emblem of each court figure, by card. */

import { drawPip } from "./pips.js";
import {
  drawGroup,
  drawMirrored,
  drawPath,
  getCirclePath,
  repeatRadially,
} from "./svg-primitives.js";

/** @import { ComponentChildren } from "../view/index.js" */

/**
 * A gold crown on a jewelled band.
 * @param {string} points the right half of its outline, from the middle outwards
 */
const drawCrown = (points) => [
  drawMirrored("gold outline", `M${points}L25,54L0,54`),
  drawMirrored("accent outline", "M0,49Q14,49 26,52L25,60Q14,57 0,57"),
  drawMirrored("paper-dots", "M0,53Q12,53 23,55.5"),
];

/**
 * A plume that sweeps up and to the right of a cap.
 * @param {string} style
 */
const drawPlume = (style) => [
  drawPath(
    `${style} outline`,
    "M4 46C2 24 26 12 52 22c-6 2-8 4-9 7l-5-1c0 6-4 9-9 10l-3-2C22 44 12 46 4 46z",
  ),
  drawPath("line", "M6 45C14 30 28 22 44 22"),
];

/** @type {Record<string, () => ComponentChildren[]>} */
export const HEADWEAR = {
  KC: () => [
    ...drawCrown("0,30L5,30Q7,44 14,43Q22,42 24,30L33,32"),
    ...[-28, 0, 28].map((x) => drawPip("C", x, x ? 27 : 24, 16)),
  ],
  KD: () => [...drawCrown("0,16L12,36L20,24L25,38L35,26"), drawPip("D", 0, 37, 16)],
  KH: () => [
    drawMirrored("robe outline", "M0,26C14,18 36,22 32,40L24,54L0,54"),
    ...drawCrown("0,22L4,22L6,42Q18,48 29,28L34,32"),
    drawPip("H", 0, 23, 16, "suit gold-outline"),
  ],
  KS: () => [...drawCrown("0,17L9,28L12,28L12,37L19,37L19,24L33,27"), drawPip("S", 0, 37, 16)],
  QC: () => [
    ...drawCrown("0,26Q12,30 9,42Q14,31 22,32Q24,39 20,45Q26,38 33,40"),
    drawPip("C", 0, 26, 17),
  ],
  QD: () => [
    ...drawCrown("0,22Q22,24 30,46"),
    drawMirrored("line", "M7,48L11,26M14,49L21,32M20,50L27,40"),
    drawPip("D", 0, 33, 24, "suit gold-outline"),
  ],
  QH: () => [
    ...drawCrown("0,34Q8,48 16,31Q20,47 32,36"),
    drawMirrored(
      "paper outline",
      "M16,25C21,25 21,32 16,32C11,32 11,25 16,25M32,31C37,31 37,38 32,38C27,38 27,31 32,31",
    ),
    drawPip("H", 0, 29, 18),
  ],
  QS: () => [...drawCrown("0,14Q6,26 11,36L17,18L21,40L35,22"), drawPip("S", 0, 38, 18)],
  JC: () => [
    ...drawPlume("gold"),
    drawPath("accent outline", "M-28 60C-24 42-14 28-4 28c12 2 20 16 26 26z"),
    drawPath("robe outline", "M-32 66l-2-20C-16 54 10 52 36 54 14 62-10 60-32 66z"),
    drawPip("C", -5, 42, 14, "paper"),
  ],
  JD: () => [
    drawPath("robe outline", "M-26 56C-46 40-24 24 2 26c24 0 34 14 20 28z"),
    drawPath("gold-line", "M-18 54c-8-10-4-20 4-26M-3 52c-3-8-2-18 3-25M12 52c4-8 4-16 0-24"),
    drawPath("gold outline", "M-28 62l-1-10q26-6 53-3v9q-26-3-52 4z"),
    drawPip("D", 8, 51, 20, "paper outline"),
  ],
  JH: () => [
    ...drawPlume("paper"),
    drawPath("robe outline", "M-24 56C-52 52-40 32-10 33c26-1 50 10 32 21z"),
    drawPath("accent outline", "M-27 62v-9q25-5 50-3v8q-25-2-50 4z"),
    drawPip("H", 6, 46, 15, "gold outline"),
  ],
  JS: () => [
    drawPath("accent outline", "M14 34C10 12-26 12-38 36c-4 10-2 20-6 28 14-4 16-16 22-24z"),
    drawPath("steel outline", "M-29 66C-32 22 22 20 23 52l9 7C10 56-10 60-29 66z"),
    drawPath("gold outline", "M-29 66v-7q26-9 52-7l9 7C10 56-10 60-29 66z"),
    drawPip("S", -2, 44, 14),
  ],
};

const drawStaff = (top = 50) => drawPath("gold outline", `M-2.5 ${top}h5V170l-2.5 5-2.5-5z`);

const drawStem = () => [
  drawPath("stem", "M0 168C-3 130 4 110 0 70"),
  drawPath(
    "leaf outline",
    "M1 122c2-14 10-20 22-20-2 14-10 20-22 20zM1 110C-10 108-16 100-17 90-6 92 0 100 1 110z",
  ),
];

/** @param {string} style */
const drawRose = (style) =>
  drawGroup(
    "translate(0 62)",
    drawPath(`${style} outline`, repeatRadially(5, "M0,0L-10,-13C-13,-26 13,-26 10,-13Z")),
    drawPath("paper outline", repeatRadially(5, "M0,0L-6,7C-7,16 7,16 6,7Z")),
    drawPath("gold outline", getCirclePath(0, 0, 4.5)),
  );

/** Upright about x = 0, and gripped at y = 148. @type {Record<string, () => ComponentChildren[]>} */
export const EMBLEMS = {
  KC: () => [
    drawStaff(),
    drawMirrored("gold outline", "M0,84L8,84L3,94L7,100L0,106"),
    drawPath("accent outline", getCirclePath(0, 66, 17)),
    drawPath("gold outline", "M-17 63h14V49h6v14h14v6h-34z"),
    drawPip("C", 0, 37, 24, "gold outline"),
  ],
  KD: () => [
    drawStaff(36),
    drawPath(
      "steel outline",
      "M2 54c8 0 14-4 17-12 12 14 12 34 0 48-3-8-9-14-17-14zM-2 57l-16 8 16 8z",
    ),
    drawMirrored("steel outline", "M0,20L6,36L0,46"),
    drawPip("D", 14, 65, 15),
  ],
  KH: () => [
    drawStaff(),
    drawGroup(
      "translate(0 54)",
      drawPath("gold outline", repeatRadially(12, "M-5,-14L0,-27L5,-14Z")),
      drawPath("gold outline", getCirclePath(0, 0, 16)),
    ),
    drawPip("H", 0, 55, 20),
    drawMirrored("gold outline", "M0,88L7,93L0,100"),
  ],
  KS: () => [
    drawStaff(130),
    drawMirrored("steel outline", "M0,20L8,36L6,128L0,128"),
    drawPath("line", "M0 36v88"),
    drawMirrored("gold outline", "M0,125L14,126L20,119Q24,134 10,134L0,137"),
  ],
  QC: () => [
    ...drawStem(),
    drawGroup(
      "translate(0 62)",
      drawPath("paper outline", repeatRadially(12, "M0,0C-8,-14 -5,-23 0,-25C5,-23 8,-14 0,0")),
      drawPath("gold outline", getCirclePath(0, 0, 8)),
    ),
  ],
  QD: () => [
    drawStaff(90),
    drawMirrored("gold outline", "M0,30C6,42 22,44 22,68C22,90 6,92 0,106"),
    drawMirrored("steel outline", "M0,46C9,46 15,55 15,68C15,81 9,90 0,90"),
    drawPip("D", 0, 68, 24, "paper"),
  ],
  QH: () => [...drawStem(), drawRose("lips")],
  QS: () => [
    drawStaff(),
    drawMirrored("gold outline", "M0,88C16,86 26,72 25,52C32,76 20,96 0,98"),
    drawPip("S", 0, 56, 44, "paper gold-outline"),
    drawPip("S", 0, 56, 27),
    drawMirrored("gold outline", "M0,106L7,112L0,120"),
  ],
  JC: () => [
    drawPath("line", "M-1 26L-12 100l5 70"),
    drawPath(
      "gold outline",
      "M-3 22C0 44 24 60 20 100 18 124 4 140 3 172h-6C-2 140 11 122 13 100 16 62-4 48-3 22z",
    ),
  ],
  JD: () => [
    drawStaff(30),
    drawPath("robe outline", "M3 38h29v66L17 92 3 104z"),
    drawPip("D", 17, 63, 24, "paper"),
    drawMirrored("gold outline", "M0,19L6,28L0,37"),
  ],
  JH: () => [
    drawPath(
      "paper outline",
      "M0 128C-20 100-14 56 16 28c8 24 8 44 2 60l-7 3 4 5C12 110 6 120 0 128z",
    ),
    drawPath("line", "M-1 170C-2 110 0 70 14 36M1 100l-9-12M3 82l-8-12M4 78l13-9M7 62l10-8"),
  ],
  JS: () => [
    drawStaff(60),
    drawMirrored("steel outline", "M0,18C4,34 11,44 10,54L4,66Q14,66 20,56Q20,76 0,78"),
    drawPath("line", "M0 32v40"),
    drawMirrored("lips outline", "M0,80L5,80L9,100L0,97"),
  ],
};
