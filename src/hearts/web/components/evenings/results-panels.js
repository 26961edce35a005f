/** An evening's standings, and its deals table by table. */

import { requestJson } from "../../api.js";
import { formatScore, pluralize } from "../../format.js";
import { HandDiagram } from "../../ui/card-text.js";
import { Button, joinClasses, Panel } from "../../ui/controls.js";
import { Select } from "../../ui/form-controls.js";
import { useRequest } from "../../ui/hooks.js";
import { h, useState } from "../../view/index.js";
import { CsvButton, StandingsTable } from "../game-night/standings-table.js";
import { describeScoring, formatAverage } from "./evening-text.js";

/** @import { EveningDeal } from "../../protocol.js" */
/** @import { EveningContext } from "./status-panel.js" */

/** @param {EveningContext} context */
export function EveningStandingsPanel({ path, evening }) {
  const { summary, standings } = evening;
  if (summary.phase === "registration") return null;
  const rows = standings.map((row) => ({
    rank: row.rank,
    name: row.name,
    cells: [formatAverage(summary, row), row.deal_count],
    isOwn: row.entrant === evening.you?.number,
  }));
  const notes = [
    describeScoring(summary),
    summary.is_duplicate &&
      summary.phase === "playing" &&
      "A deal counts once every table has finished it.",
    standings.some(({ rank }) => rank === null) &&
      "A rank needs half as many deals as anybody else has played.",
  ];
  const headings = [summary.is_duplicate ? "Score" : "Average", "Deals"];
  return h(
    Panel,
    { title: "Standings" },
    rows.length > 0 && h(StandingsTable, { label: "Standings", headings, rows }),
    h("p", { class: "muted" }, notes.filter(Boolean).join(" ")),
    rows.length > 0 && h("div", null, h(CsvButton, { path: `${path}/standings.csv` })),
  );
}

/** @param {EveningContext} context */
export function DealsPanel({ path, evening }) {
  const { round_number: roundCount, updated } = evening.summary;
  const [chosenIndex, setChosenIndex] = useState(/** @type {number | undefined} */ (undefined));
  const roundIndex = chosenIndex ?? roundCount - 1;
  /** @returns {Promise<EveningDeal[]>} */
  const fetchDeals = () => requestJson("GET", `${path}/rounds/${roundIndex}`);
  const key = `${roundIndex} ${updated} ${evening.counted_deal_count}`;
  const { value: deals } = useRequest(fetchDeals, key);
  const roundSelect = h(Select, {
    "aria-label": "Round",
    choices: Array.from({ length: roundCount }, (_, index) => [index, `Round ${index + 1}`]),
    value: roundIndex,
    onChange: setChosenIndex,
  });
  return h(
    Panel,
    null,
    h("div", { class: "panel-heading" }, h("h2", null, "Deals"), roundSelect),
    deals?.length === 0 && h("p", { class: "muted" }, "No deal of this round can be shown."),
    deals?.map((deal) => h(DealResults, { key: deal.index, deal, ownName: evening.you?.name })),
  );
}

/**
 * Each column is a seat, so in duplicate it holds those with the same cards.
 * @param {{ deal: EveningDeal, ownName?: string }} props
 */
function DealResults({ deal: { index, hands, tables, game }, ownName }) {
  const title = `Deal ${index + 1}`;
  const seats = tables[0].scores.map((_, seat) => seat);
  const headings = seats.map((seat) =>
    h("th", { scope: "col" }, hands ? h(HandDiagram, { cards: hands[seat] }) : `Seat ${seat + 1}`),
  );
  const rows = tables.map(({ names, scores, percentages }) =>
    h(
      "tr",
      null,
      seats.map((seat) =>
        h(
          "td",
          { class: joinClasses(names[seat] === ownName && "own") },
          h("span", null, names[seat] ?? "Bot"),
          h("strong", null, formatScore(scores[seat])),
          percentages && h("span", { class: "muted" }, `${Math.round(percentages[seat])}%`),
        ),
      ),
    ),
  );
  const reviewLink =
    game &&
    h(
      Button,
      { variant: "small", href: `/review/${game}/${index + 1}`, "aria-label": `Review ${title}` },
      "Review",
    );
  return h(
    "article",
    { class: "deal-results" },
    h("div", { class: "panel-heading" }, h("h3", null, title), reviewLink),
    h(
      "table",
      { "aria-label": `${title}, at ${pluralize(tables.length, "table")}` },
      h("thead", null, h("tr", null, headings)),
      h("tbody", null, rows),
    ),
  );
}
