/** The running points of several members over a season. */

import { joinList } from "../../format.js";
import { h } from "../../view/index.js";
import { formatHalves } from "../game-night/standings-table.js";

/** @import { ClubStandings } from "../../protocol.js" */

const MAX_GRID_INTERVAL_COUNT = 4;
const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** Returns 0 and a few round numbers, the last of which is at least `maximum`. @param {number} maximum */
export function getGridValues(maximum) {
  const minStep = Math.max(1, maximum / MAX_GRID_INTERVAL_COUNT);
  const magnitude = 10 ** Math.floor(Math.log10(minStep));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= minStep) ?? 10);
  const length = Math.max(1, Math.ceil(maximum / step)) + 1;
  return Array.from({ length }, (_, index) => index * step);
}

/**
 * The plot stretches to any width, so its labels are HTML and keep their size.
 * @param {{ standings: ClubStandings }} props
 */
export function PointsChart({ standings: { chart_times: times, chart_series: series } }) {
  const getLast = (/** @type {number[]} */ values) => values[values.length - 1];
  const gridValues = getGridValues(Math.max(...series.map(({ points }) => getLast(points))));
  /** @param {number} points */
  const getY = (points) => 100 - (100 * points) / getLast(gridValues);
  const lines = series.map(({ points }, index) =>
    h("polyline", {
      "data-series": index,
      points: [0, ...points].map((y, x) => `${(100 * x) / times.length},${getY(y)}`).join(" "),
    }),
  );
  const descriptions = series.map(({ name, points }) => `${name} ${getLast(points)}`);
  const legendItems = series.map(({ name, points }, index) =>
    h(
      "li",
      null,
      h(
        "svg",
        { viewBox: "0 0 22 4", "aria-hidden": true },
        h("polyline", { "data-series": index, points: "0,2 22,2" }),
      ),
      name,
      h("span", { class: "muted" }, formatHalves(getLast(points))),
    ),
  );
  const dates = new Set([times[0], getLast(times)].map((time) => dateFormat.format(time * 1000)));
  return h(
    "figure",
    { class: "points-chart" },
    h(
      "div",
      { class: "grid-labels", "aria-hidden": true },
      gridValues.map((value) => h("span", null, value)),
    ),
    h(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `Running points, ending at ${joinList(descriptions)}`,
      },
      gridValues.map((value) => h("path", { d: `M0 ${getY(value)}H100` })),
      lines.reverse(),
    ),
    h(
      "div",
      { class: "date-labels" },
      [...dates].map((date) => h("span", null, date)),
    ),
    h("ul", null, legendItems),
  );
}
