/** A season's standings and chart, and a member's head-to-head records. */

import { requestJson } from "../../api.js";
import { pluralize } from "../../format.js";
import { Panel } from "../../ui/controls.js";
import { Dialog, openDialog } from "../../ui/dialog.js";
import { useRequest } from "../../ui/hooks.js";
import { h, useMemo } from "../../view/index.js";
import {
  CsvButton,
  formatHalves,
  formatPercentage,
  StandingsTable,
} from "../game-night/standings-table.js";
import { PointsChart } from "./points-chart.js";

/** @import { ClubStandings, ClubStandingsRow, HeadToHeadRow } from "../../protocol.js" */
/** @import { ClubContext } from "./club-context.js" */

/** @param {ClubContext} props */
export function StandingsPanel({ path, club, season, seasonSelect }) {
  /** @returns {Promise<ClubStandings>} */
  const fetchStandings = () => requestJson("GET", `${path}/standings?season=${season}`);
  const key = useMemo(() => ({}), [club, season]);
  const { value: standings, errorMessage } = useRequest(fetchStandings, key);
  const rows = standings?.rows.map((row) => ({
    rank: row.rank,
    name: h(
      "button",
      { type: "button", onClick: () => openDialog(HeadToHeadDialog, { path, season, row }) },
      row.name,
    ),
    cells: [formatHalves(row.points), row.game_count, row.win_count],
    isOwn: row.member === club.you.id,
  }));
  const scoringNote =
    "A game gives a point for each opponent who finishes behind you, and half for a tie.";
  return [
    h(
      Panel,
      null,
      h("div", { class: "panel-heading" }, h("h2", null, "Standings"), seasonSelect),
      errorMessage && h("p", { class: "error-message" }, errorMessage),
      rows?.length === 0 && h("p", { class: "muted" }, `No games yet. ${scoringNote}`),
      rows &&
        rows.length > 0 && [
          h(StandingsTable, { label: "Standings", headings: ["Points", "Games", "Wins"], rows }),
          h("p", { class: "muted" }, `${scoringNote} Choose a name for head-to-head records.`),
          h("div", null, h(CsvButton, { path: `${path}/standings.csv`, query: { season } })),
        ],
    ),
    standings &&
      standings.chart_times.length > 0 &&
      h(Panel, { title: "The race" }, h(PointsChart, { standings })),
  ];
}

/** @param {{ path: string, season: string, row: ClubStandingsRow, onClose: () => void }} props */
function HeadToHeadDialog({ path, season, row, onClose }) {
  /** @returns {Promise<HeadToHeadRow[]>} */
  const fetchRecords = () =>
    requestJson("GET", `${path}/head-to-head/${row.member}?season=${season}`);
  const { value: records, errorMessage } = useRequest(fetchRecords, null);
  const rows = records?.map(({ name, ahead, level, behind }) => ({
    name: [name, h(RecordBar, { counts: [ahead, level, behind] })],
    cells: [ahead, level, behind],
  }));
  const summary =
    `${pluralize(row.win_count, "win")} in ${pluralize(row.game_count, "game")}, and ` +
    `${formatPercentage(row.percentage)} of the points on offer.`;
  return h(
    Dialog,
    { title: `${row.name}, head to head`, onClose },
    h("p", { class: "muted" }, summary),
    errorMessage && h("p", { class: "error-message" }, errorMessage),
    rows &&
      h(StandingsTable, {
        label: "Head-to-head records",
        nameHeading: "Against",
        headings: ["Ahead", "Level", "Behind"],
        rows,
      }),
  );
}

/** Repeats a row's counts as proportions. @param {{ counts: number[] }} props */
function RecordBar({ counts }) {
  const segments = counts.map((count) => h("span", { style: { flexGrow: count } }));
  return h("span", { class: "record-bar", "aria-hidden": true }, segments);
}
