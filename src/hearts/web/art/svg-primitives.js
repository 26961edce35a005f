/** The SVG elements that card art is built from. A style is a `.art-*` class of cards.css. */

import { h } from "../view/index.js";

/** @import { ComponentChildren } from "../view/index.js" */

/**
 * @param {string} styles space-separated, such as "gold outline"
 * @param {string} d
 * @param {string} [transform]
 */
export const drawPath = (styles, d, transform) =>
  h("path", { class: styles.replace(/\S+/g, "art-$&"), d, transform });

/**
 * Returns path data followed by its reflection in x = 0.
 * @param {string} half every point must be absolute and written "x,y"
 */
export const mirrorPath = (half) => half + half.replace(/-?[\d.]+(?=,)/g, (x) => `${-x}`);

/**
 * @param {string} styles
 * @param {string} half as for `mirrorPath`
 */
export const drawMirrored = (styles, half) => drawPath(styles, mirrorPath(half));

/**
 * @param {string} transform
 * @param {ComponentChildren[]} children
 */
export const drawGroup = (transform, ...children) => h("g", { transform }, children);

/**
 * Returns the path data of a circle.
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export const getCirclePath = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/**
 * Returns path data repeated at `count` equal angles around the origin.
 * @param {number} count
 * @param {string} d every point must be absolute and written "x,y"
 */
export function repeatRadially(count, d) {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return d.replace(
      /(-?[\d.]+),(-?[\d.]+)/g,
      (_point, x, y) => `${(x * cos - y * sin).toFixed(1)},${(x * sin + y * cos).toFixed(1)}`,
    );
  }).join("");
}

/**
 * Returns `parts`, and a copy rotated by 180° about the centre of the card.
 * @param {ComponentChildren[]} parts
 */
export const drawBothEnds = (...parts) => [parts, drawGroup("rotate(180 125 175)", parts)];
