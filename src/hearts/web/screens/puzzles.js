/** The screen at /puzzles: every set of puzzles, and the player's progress in it. */

import { requestJson } from "../api.js";
import { LinkList } from "../components/coach/link-list.js";
import { PuzzleMarks } from "../components/coach/puzzle-marks.js";
import { Statistics } from "../components/coach/review-summary.js";
import { pluralize } from "../format.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { h } from "../view/index.js";

/** @import { MistakeCounts, PuzzleOverview } from "../protocol.js" */

export { stylesheets } from "../components/coach/review-summary.js";

const timeFormat = new Intl.DateTimeFormat(undefined, {
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
});

/** @type {import("../router.js").ScreenLoader} */
export default async function loadPuzzlesScreen() {
  /** @type {PuzzleOverview} */
  const { rating, daily, mistakes, themes } = await requestJson("GET", "/api/puzzles");
  const solvedCount = themes.reduce((sum, { solved_count }) => sum + solved_count, 0);
  const isDailyOpen = daily.some(({ is_correct }) => is_correct === null);
  const items = themes.map(({ theme, title, puzzle_count, solved_count }, index) => ({
    href: `/puzzles/${theme}`,
    mark: index + 1,
    title,
    detail: `${solved_count} of ${puzzle_count} solved`,
    isDone: solved_count === puzzle_count,
  }));
  const statistics =
    rating &&
    h(Statistics, {
      entries: [
        [rating.is_provisional ? "Provisional rating" : "Rating", String(rating.value)],
        ["Solved", String(solvedCount)],
        ["Mistakes learned", String(mistakes.learned)],
      ],
    });
  return h(
    Page,
    { title: "Puzzles", back: { href: "/learn", label: "Learn" } },
    statistics && h(Panel, null, statistics),
    h(
      Panel,
      { title: "Today’s puzzles" },
      h(PuzzleMarks, { setName: "daily", marks: daily }),
      isDailyOpen
        ? h(Button, { variant: "primary", href: "/puzzles/daily" }, "Solve today’s puzzles")
        : h("p", { class: "muted" }, "There is a new set tomorrow."),
    ),
    h(Panel, { title: "Your mistakes" }, h(MistakeStatus, mistakes)),
    h(
      Panel,
      { title: "Practice" },
      h(Button, { href: "/puzzles/mixed" }, "Mixed puzzles, at your level"),
      h(LinkList, { items }),
    ),
  );
}

/** @param {MistakeCounts} props */
function MistakeStatus({ due, waiting, next_due }) {
  const waitingText =
    next_due === null
      ? "Mistakes from your games come back here as puzzles, until you get them right."
      : `${waiting} waiting. The next comes back on ${timeFormat.format(next_due * 1000)}.`;
  return [
    h("p", { class: "muted" }, waitingText),
    due > 0 &&
      h(
        Button,
        { variant: "primary", href: "/puzzles/mistakes" },
        `Retry ${pluralize(due, "mistake")}`,
      ),
  ];
}
