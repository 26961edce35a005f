/** The screen at /history: the player's finished games and statistics. */

import { requestJson } from "../api.js";
import { LineChart } from "../components/coach/line-chart.js";
import { getReviewPath } from "../components/coach/review-api.js";
import { Statistics } from "../components/coach/review-summary.js";
import { fetchThemeHistory, ThemePanel } from "../components/coach/theme-history.js";
import { formatScore, formatTenths, joinList, pluralize } from "../format.js";
import { reloadScreen } from "../navigation.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { ConfirmDialog, openDialog } from "../ui/dialog.js";
import { SegmentedControl } from "../ui/form-controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { Icon } from "../ui/icons.js";
import { h, useState } from "../view/index.js";

/** @import { History, HistoryTotals, PastGame } from "../protocol.js" */

export { stylesheets } from "../components/coach/review-summary.js";

/** A value is NaN without data. @type {Record<string, [string, (totals: HistoryTotals) => number]>} */
const METRICS = {
  Points: ["Points a deal", ({ points, deals }) => points / deals],
  Mistakes: ["Points a deal lost to mistakes", ({ lost, reviewed }) => lost / reviewed],
  Wins: ["Games won, %", ({ wins, games }) => (100 * wins) / games],
  Queens: ["Deals with the Queen taken, %", ({ queens, deals }) => (100 * queens) / deals],
  Moons: ["Deals with the moon shot, %", ({ moons, deals }) => (100 * moons) / deals],
};

const dayFormat = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @type {(pageIndex: number) => Promise<History>} */
const fetchHistory = (pageIndex) => requestJson("GET", `/api/history?page=${pageIndex}`);

/** @type {import("../router.js").ScreenLoader} */
export default async function loadHistoryScreen() {
  const [history, initialHistory] = await Promise.all([fetchHistory(0), fetchThemeHistory()]);
  const emptyState = h(
    HeroPanel,
    { cards: ["JH", "QH", "KH"] },
    h("h2", null, "No games yet"),
    h("p", null, "Each game that you finish will be here, with its review."),
    h(Button, { variant: "primary", href: "/new" }, "Start a game"),
  );
  return h(
    Page,
    { title: "History", back: { href: "/profile", label: "You" } },
    history.total.games > 0 &&
      h(Panel, null, h(Totals, history), history.trend.length > 1 && h(TrendChart, history)),
    h(ThemePanel, { initialHistory }),
    history.games.length ? h(PastGameList, { firstPage: history }) : emptyState,
    h("p", { class: "muted" }, "Only your own devices can see these games."),
    h(
      "div",
      { class: "actions" },
      h(Button, { icon: "download", href: "/api/history/export" }, "Export"),
      h(Button, { onClick: confirmDeletion }, "Delete…"),
    ),
  );
}

/** @param {History} props */
const Totals = ({ total }) =>
  h(Statistics, {
    entries: [
      ["Games won", `${total.wins} of ${total.games}`],
      ["Points a deal", formatTenths(total.points / total.deals)],
      ["Points lost a deal", total.reviewed ? formatTenths(total.lost / total.reviewed) : "–"],
      ["Deals", String(total.deals)],
      ["Queens", String(total.queens)],
      ["Moons", String(total.moons)],
    ],
  });

/** @param {History} props */
function TrendChart({ total, trend }) {
  const [metricName, setMetricName] = useState("Points");
  const [title, getValue] = METRICS[metricName];
  const points = trend
    .map((totals, index) => ({ x: index / (trend.length - 1), y: getValue(totals) }))
    .filter(({ y }) => !Number.isNaN(y));
  const description = `${title}, over time: ${points.map(({ y }) => formatTenths(y)).join(", ")}.`;
  const dates = [trend[0], total].map(({ finished }) => dayFormat.format(finished * 1000));
  const labels = [...dates.entries()];
  return [
    h(SegmentedControl, {
      "aria-label": "Chart",
      choices: Object.keys(METRICS).map((name) => [name, name]),
      value: metricName,
      onChange: setMetricName,
    }),
    h("h2", { class: "overline" }, title),
    h(LineChart, { description, points, labels }),
  ];
}

/** @param {{ firstPage: History }} props */
function PastGameList({ firstPage }) {
  const [pages, setPages] = useState([firstPage]);
  const loadNextPage = async () => setPages([...pages, await fetchHistory(pages.length)]);
  const rows = pages.flatMap(({ games }) => games).map((game) => h(PastGameRow, game));
  return h(
    Panel,
    null,
    h("ol", { class: "row-list past-games", "aria-label": "Past games" }, rows),
    pages.at(-1)?.more && h(Button, { onClick: loadNextPage }, "Earlier games"),
  );
}

/** @param {PastGame} props */
function PastGameRow({
  game,
  finished,
  names,
  seat,
  totals,
  won,
  assisted,
  practice,
  first_deal,
  share,
}) {
  const rankIndex = totals.filter((total) => total < totals[seat]).length;
  const result = won ? "Won" : `${["1st", "2nd", "3rd"][rankIndex] ?? `${rankIndex + 1}th`} place`;
  const details = [
    dateTimeFormat.format(finished * 1000),
    !practice && `with ${joinList(names.toSpliced(seat, 1))}`,
    assisted && "assisted",
    share < 0.5 && "mostly played by others, so not counted",
  ];
  const link = h(
    "a",
    { href: getReviewPath({ id: game, deal: first_deal }) },
    h("strong", null, won && !practice && h(Icon, { name: "crown" }), practice ?? result),
    h(
      "span",
      null,
      practice ? pluralize(totals[seat], "point") : `${formatScore(totals[seat])} in all`,
    ),
    h("span", { class: "muted" }, details.filter(Boolean).join(" · ")),
  );
  return h("li", null, link);
}

function confirmDeletion() {
  const deleteHistory = async () => {
    await requestJson("DELETE", "/api/history");
    await reloadScreen();
  };
  openDialog(ConfirmDialog, {
    title: "Delete your history?",
    message:
      "Your past games, your name, your puzzles and lessons, and the deals that you have sent " +
      "or brought are erased for good. " +
      "Games still going on are kept, and friends keep the games that you played together. " +
      "You also leave your clubs and evenings.",
    cancelLabel: "Keep it",
    confirmLabel: "Delete",
    onConfirm: deleteHistory,
  });
}
