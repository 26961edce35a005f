/** Tables of results, and their formats. */

import { formatScore } from "../../format.js";
import { Button, joinClasses } from "../../ui/controls.js";
import { h } from "../../view/index.js";

/** @import { ComponentChildren } from "../../view/index.js" */

/**
 * @typedef {object} StandingsRow
 * @property {number | null} [rank] undefined in a table without ranks
 * @property {ComponentChildren} name
 * @property {ComponentChildren[]} cells
 * @property {boolean} [isOwn]
 */

/** "2½". @param {number} points a multiple of 0.5 */
export const formatHalves = (points) =>
  Number.isInteger(points) ? formatScore(points) : `${Math.floor(points) || ""}½`;

/** @param {number} percentage */
export const formatPercentage = (percentage) => `${percentage.toFixed(1)}%`;

/** @param {{ rank: number | null }} props */
export const RankBadge = ({ rank }) => h("span", { class: "rank", "data-rank": rank }, rank ?? "–");

/**
 * @param {object} props
 * @param {string} props.label the accessible name
 * @param {string} [props.nameHeading]
 * @param {string[]} props.headings of the columns after the name; the first is emphasized
 * @param {StandingsRow[]} props.rows
 */
export function StandingsTable({ label, nameHeading = "Player", headings, rows }) {
  const hasRanks = rows.some(({ rank }) => rank !== undefined);
  const headerRow = h(
    "tr",
    null,
    hasRanks && h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, "Rank")),
    h("th", { scope: "col", class: "name" }, nameHeading),
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const bodyRows = rows.map(({ rank = null, name, cells, isOwn }) =>
    h(
      "tr",
      { class: joinClasses(isOwn && "own") },
      hasRanks && h("td", null, h(RankBadge, { rank })),
      h("th", { scope: "row", class: "name" }, name),
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return h(
    "table",
    { class: "standings-table", "aria-label": label },
    h("thead", null, headerRow),
    h("tbody", null, bodyRows),
  );
}

/**
 * Downloads CSV with the decimal mark of the browser's locale, which Excel most likely shares.
 * @param {{ path: string, query?: Record<string, string> }} props
 */
export function CsvButton({ path, query }) {
  const decimal = (0.5).toLocaleString().includes(",") ? "comma" : "point";
  const href = `${path}?${new URLSearchParams({ ...query, decimal })}`;
  return h(Button, { variant: "small", icon: "download", href, download: "" }, "Export CSV");
}
