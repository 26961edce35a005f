/** The points that a player loses to mistakes, by theme and over time. */

import { requestJson } from "../../api.js";
import { formatTenths, pluralize } from "../../format.js";
import { Button, Panel } from "../../ui/controls.js";
import { useRequest } from "../../ui/hooks.js";
import { h, useEffect, useState } from "../../view/index.js";
import { LineChart } from "./line-chart.js";

/** @import { ThemeHistory, ThemeLoss } from "../../protocol.js" */

const POLL_INTERVAL_MS = 3000;
const dayFormat = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

/** @type {() => Promise<ThemeHistory>} */
export const fetchThemeHistory = () => requestJson("GET", "/api/history/themes");

/** @param {{ initialHistory: ThemeHistory }} props */
export function ThemePanel({ initialHistory }) {
  const [pollCount, setPollCount] = useState(0);
  const [selectedTheme, setSelectedTheme] = useState("");
  const loadHistory = async () => (pollCount ? fetchThemeHistory() : initialHistory);
  const history = useRequest(loadHistory, pollCount).value ?? initialHistory;
  useEffect(() => {
    if (!history.pending_count) return undefined;
    const timer = setTimeout(() => setPollCount((count) => count + 1), POLL_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [history]);

  const { deal_count, periods, themes, pending_count } = history;
  if (!deal_count && !pending_count) return null;
  const selected = themes.find(({ theme }) => theme === selectedTheme) ?? themes.at(0);
  const rows = themes.map((loss) => {
    const attributes = {
      type: "button",
      "aria-pressed": loss === selected,
      style: { "--share": loss.lost / themes[0].lost },
      onClick: () => setSelectedTheme(loss.theme),
    };
    return h("button", attributes, loss.title, " ", h("strong", null, formatTenths(loss.lost)));
  });
  const deals = pluralize(deal_count, "deal");
  const notes = [
    deal_count > 0 && (selected ? `Points a deal, over ${deals}.` : `No mistakes in ${deals}.`),
    pending_count > 0 && `The coach is reviewing ${pluralize(pending_count, "more deal")}.`,
  ];
  return h(
    Panel,
    { title: "Where you lose points" },
    h("p", { class: "muted" }, notes.filter(Boolean).join(" ")),
    h("div", { class: "theme-bars", role: "group", "aria-label": "Themes" }, rows),
    selected && periods.length > 1 && h(ThemeTrend, { loss: selected, periods }),
    selected?.has_puzzles &&
      h(Button, { href: `/puzzles/${selected.theme}` }, `Practise: ${selected.title}`),
  );
}

/** @param {{ loss: ThemeLoss, periods: number[] }} props */
function ThemeTrend({ loss: { title, trend }, periods }) {
  const heading = `${title}, over time`;
  const ends = [periods[0], periods[periods.length - 1]];
  return [
    h("h3", { class: "overline" }, heading),
    h(LineChart, {
      description: `${heading}: ${trend.map(formatTenths).join(", ")}.`,
      points: trend.map((y, index) => ({ x: index / (trend.length - 1), y })),
      labels: [...ends.map((time) => dayFormat.format(time * 1000)).entries()],
    }),
  ];
}
