/** The four suit symbols, the rank glyphs, and the pips of the number cards. */

import { h } from "../view/index.js";
import { drawGroup, drawPath } from "./svg-primitives.js";

/** Each fills a box of 100 around the origin. @type {Record<string, string>} */
const SUIT_PATHS = {
  C: "M0-50c-21 0-31 23-16 41C-33-18-50-6-50 11c0 25 34 32 46 6C-5 33-10 43-19 50h38C10 43 5 33 4 17c12 26 46 19 46-6C50-6 33-18 16-9 31-27 21-50 0-50z",
  D: "M0-52Q18-23 42 0 18 23 0 52-18 23-42 0-18-23 0-52z",
  H: "M0 49C-12 27-48 6-48-21c0-30 40-36 48-4 8-32 48-26 48 4C48 6 12 27 0 49z",
  S: "M0-52C-12-30-46-13-46 11c0 25 32 29 42 8C-5 34-10 43-19 50h38C10 43 5 34 4 19c10 21 42 17 42-8C46-13 12-30 0-52z",
};

/** Stroked paths 56 high, centred on x = 0. @type {Record<string, string>} */
const RANK_PATHS = {
  2: "M-17 13C-15-5 17-5 17 15c0 16-30 22-34 41h35",
  3: "M-15 0h30L-3 22c28-3 28 35 2 35-8 0-14-4-17-10",
  4: "M10 56V0l-30 39h41",
  5: "M15 0h-27l-3 25c13-10 33-3 33 14 0 20-28 23-35 8",
  6: "M12 1C-8-4-18 12-18 36c0 28 36 27 36 3 0-22-30-23-36-3",
  7: "M-18 0h36C6 17-2 34-4 56",
  8: "M0 26c-20 0-20-27 0-27s20 27 0 27c-24 0-24 31 0 31s24-31 0-31z",
  9: "M-12 55C8 60 18 44 18 20c0-28-36-27-36-3 0 22 30 23 36 3",
  T: "M-25 6l7-6v56M12-1C2-1-1 10-1 28s3 29 13 29 13-11 13-29S22-1 12-1z",
  J: "M-3 0h21M10 0v40c0 22-28 22-28 2",
  Q: "M0-1c-14 0-20 12-20 28s6 28 20 28 20-12 20-28S14-1 0-1zM1 39c8 6 8 21 22 21",
  K: "M-16 0v56M17 0l-33 34M-4 23l23 33",
  A: "M-20 56L-1 0h2l19 56M-13 40h26",
};

const LEFT = 86;
const CENTER = 125;
const RIGHT = 164;

/** @param {number} y */
const getPipPair = (y) => [
  [LEFT, y],
  [RIGHT, y],
];
const SIX = [...getPipPair(60), ...getPipPair(175), ...getPipPair(290)];
const EIGHT = [...getPipPair(52), ...getPipPair(134), ...getPipPair(216), ...getPipPair(298)];

/** @type {Record<string, number[][]>} */
const PIP_POSITIONS = {
  2: [80, 270].map((y) => [CENTER, y]),
  3: [75, 175, 275].map((y) => [CENTER, y]),
  4: [...getPipPair(80), ...getPipPair(270)],
  5: [...getPipPair(80), [CENTER, 175], ...getPipPair(270)],
  6: SIX,
  7: [...SIX, [CENTER, 117]],
  8: [...SIX, [CENTER, 117], [CENTER, 233]],
  9: [...EIGHT, [CENTER, 175]],
  T: [...EIGHT, [CENTER, 93], [CENTER, 257]],
};

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size negative for upside down
 */
export function drawPip(suit, x, y, size, styles = "suit") {
  return drawPath(styles, SUIT_PATHS[suit], `translate(${x} ${y})scale(${size / 100})`);
}

/**
 * The rank and suit in a corner. They stay left of x = 75, the part of a card visible in a fan.
 * @param {string} rank
 * @param {string} suit
 */
export function drawCornerIndex(rank, suit) {
  const rankGlyph = drawPath("rank", RANK_PATHS[rank], "translate(38 21)");
  return h("g", { class: "art-index" }, rankGlyph, drawPip(suit, 38, 117, 52));
}

/**
 * A number card in two forms, of which cards.css displays one: the traditional one, and for small
 * cards a single index and a single large pip.
 * @param {string} rank
 * @param {string} suit
 */
export function drawNumberCard(rank, suit) {
  const positions = PIP_POSITIONS[rank];
  const size = positions.length <= 3 ? 66 : 52;
  const pips = positions.map(([x, y]) => drawPip(suit, x, y, y > 175 ? -size : size));
  const index = drawCornerIndex(rank, suit);
  return [
    index,
    h("g", { class: "art-pips" }, pips, drawGroup("rotate(180 125 175)", index)),
    drawPip(suit, 152, 248, 152, "large-pip"),
  ];
}
