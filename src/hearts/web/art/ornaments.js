/** The aces and the back of the pack. */

import { drawPip } from "./pips.js";
import {
  drawBothEnds,
  drawGroup,
  drawMirrored,
  drawPath,
  getCirclePath,
  repeatRadially,
} from "./svg-primitives.js";

/** One leaf of the wreath around each ace, and how many make the ring. */
const WREATHS = /** @type {Record<string, [number, string]>} */ ({
  C: [20, "M0,-63Q-3,-74 9,-77Q11,-66 0,-63M4,-63Q10,-69 18,-64Q12,-58 4,-63"],
  D: [24, "M0,-61L4,-68L0,-78L-4,-68ZM8.3,-63L11,-67L9.4,-72L6.5,-68Z"],
  H: [18, "M0,-62C-13,-70 -5,-80 0,-73C5,-80 13,-70 0,-62M11,-63L14,-67L12.4,-71L9.5,-68Z"],
  S: [32, "M-2.5,-62L0,-80L2.5,-62ZM4.7,-62L7,-71L7.5,-61.6Z"],
});

/** A palmette that points up from the origin. */
const drawFinial = () => [
  drawMirrored(
    "gold",
    "M0,-6C8,-20 6,-36 0,-52M2,-3C6,-18 14,-28 25,-28C22,-14 13,-6 2,-3M0,-56L3.5,-61L0,-68",
  ),
  drawMirrored("gold-line", "M0,0C14,0 22,-10 33,-10C43,-10 43,4 35,4C30,4 29,-2 34,-3"),
];

/** @param {string} suit */
export function drawAce(suit) {
  const [count, leaf] = WREATHS[suit] ?? [0, ""];
  return [
    ...drawBothEnds(drawGroup("translate(125 92)", ...drawFinial())),
    drawGroup(
      "translate(125 175)scale(.92)",
      drawPath("tint", getCirclePath(0, 0, 59)),
      drawPath("gold-line", getCirclePath(0, 0, 59)),
      drawPath("gold", repeatRadially(count, leaf)),
      drawPip(suit, 0, suit === "H" ? 5 : suit === "D" ? 0 : -3, 92),
      drawGroup(
        suit === "H" ? "" : "translate(0 -1)",
        drawPath("gold", repeatRadially(4, "M0,-3C5,-9 4,-15 0,-21C-4,-15 -5,-9 0,-3")),
        drawPath("paper", repeatRadially(4, "M3,-3Q10,-4 11,-11Q4,-10 3,-3")),
      ),
    ),
  ];
}

/** A repeating pattern of four-petalled flowers. */
function drawLattice() {
  let petals = "";
  for (let row = 0; row < 12; row++) {
    for (let column = 0; column < 8; column++) {
      const [x, y] = [25 + 25 * column, 25 + 25 * row];
      petals +=
        (row + column) % 2
          ? `M${x} ${y}q22 3 25 25q-22-3-25-25`
          : `M${x + 25} ${y}q-3 22-25 25q3-22 25-25`;
    }
  }
  return drawPath("watermark", petals);
}

export function drawBack() {
  return [
    drawPath("back", "M20 10h210q10 0 10 10v310q0 10-10 10H20q-10 0-10-10V20q0-10 10-10z"),
    drawLattice(),
    drawPath("gold-line", "M30 19h190q0 11 11 11v290q-11 0-11 11H30q0-11-11-11V30q11 0 11-11z"),
    drawGroup(
      "translate(125 175)",
      drawMirrored("back gold-outline", "M0,-138C18,-100 88,-70 88,0C88,70 18,100 0,138"),
      drawMirrored("gold-dots", "M0,-122C20,-90 79,-64 79,0C79,64 20,90 0,122"),
      drawPath(
        "gold-line",
        repeatRadially(16, "M0,-48Q-13,-58 0,-70Q13,-58 0,-48") + getCirclePath(0, 0, 47),
      ),
      ...[0, 90, 180, 270].map((angle) =>
        drawGroup(`rotate(${angle})`, drawPip("H", 0, -23, 32, angle % 180 ? "gold" : "paper")),
      ),
    ),
    ...drawBothEnds(drawGroup("translate(125 101)scale(.5)", ...drawFinial())),
  ];
}
