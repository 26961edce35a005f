/** The screens at /daily and /daily/{day}: a day's deal, its standings, and the archive. */

import { requestJson } from "../api.js";
import { getDealApiPath, getReviewPath } from "../components/coach/review-api.js";
import { PAR_DEFINITION, Statistics } from "../components/coach/review-summary.js";
import { openTable } from "../create-table.js";
import { formatScore, formatTenths, pluralize } from "../format.js";
import { reloadScreen } from "../navigation.js";
import { fetchSession } from "../session.js";
import { Button, joinClasses, Page, Panel } from "../ui/controls.js";
import { InlineForm } from "../ui/form-controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { useRequest } from "../ui/hooks.js";
import { ShareControls } from "../ui/share-controls.js";
import { h, useState } from "../view/index.js";

/** @import { DailyDeal, DailyResult } from "../protocol.js" */

export { stylesheets } from "../components/coach/review-summary.js";

/** @type {(day: string, options: Intl.DateTimeFormatOptions) => string} */
const formatDay = (day, options) => new Date(`${day}T12:00`).toLocaleDateString(undefined, options);

/** @type {import("../router.js").ScreenLoader} */
export default async function loadDailyScreen({ params }) {
  /** @type {Promise<DailyDeal>} */
  const request = requestJson("GET", params.day ? `/api/daily?day=${params.day}` : "/api/daily");
  const [daily, session] = await Promise.all([request, fetchSession()]);
  const { day, result } = daily;
  return h(
    Page,
    { title: "Deal of the day" },
    h(
      HeroPanel,
      { cards: ["", "", "AH", "", ""] },
      h("h2", null, formatDay(day, { dateStyle: "full" })),
      result ? h(DailyScore, { daily, result }) : h(DailyInvitation, daily),
    ),
    h(Standings, { daily, defaultName: session.profile.name ?? "" }),
    h(Archive, daily),
  );
}

/** @param {DailyDeal} props */
function DailyInvitation({ day, is_today, table, streak }) {
  const text = is_today
    ? "One deal, the same for everyone here. Your first try is what counts."
    : "A deal from the archive. It does not count for the standings or your streak.";
  const label = table ? "Continue the deal" : is_today ? "Play today’s deal" : "Play this deal";
  return [
    h("p", null, text, is_today && streak > 0 && ` Keep your ${streak}-day streak.`),
    h(Button, { variant: "primary", onClick: () => openTable(`/api/daily?day=${day}`) }, label),
  ];
}

/** @param {{ daily: DailyDeal, result: DailyResult }} props */
function DailyScore({ daily: { day, is_today, streak }, result }) {
  const { game, score, assisted, is_on_time } = result;
  const reference = { id: game, deal: 0 };
  /** @type {() => Promise<number[]>} */
  const fetchPar = () => requestJson("GET", `${getDealApiPath(reference)}/par`);
  const pars = useRequest(fetchPar, game).value;
  const par = pars && formatTenths(pars[0]);
  const parts = [
    `Hearts ${day} ♥ ${pluralize(score, "point")}`,
    par && `par ${par}`,
    assisted && "assisted",
    !is_on_time && "from the archive",
  ];
  return [
    h(Statistics, {
      entries: [
        ["Your score", formatScore(score)],
        ["Par", par],
        ["Day streak", String(streak)],
      ],
    }),
    h("p", { class: "muted" }, PAR_DEFINITION, is_today && " There is a new deal tomorrow."),
    h(ShareControls, {
      text: parts.filter(Boolean).join(", "),
      noun: "result",
      label: "Your result",
    }),
    h(Button, { variant: "primary", href: getReviewPath(reference) }, "Review this deal"),
  ];
}

/** @param {{ daily: DailyDeal, defaultName: string }} props */
function Standings({ daily: { result, standings, listed_name, listed_count }, defaultName }) {
  const [name, setName] = useState(defaultName);
  /** @param {string | null} listedName */
  const saveListing = async (listedName) => {
    await requestJson("PUT", "/api/daily/listing", { name: listedName });
    await reloadScreen();
  };
  const rows = standings.map(({ rank, name, score, is_you }) =>
    h(
      "tr",
      { class: joinClasses(is_you && "own-row") },
      h("td", null, rank ?? "–"),
      h("th", { scope: "row" }, h("bdi", null, name), rank === null && " (assisted)"),
      h("td", null, formatScore(score)),
    ),
  );
  const headings = ["Place", "Player", "Points"].map((text) => h("th", { scope: "col" }, text));
  const table = h(
    "table",
    { class: "data-table daily-standings" },
    h("thead", null, h("tr", null, headings)),
    h("tbody", null, rows),
  );
  const hiddenText = `Play the deal to see ${pluralize(listed_count, "score")}.`;
  const listing =
    listed_name === null
      ? [
          h(
            "p",
            { class: "muted" },
            "You appear only if you choose to, to everyone on this server.",
          ),
          h(InlineForm, {
            label: "Your name",
            submitLabel: "Appear",
            variant: "",
            maxLength: 20,
            value: name,
            onChange: setName,
            onSubmit: saveListing,
          }),
        ]
      : h(
          "div",
          { class: "action-bar" },
          h("p", { class: "muted" }, "You appear as ", h("bdi", null, listed_name), "."),
          h(Button, { variant: "small", onClick: () => saveListing(null) }, "Hide me"),
        );
  const scores = listed_count ? result && table : h("p", null, "Nobody is listed yet.");
  return h(Panel, { title: "Standings" }, scores ?? h("p", null, hiddenText), listing);
}

/** @param {DailyDeal} props */
function Archive({ day: currentDay, archive, best_streak }) {
  const weekdays = archive
    .slice(0, 7)
    .map(({ day }) => h("span", { "aria-hidden": true }, formatDay(day, { weekday: "short" })));
  const links = archive.map(({ day, score }) => {
    const scoreText = score === null ? "not played" : pluralize(score, "point");
    const attributes = {
      href: `/daily/${day}`,
      class: joinClasses(score !== null && "played"),
      "aria-current": day === currentDay ? "date" : undefined,
    };
    return h(
      "a",
      attributes,
      h("span", { "aria-hidden": true }, Number(day.slice(-2))),
      score !== null && h("strong", { "aria-hidden": true }, formatScore(score)),
      h(
        "span",
        { class: "visually-hidden" },
        `${formatDay(day, { dateStyle: "long" })}, ${scoreText}`,
      ),
    );
  });
  return h(
    Panel,
    { title: "Archive" },
    h("nav", { class: "calendar", "aria-label": "Archive" }, weekdays, links),
    best_streak > 1 && h("p", { class: "muted" }, `Your longest streak is ${best_streak} days.`),
  );
}
