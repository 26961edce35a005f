/** The screen at /evenings/{id}/tv: an evening for a room to read. It needs no input. */

import { requestJson } from "../api.js";
import { BreakCountdown } from "../components/evenings/break-countdown.js";
import {
  describeFormat,
  describePhase,
  describePlayers,
  describeScoring,
  describeTableProgress,
  describeWinners,
  formatAverage,
  POLL_INTERVAL_MS,
} from "../components/evenings/evening-text.js";
import { usePolling } from "../components/game-night/hooks.js";
import { RankBadge } from "../components/game-night/standings-table.js";
import { pluralize } from "../format.js";
import { joinClasses } from "../ui/controls.js";
import { useDocumentTitle } from "../ui/hooks.js";
import { Icon } from "../ui/icons.js";
import { h } from "../view/index.js";

/** @import { EveningState } from "../protocol.js" */

export const stylesheets = [
  new URL("../components/game-night/game-night.css", import.meta.url),
  new URL("./evening-display.css", import.meta.url),
];

const MAX_SHOWN_ROW_COUNT = 42;
const MAX_ROWS_PER_COLUMN = 14;
/** Fewer rows than this do not grow to fill the screen. */
const MIN_ROW_SLOT_COUNT = 8;

/** @type {import("../router.js").ScreenLoader} */
export default async function loadEveningDisplayScreen({ params, signal }) {
  const path = `/api/evenings/${params.id}`;
  /** @type {EveningState} */
  const initialState = await requestJson("GET", path);
  keepScreenAwake(signal);
  document.addEventListener("visibilitychange", () => keepScreenAwake(signal), { signal });
  return h(EveningDisplay, { path, initialState });
}

/** A browser grants the lock only to a visible page in a secure context. @param {AbortSignal} signal */
async function keepScreenAwake(signal) {
  const lock = await navigator.wakeLock?.request().catch(() => undefined);
  signal.addEventListener("abort", () => lock?.release());
}

/** @param {{ path: string, initialState: EveningState }} props */
function EveningDisplay({ path, initialState }) {
  const { value: evening, errorMessage } = usePolling(path, initialState, POLL_INTERVAL_MS);
  const { summary } = evening;
  useDocumentTitle(`${summary.title} · Hearts`);
  const status = {
    registration: describePhase(summary),
    playing: describePhase(summary),
    break: h(BreakCountdown, { evening }),
    finished: describeWinners(evening),
  }[summary.phase];
  const qrCode =
    summary.round_number < summary.round_count &&
    h(
      "figure",
      null,
      h("img", { src: `${path}/qr.svg`, alt: "The evening’s link as a QR code" }),
      h("figcaption", null, evening.link_advice ?? "Scan to join"),
    );
  const backLink = h(
    "a",
    { class: "icon-button", href: `/evenings/${summary.id}`, "aria-label": "The evening" },
    h(Icon, { name: "back" }),
  );
  const isPlaying = summary.phase === "playing";
  return h(
    "div",
    { class: "evening-display felt-surface", "data-phase": summary.phase },
    h(
      "header",
      null,
      backLink,
      h(
        "div",
        null,
        h("h1", { tabIndex: -1 }, summary.title),
        h("p", null, describeFormat(evening)),
      ),
      h("p", { class: "display-status" }, status),
      isPlaying && qrCode,
    ),
    h(DisplayStandings, { evening }),
    isPlaying ? h(DisplayTables, { evening }) : qrCode,
    h("footer", { role: "status" }, errorMessage || describeScoring(summary)),
  );
}

/** The standings, or until there are any the entrants. @param {{ evening: EveningState }} props */
function DisplayStandings({ evening }) {
  const { summary, standings, entrants } = evening;
  const hasStandings = standings.length > 0;
  const items = hasStandings
    ? standings
        .slice(0, MAX_SHOWN_ROW_COUNT)
        .map((row) =>
          h(
            "li",
            { key: row.entrant },
            h(RankBadge, { rank: row.rank }),
            h("span", { class: "name" }, row.name),
            h("strong", null, formatAverage(summary, row)),
          ),
        )
    : entrants
        .filter(({ status }) => status === "active")
        .map(({ number, name }) => h("li", { key: number }, h("span", { class: "name" }, name)));
  const columnCount = Math.ceil(items.length / MAX_ROWS_PER_COLUMN) || 1;
  const rowCount = Math.max(MIN_ROW_SLOT_COUNT, Math.ceil(items.length / columnCount));
  const title = hasStandings
    ? `Standings after ${pluralize(evening.counted_deal_count, "deal")}`
    : pluralize(items.length, "player");
  return h(
    "section",
    { class: "display-standings" },
    h("h2", null, title),
    h("ol", { style: { "--row-count": rowCount, "--column-count": columnCount } }, items),
  );
}

/** @param {{ evening: EveningState }} props */
function DisplayTables({ evening: { tables, deals_per_round } }) {
  const items = tables.map((table, index) =>
    h(
      "li",
      { class: joinClasses(table.status === "playing" && "in-play") },
      h("strong", null, `Table ${index + 1}`),
      h("span", { class: "progress" }, describeTableProgress(table, deals_per_round)),
      h("span", { class: "name" }, describePlayers(table)),
    ),
  );
  return h(
    "section",
    { class: "display-tables" },
    h("h2", null, "Tables"),
    h("ol", { style: { "--row-count": Math.max(MIN_ROW_SLOT_COUNT - 2, items.length) } }, items),
  );
}
