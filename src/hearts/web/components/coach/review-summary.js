/** A deal's score beside its par and the points lost to mistakes. */

import { formatScore, formatTenths } from "../../format.js";
import { h } from "../../view/index.js";

/** @import { SeatReview } from "../../protocol.js" */

export const stylesheets = [new URL("./coach.css", import.meta.url)];

export const PAR_DEFINITION = "Par is our bot’s average with the same cards.";

/**
 * A row of large numbers.
 * @param {{ entries: [string, string | undefined][] }} props label and value; undefined while loading
 */
export function Statistics({ entries }) {
  const items = entries.map(([label, value]) =>
    h("div", null, h("dt", null, label), h("dd", null, value ?? "…")),
  );
  return h("dl", { class: "statistics" }, items);
}

/** @param {{ score?: number, review: SeatReview }} props `score` is absent in an unfinished deal */
export function ScoreSummary({ score, review: { verdicts, par, is_complete } }) {
  const pointsLost = verdicts.reduce((sum, { lost }) => sum + lost, 0);
  const parText = par === null ? "–" : formatTenths(par);
  return h(Statistics, {
    entries: [
      ["Score", score === undefined ? "–" : formatScore(score)],
      ["Par", is_complete ? parText : undefined],
      ["Points lost", is_complete ? formatTenths(pointsLost) : undefined],
    ],
  });
}
