/** The bots' portraits: each is the bird that it is named after, facing right. */

import { h } from "../view/index.js";

const BODY = "M4 48c2-10 6-15 8-24 2-9 7-13 13-13s10 4 11 10c1 5 4 9 4 16 0 5-2 9-3 11Z";
const BREAST = "M36 22c1 5 4 8 4 15 0 5-2 9-3 11H19c5-6 5-13 4-18 0-5 6-7 13-8Z";
const WING = "M3 48c2-9 7-16 13-16 7 0 7 9 1 16Z";
const WING_BAR = "m8 38 12 3-1 3-12.5-3Z";
const BEAK = "m34.5 17.5 9 3.5-8 2.5Z";
const BROW = "M34 16c-4-3-10-3-17 2 7-2.5 12-2.5 17-2Z";
const FACE = "M32 13.5c5 4 4 9 6 13.5-5 2-11-1-12-6-.5-4 2-7 6-7.5Z";
const CAP = "M13 21c2-7 7-10 12-10 3 0 5 1 7 2.5-6 0-11 2-12 7-.5 4 0 7 1 10-4-1-7-5-8-9.5Z";
const CREST = "M30 12C25 8 18 6 11 7l4 3-6 1 6 3-1 4Z";
const COLLAR = "M19 20c0 7 8 11 19.5 8.5l1 3.5C27 35 17 29 19 20Z";
const TAIL = "M9 38 2 20l5-2 7 17Z";

/**
 * The colours of the background, back, breast, wing and beak, then any markings.
 * @type {Record<string, [string, string, string, string, string, ...[string, string][]]>}
 */
// biome-ignore format: one row for each bird
const BIRDS = {
  Wren: ["#bcd7ee", "#96602f", "#ecd2a4", "#68401f", "#4a3524", [TAIL, "#68401f"], [BROW, "#fff3d9"]],
  Finch: ["#f5dd9c", "#c39562", "#fffaf0", "#24202a", "#d98f6a", [CAP, "#24202a"], [FACE, "#d42a32"], [WING_BAR, "#ffcd1f"]],
  Robin: ["#d5c8ec", "#7d6650", "#ec7428", "#594636", "#33291f", [FACE, "#ec7428"]],
  Lark: ["#b5e0dc", "#ab8254", "#fbefcf", "#74522e", "#4a3524", [CREST, "#74522e"], [FACE, "#f7cf3f"], [COLLAR, "#33291f"]],
  Jay: ["#dbe7b4", "#3f78cf", "#f7f8fb", "#27509b", "#24202a", [CREST, "#3f78cf"], [FACE, "#f7f8fb"], [COLLAR, "#24202a"], [WING_BAR, "#f7f8fb"]],
  Swift: ["#f6c9bd", "#57505c", "#787180", "#332e3a", "#24202a", [FACE, "#e8e2dc"]],
};

/** @param {{ name: string, seat: number }} props `seat` selects the bird for an unknown `name` */
export function BirdPortrait({ name, seat }) {
  const bird = Object.hasOwn(BIRDS, name) ? BIRDS[name] : Object.values(BIRDS)[seat];
  const [background, back, breast, wing, beak, ...markings] = bird;
  const parts = [[BEAK, beak], [BODY, back], [BREAST, breast], [WING, wing], ...markings];
  return h(
    "svg",
    { class: "avatar-art", viewBox: "0 0 48 48" },
    h("rect", { width: 48, height: 48, fill: background }),
    parts.map(([d, fill]) => h("path", { d, fill })),
    h("circle", { cx: 29.5, cy: 18.8, r: 2.1, fill: "#17141b" }),
    h("circle", { cx: 30.2, cy: 18.1, r: 0.7, fill: "#fff" }),
  );
}
