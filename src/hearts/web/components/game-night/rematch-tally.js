import { requestJson } from "../../api.js";
import { formatTenths } from "../../format.js";
import { useRequest } from "../../ui/hooks.js";
import { h } from "../../view/index.js";
import { StandingsTable } from "./standings-table.js";

/** @import { RematchTally as Tally, TableState } from "../../protocol.js" */

export const stylesheets = [new URL("./game-night.css", import.meta.url)];

/** The wins at a table, from its second game on. @param {{ table: TableState }} props */
export default function RematchTally({ table }) {
  /** @returns {Promise<Tally>} */
  const fetchTally = () => requestJson("GET", `/api/tables/${table.id}/tally`);
  const { value: tally } = useRequest(fetchTally, table.game);
  if (!tally || tally.game_count < 2) return null;
  const rows = tally.rows.map(({ name, win_count, game_count, total }) => ({
    name,
    cells: [win_count, game_count, formatTenths(total / game_count)],
  }));
  return h(
    "section",
    null,
    h("h3", { class: "overline" }, `${tally.game_count} games at this table`),
    h(StandingsTable, { label: "Running tally", headings: ["Wins", "Games", "Average"], rows }),
  );
}
