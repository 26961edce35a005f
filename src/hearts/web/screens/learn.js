/** The screen at /learn: every way to learn, with one suggested next. */

import { CardFace } from "../art/cards.js";
import { GUIDED_LESSON_ID } from "../components/coach/lesson-exit.js";
import { LinkList } from "../components/coach/link-list.js";
import { fetchLearningOverview } from "../components/coach/suggestion-link.js";
import { openTable } from "../create-table.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { Icon } from "../ui/icons.js";
import { h } from "../view/index.js";

/** @import { LearningOverview, LessonSummary } from "../protocol.js" */

export { stylesheets } from "../components/coach/review-summary.js";

const CARD_VALUES = [
  ["7H", "1 point", "Each heart"],
  ["QS", "13 points", "The Queen of spades"],
  ["9C", "Nothing", "Every other card"],
];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadLearnScreen({ params }) {
  const overview = await fetchLearningOverview();
  const lesson = overview.lessons.find(({ id }) => id === params.lessonId);
  if (!lesson) return h(LearnScreen, overview);
  const introduction =
    lesson.id === GUIDED_LESSON_ID ? h(GuidedIntroduction, null) : h(LessonIntroduction, lesson);
  return h(Page, { title: lesson.title, back: { href: "/learn", label: "Learn" } }, introduction);
}

/** @param {LearningOverview} props */
function LearnScreen({ suggestion, lessons, puzzle_rating, daily_streak }) {
  const lessonItems = lessons.map(({ id, title, summary, is_complete }, index) => ({
    href: `/learn/${id}`,
    mark: index + 1,
    title,
    detail: summary,
    isDone: is_complete,
  }));
  const practiceItems = [
    {
      href: "/puzzles",
      mark: h(Icon, { name: "hint" }),
      title: "Puzzles",
      detail: puzzle_rating ? `Your rating is ${puzzle_rating}.` : "Five a day, and more by theme.",
    },
    {
      href: "/daily",
      mark: h(Icon, { name: "calendar" }),
      title: "Deal of the day",
      detail: daily_streak ? `A ${daily_streak}-day streak.` : "The same cards for everyone here.",
    },
    {
      href: "/history",
      mark: h(Icon, { name: "chart" }),
      title: "Your games",
      detail: "Reviews, and where you lose points.",
    },
    {
      href: "/records",
      mark: h(Icon, { name: "cards" }),
      title: "Your own deals",
      detail: "Ask the coach about a deal played elsewhere.",
    },
  ];
  const nextStep = h(
    "a",
    { class: "next-step felt-surface", href: suggestion.path },
    h("span", { class: "overline" }, "Next"),
    " ",
    h("strong", null, suggestion.title),
    " ",
    h("span", null, suggestion.detail),
    h(Icon, { name: "arrow" }),
  );
  return h(
    Page,
    { title: "Learn" },
    suggestion.path === `/learn/${GUIDED_LESSON_ID}` ? h(GuidedIntroduction, null) : nextStep,
    h(Panel, { title: "Practice" }, h(LinkList, { items: practiceItems })),
    h(Panel, { title: "Lessons" }, h(LinkList, { items: lessonItems })),
  );
}

function GuidedIntroduction() {
  const items = CARD_VALUES.map(([card, value, description]) =>
    h("li", null, h(CardFace, { card }), h("strong", null, value), description),
  );
  const start = () => openTable("/api/guided");
  return h(
    Panel,
    { title: "Points are bad. Take as few as you can." },
    h("ul", { class: "card-values" }, items),
    h("p", null, "The rest is easiest to learn by playing. One guided deal takes five minutes."),
    h(Button, { variant: "primary", onClick: start }, "Start the guided deal"),
  );
}

/** @param {LessonSummary} props */
function LessonIntroduction({ id, summary, cards, is_complete }) {
  const start = () => openTable(`/api/lessons/${id}`);
  return h(
    HeroPanel,
    { cards },
    h("h2", null, summary),
    h("p", null, "A few tricks at the table, and then three puzzles. About three minutes."),
    h(Button, { variant: "primary", onClick: start }, "Start the lesson"),
    is_complete && h(Button, { href: `/puzzles/lesson-${id}` }, "Its puzzles"),
  );
}
