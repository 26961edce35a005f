/** The screen at /puzzles/{set}: the set's next puzzle, or its result. */

import { requestJson } from "../api.js";
import { PositionHistory } from "../components/coach/position-history.js";
import { PuzzleBoard } from "../components/coach/puzzle-board.js";
import { PuzzleMarks } from "../components/coach/puzzle-marks.js";
import { StudyLayout } from "../components/coach/study-layout.js";
import { fetchLearningOverview } from "../components/coach/suggestion-link.js";
import { navigate } from "../navigation.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { useRequest } from "../ui/hooks.js";
import { h, useState } from "../view/index.js";

/** @import { PuzzleQuestion, PuzzleResult, PuzzleSet } from "../protocol.js" */

export { stylesheets } from "../components/coach/study-layout.js";

/** @param {string} setName */
const getBackLink = (setName) =>
  setName.startsWith("lesson-")
    ? { href: "/learn", label: "Learn" }
    : { href: "/puzzles", label: "Puzzles" };

/** @type {import("../router.js").ScreenLoader} */
export default async function loadPuzzleScreen({ params: { setName, id = "" } }) {
  /** @type {PuzzleSet} */
  const set = await requestJson("GET", `/api/puzzle-sets/${setName}?puzzle=${id}`);
  if (!set.question) return h(FinishedSet, { setName, set });
  const { seat } = set.question.position;
  const question = { ...set.question, names: set.question.names.with(seat, "You") };
  return h(PuzzleScreen, { setName, set, question });
}

/** @param {{ setName: string, set: PuzzleSet, question: PuzzleQuestion }} props */
function PuzzleScreen({ setName, set, question }) {
  const [result, setResult] = useState(/** @type {PuzzleResult | undefined} */ (undefined));
  const marks = set.marks.map(({ id, is_correct }) => ({
    id,
    is_correct: is_correct ?? (id === question.id && result ? result.is_correct : null),
  }));
  const rating = result?.rating ?? set.rating;
  const tools = marks.length
    ? h(PuzzleMarks, { setName, marks, currentId: question.id })
    : rating && h("p", { class: "theme-tag" }, `Rating ${rating.value}`);
  const details = h(
    Panel,
    { className: "wide-only" },
    h("h2", { class: "overline" }, "The deal so far"),
    h(PositionHistory, question),
  );
  const onNext = () => navigate(`/puzzles/${setName}`, { replace: true });
  return h(
    StudyLayout,
    { title: set.title, back: getBackLink(setName), tools, details },
    h(PuzzleBoard, { question, result, onResult: setResult, onNext }),
  );
}

/** @param {{ setName: string, set: PuzzleSet }} props */
function FinishedSet({ setName, set: { title, marks, rating } }) {
  const suggestion = useRequest(fetchLearningOverview, null).value?.suggestion;
  const rightCount = marks.filter(({ is_correct }) => is_correct).length;
  const emptyHeading = setName === "mistakes" ? "None to retry now" : "You have solved them all";
  const notes = [
    setName === "daily" && "There is a new set tomorrow.",
    setName === "mistakes" && "Mistakes from your games come back here until you get them right.",
    rating && `Your puzzle rating is ${rating.value}.`,
  ];
  return h(
    Page,
    { title, back: getBackLink(setName) },
    h(
      HeroPanel,
      { cards: ["JH", "QS", "KH"] },
      h("h2", null, marks.length ? `${rightCount} of ${marks.length} right` : emptyHeading),
      marks.length > 0 && h(PuzzleMarks, { setName, marks }),
      h("p", null, notes.filter(Boolean).join(" ")),
      h(Button, { href: "/puzzles" }, "More puzzles"),
      suggestion && h(Button, { variant: "primary", href: suggestion.path }, suggestion.title),
    ),
  );
}
