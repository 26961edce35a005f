/** The comment, the list of mistakes and the charts of the review screen. */

import { formatTenths } from "../../format.js";
import { CardChips } from "../../ui/card-text.js";
import { Button, joinClasses } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";
import { ExplanationText, FrameText } from "./explanation.js";
import { LineChart } from "./line-chart.js";
import { findDecisionFrame } from "./review-frames.js";
import { PAR_DEFINITION, ScoreSummary } from "./review-summary.js";

/** @import { DealReview, DecisionVerdict } from "../../protocol.js" */
/** @import { ReviewProgress } from "./review-api.js" */
/** @import { Frame } from "./review-frames.js" */

/**
 * @typedef {object} Review
 * @property {DealReview} deal
 * @property {number} seat
 * @property {string[]} names
 * @property {Frame[]} frames
 * @property {ReviewProgress} progress
 *
 * @typedef {{ review: Review, frameIndex: number, onSelectFrame: (index: number) => void }} ReviewProps
 */

/** One button for each decision, which shows its verdict. @param {ReviewProps} props */
export function DecisionTimeline({ review, frameIndex, onSelectFrame }) {
  const { deal, seat, frames, progress } = review;
  const buttons = deal.decisions[seat].map((step, decisionIndex) => {
    const index = findDecisionFrame(frames, step);
    const verdict = progress.verdicts.at(decisionIndex);
    const { title } = frames[index];
    const state = !verdict?.cards.length ? "open" : verdict.lost ? "mistake" : "sound";
    const attributes = {
      type: "button",
      class: state,
      "aria-label": state === "mistake" ? `${title}, a mistake` : title,
      "aria-current": index === frameIndex ? "step" : undefined,
      onClick: () => onSelectFrame(index),
    };
    return h("button", attributes, h("span", null, step === null ? "P" : title.split(" ")[1]));
  });
  return h("div", { class: "timeline", role: "group", "aria-label": "Decisions" }, buttons);
}

/** @param {{ review: Review, frame: Frame, verdict?: DecisionVerdict }} props */
export function FrameComment({ review: { deal, seat, names, progress }, frame, verdict }) {
  if (verdict) {
    const explanation = h(ExplanationText, { explanation: verdict.explanation, names });
    return [h(VerdictLine, { verdict }), explanation];
  }
  const isDecision = !frame.taken && deal.decisions[seat].includes(frame.step);
  const passed = deal.reveal.passed[seat];
  const isEnd = frame.step !== null && !frame.next && !frame.taken;
  return [
    h(FrameText, { frame, names }),
    frame.step === null &&
      passed.length > 0 &&
      h("p", null, h("bdi", null, names[seat]), " passed ", h(CardChips, { cards: passed })),
    isEnd && h("p", null, "The record stops here."),
    isDecision && h("p", { class: "muted" }, progress.errorMessage ?? "The coach is thinking…"),
    !isDecision &&
      frame.next?.seat === seat &&
      h("p", { class: "muted" }, "No other card could have made a difference."),
  ];
}

/** @param {{ verdict: DecisionVerdict }} props */
function VerdictLine({ verdict: { step, cards, best, lost, theme_title } }) {
  const bestCards = h(CardChips, { cards: best });
  if (!cards.length) {
    return h("p", null, h("strong", null, step === null ? "Pass " : "Play "), bestCards);
  }
  const isBest = best.every((card) => cards.includes(card));
  const label = lost
    ? `Cost ${formatTenths(lost)} points.`
    : isBest
      ? "The coach agrees."
      : "Fine.";
  return h(
    "p",
    null,
    step !== null && h(CardChips, { cards }),
    h("strong", { class: lost ? "points-lost" : "no-mistake" }, label),
    !isBest && [lost ? " Better: " : " The coach’s choice: ", bestCards],
    theme_title && step !== null && h("span", { class: "theme-tag" }, theme_title),
  );
}

/** @param {ReviewProps} props */
export function MistakeSummary({ review, frameIndex, onSelectFrame }) {
  const { deal, seat, frames, progress } = review;
  const { verdicts, is_complete, errorMessage } = progress;
  const mistakes = verdicts.filter(({ lost }) => lost > 0).sort((a, b) => b.lost - a.lost);
  const items = mistakes.map(({ step, cards, best, lost, theme_title }) => {
    const index = findDecisionFrame(frames, step);
    const button = h(
      "button",
      {
        type: "button",
        class: joinClasses(index === frameIndex && "current"),
        onClick: () => onSelectFrame(index),
      },
      h(
        "strong",
        null,
        [...new Set([frames[index].title, theme_title])].filter(Boolean).join(" · "),
      ),
      h("span", { class: "points-lost" }, `${formatTenths(lost)} points`),
      h("span", null, h(CardChips, { cards: best }), "rather than ", h(CardChips, { cards })),
    );
    return h("li", { key: index }, button);
  });
  const max = deal.decisions[seat].length + 1;
  return [
    h(ScoreSummary, { score: deal.scores?.[seat], review: progress }),
    h("p", { class: "muted" }, `${PAR_DEFINITION} Each decision is judged on what was known then.`),
    errorMessage && [
      h("p", { class: "error-message", role: "alert" }, errorMessage),
      h(Button, { variant: "small", onClick: progress.retry }, "Ask again"),
    ],
    !is_complete &&
      h("progress", { max, value: verdicts.length, "aria-label": "Decisions judged" }),
    is_complete &&
      !items.length &&
      h("p", { class: "no-mistake" }, h(Icon, { name: "check" }), "No mistakes in this deal."),
    items.length > 0 && h("ol", { class: "row-list", "aria-label": "Mistakes" }, items),
  ];
}

/** @param {{ review: Review, frameIndex: number }} props */
export function ExpectedScoreChart({ review: { deal, seat, frames, progress }, frameIndex }) {
  const lastIndex = frames.length - 1;
  const points = progress.verdicts.flatMap(({ step, expected: y, lost }) =>
    y === null ? [] : { x: findDecisionFrame(frames, step) / lastIndex, y, isFlagged: lost > 0 },
  );
  if (progress.is_complete && deal.scores) {
    points.push({ x: 1, y: deal.scores[seat], isFlagged: false });
  }
  /** @type {[number, string][]} */
  const labels = [0, 0.5, 1].map((x) => [x, frames[Math.round(x * lastIndex)].title]);
  const values = points.map(({ y }) => formatTenths(y)).join(", ");
  return h(LineChart, {
    description: `Expected score at each decision: ${values}.`,
    points,
    labels,
    cursor: frameIndex / lastIndex,
  });
}
