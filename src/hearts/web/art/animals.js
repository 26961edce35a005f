/** The players' portraits: animals, seen from the front. */

import { h } from "../view/index.js";
import { mirrorPath } from "./svg-primitives.js";

const INK = "#201a20";
const CREAM = "#fff6e6";
const PINK = "#f0a3a0";

/** Each shape is its right half about x = 0, in a 48 × 48 view box. */
const SHOULDERS = "M0,34C10,34 17,40 18,49L0,49";
const BIB = "M0,38L7,38C8,43 5,47 4,49L0,49";
const ROUND_HEAD = "M0,12C9,12 15,18 15,27C15,35 8,40 0,40";
const WIDE_HEAD = "M0,14C9,14 14,19 16,28C15,36 7,40 0,40";
const POINTED_HEAD = "M0,14C8,14 13,18 18,29C12,33 6,40 0,41";
const LONG_HEAD = "M0,15C7,15 11,19 11,26C11,32 6,42 0,42";
const POINTED_EAR = "M3,16C6,10 11,6 15,5C17,10 16,17 14,23Z";
const POINTED_INNER_EAR = "M7,16C9,13 11,10 13.6,8.6C14.6,12 14,16 13,19Z";
const ROUND_EAR = "M6,14C5,6 17,5 17,13C17,16 15,18 13,19Z";
const ROUND_INNER_EAR = "M9,14C9,9.5 14.5,9.5 14.5,13C14.5,15 13,16 12,17Z";
const LARGE_EAR = "M4,16C1,3 21,0 21,13C21,19 16,22 12,22Z";
const LARGE_INNER_EAR = "M7.5,16C5.5,6.5 18.5,4.5 18.5,13C18.5,17 15,19.5 12,19.5Z";
const LONG_EAR = "M1.5,18C0,9 3,0 8,0C13,2 12,12 8,20Z";
const LONG_INNER_EAR = "M4,16C3.5,10 5,4 7.6,3C10,5 9.4,11 6.6,17Z";
const SIDE_EAR = "M8,20C11,14 17,13 21,14C20,20 15,24 10,24Z";
const HANGING_EAR = "M7,13C15,10 20,18 20,28C20,34 14,35 13,29C13,23 12,17 7,13";
const ANTLER = "M3,16L6,9L4.5,4L6.5,3.4L8,7.6L11,2L13,3L10,9L15,7L15.6,9L8,12L6,17Z";
const MUZZLE = "M0,27C5,27 8,31 7,35C6,38 3,39.4 0,39.4";
const CHEEKS = "M0,35C3,28 9,26 18,29C12,33 6,40 0,41";
const EYE_MASK = "M1.5,24C6,19 14,22 17,28C12,32 5,30 1.5,27Z";
const EYE_PATCH = "M3,23C6,19 11,22 11.6,27C11,32 4,30 3,23";
const FACE_STRIPE = "M2.6,14.2L9,16C12,22 9,31 2.4,36C3,29 4,22 2.6,14.2";
const FOREHEAD_STRIPES = "M0,14L1.3,14L0,21ZM3.6,14.3L6,15L3.6,20ZM15,25L15.8,28L11,27Z";
const BLAZE = "M0,12L2,12C2,20 3,25 5,29L0,30";
const WHISKERS = "M6,32L20,29.6L20,30.3L6,32.7ZM6,34L19,35.6L19,36.3L6,34.7Z";
const MANE = "M0,4L6,8L13,6L15,13L22,16L19,23L23,30L17,34L16,42L8,42L0,47";
const NOSE = "M0,30.4C4,30 3.4,33 0,34.4";
const MOUTH = "M0,34L0.4,34C0.4,36.4 2.6,36.6 3.6,35.4L4,36C3,37.4 1,37.4 0,36.2";

/**
 * By portrait id: the background colour, then pairs of shape and colour from back to front.
 * @type {Record<string, [string, ...[string, string][]]>}
 */
