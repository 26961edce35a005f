/** A small line chart. */

import { formatScore } from "../../format.js";
import { h } from "../../view/index.js";

const WIDTH = 320;
const HEIGHT = 132;
const PLOT = { left: 26, right: WIDTH - 10, top: 10, bottom: HEIGHT - 22 };

/**
 * @typedef {object} Point
 * @property {number} x from 0 to 1
 * @property {number} y
 * @property {boolean} [isFlagged] drawn as a diamond
 */

/**
 * @param {object} props
 * @param {string} props.description the accessible name
 * @param {Point[]} props.points
 * @param {[number, string][]} props.labels x and text, along the horizontal axis
 * @param {number} [props.cursor] an x to mark
 */
export function LineChart({ description, points, labels, cursor }) {
  const ticks = getTicks(points.map(({ y }) => y));
  const minimum = ticks[0];
  const maximum = ticks[ticks.length - 1];
  /** @param {number} x */
  const scaleX = (x) => PLOT.left + x * (PLOT.right - PLOT.left);
  /** @param {number} y */
  const scaleY = (y) =>
    PLOT.bottom - ((y - minimum) / (maximum - minimum)) * (PLOT.bottom - PLOT.top);
  const grid = ticks.flatMap((y) => [
    h("path", { class: "grid-line", d: `M${PLOT.left} ${scaleY(y)}H${PLOT.right}` }),
    h("text", { x: PLOT.left - 6, y: scaleY(y) + 3.5, "text-anchor": "end" }, formatScore(y)),
  ]);
  const axisLabels = labels.map(([x, text]) => {
    const anchor = x === 0 ? "start" : x === 1 ? "end" : "middle";
    return h("text", { x: scaleX(x), y: HEIGHT - 5, "text-anchor": anchor }, text);
  });
  const marks = points.map(({ x, y, isFlagged }) =>
    isFlagged
      ? h("path", { class: "flagged-point", d: `M${scaleX(x)} ${scaleY(y) - 6}l6 6-6 6-6-6z` })
      : h("circle", { cx: scaleX(x), cy: scaleY(y), r: 2.6 }),
  );
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    grid,
    cursor !== undefined &&
      h("path", { class: "cursor", d: `M${scaleX(cursor)} ${PLOT.top}V${PLOT.bottom}` }),
    h("polyline", { points: points.map(({ x, y }) => `${scaleX(x)},${scaleY(y)}`).join(" ") }),
    marks,
    axisLabels,
  );
}

/**
 * Returns a few round numbers whose range includes zero and all of `values`.
 * @param {number[]} values
 */
function getTicks(values) {
  const minimum = Math.min(0, ...values.map(Math.round));
  const maximum = Math.max(2, ...values);
  const step = [1, 2, 5, 10, 25, 50, 100].find((size) => (maximum - minimum) / size <= 4) ?? 250;
  const first = Math.floor(minimum / step);
  const length = Math.ceil(maximum / step) - first + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}