// biome-ignore format: one row for each animal
const ANIMALS = {
  fox: ["#c4e2d6", [SHOULDERS, "#c9591c"], [BIB, CREAM], [POINTED_EAR, "#e3732a"], [POINTED_INNER_EAR, "#4a2a22"], [POINTED_HEAD, "#e87d30"], [CHEEKS, CREAM]],
  bear: ["#f5dd9c", [SHOULDERS, "#6b4428"], [ROUND_EAR, "#845532"], [ROUND_INNER_EAR, "#d8ad7c"], [ROUND_HEAD, "#94623a"], [MUZZLE, "#ecd2a4"]],
  cat: ["#f6c9bd", [SHOULDERS, "#6f7684"], [BIB, CREAM], [POINTED_EAR, "#8b93a1"], [POINTED_INNER_EAR, PINK], [WIDE_HEAD, "#9aa2b0"], [FOREHEAD_STRIPES, "#5c6370"], [MUZZLE, CREAM], [WHISKERS, "#fff"]],
  hare: ["#bcd7ee", [SHOULDERS, "#a98258"], [BIB, CREAM], [LONG_EAR, "#c39b6c"], [LONG_INNER_EAR, PINK], [WIDE_HEAD, "#cfa878"], [MUZZLE, CREAM], [WHISKERS, "#fff"]],
  badger: ["#dbe7b4", [SHOULDERS, "#5d5c66"], [ROUND_EAR, "#3c3a44"], [ROUND_INNER_EAR, CREAM], [POINTED_HEAD, "#f7f4ee"], [FACE_STRIPE, "#56535f"]],
  deer: ["#d5c8ec", [SHOULDERS, "#a5652f"], [BIB, CREAM], [ANTLER, "#5f4128"], [SIDE_EAR, "#a5652f"], [LONG_HEAD, "#c27f42"], ["M0,28C4,28 6.5,32 5.5,37C4,40 2,42 0,42", CREAM]],
  dog: ["#b5e0dc", [SHOULDERS, "#bd8443"], [BIB, CREAM], [ROUND_HEAD, "#dba55e"], [BLAZE, CREAM], [MUZZLE, CREAM], ["M0,36L2,36C2.6,42 1,42.4 0,42.4", "#e0606a"], [HANGING_EAR, "#6b4428"]],
  panda: ["#cfe6b8", [SHOULDERS, "#2e2b35"], [BIB, CREAM], [ROUND_EAR, "#2e2b35"], [ROUND_HEAD, "#fbf8f1"], [EYE_PATCH, "#56535f"]],
  lion: ["#bfd0f2", [SHOULDERS, "#cf9a3e"], [MANE, "#99491d"], [ROUND_EAR, "#e9b859"], [ROUND_INNER_EAR, "#b9772e"], [WIDE_HEAD, "#f0c468"], [MUZZLE, CREAM]],
  mouse: ["#f7e3b0", [SHOULDERS, "#97898a"], [BIB, CREAM], [LARGE_EAR, "#ab9e9f"], [LARGE_INNER_EAR, PINK], [WIDE_HEAD, "#bcb0b0"], [WHISKERS, "#5c5052"]],
  raccoon: ["#f3cfdc", [SHOULDERS, "#6f6d76"], [POINTED_EAR, "#7d7b85"], [POINTED_INNER_EAR, CREAM], [POINTED_HEAD, "#a3a1aa"], [CHEEKS, CREAM], [EYE_MASK, "#56535f"]],
  tiger: ["#b9dfe9", [SHOULDERS, "#d9771c"], [BIB, CREAM], [ROUND_EAR, "#3a2a24"], [ROUND_INNER_EAR, CREAM], [WIDE_HEAD, "#f39527"], [FOREHEAD_STRIPES, "#3a2a24"], [MUZZLE, CREAM], [WHISKERS, "#fff"]],
};

export const PORTRAIT_IDS = Object.keys(ANIMALS);

/** @param {{ portrait?: string | null, seat: number }} props `seat` selects the default */
export function AnimalPortrait({ portrait, seat }) {
  const id = PORTRAIT_IDS.find((candidate) => candidate === portrait) ?? PORTRAIT_IDS[seat];
  const [background, ...parts] = ANIMALS[id];
  return h(
    "svg",
    { class: "avatar-art", viewBox: "-24 0 48 48" },
    h("rect", { x: -24, width: 48, height: 48, fill: background }),
    [...parts, [NOSE, INK], [MOUTH, INK]].map(([half, fill]) =>
      // The stroke hides the seam between the halves.
      h("path", { d: mirrorPath(half), fill, stroke: fill, "stroke-width": 0.3 }),
    ),
    [-6.2, 6.2].map((x) => [
      h("circle", { cx: x, cy: 25, r: 2.1, fill: INK }),
      h("circle", { cx: x + 0.7, cy: 24.3, r: 0.75, fill: "#fff" }),
    ]),
  );
}
