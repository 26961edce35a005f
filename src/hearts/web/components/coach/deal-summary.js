/** The coach's part of the score sheet: par, points lost, and where to go from here. */

import { requestJson } from "../../api.js";
import { pluralize } from "../../format.js";
import { Button } from "../../ui/controls.js";
import { useRequest } from "../../ui/hooks.js";
import { h } from "../../view/index.js";
import { LessonExitButton } from "./lesson-exit.js";
import { getReviewPath, useSeatReview } from "./review-api.js";
import { PAR_DEFINITION, ScoreSummary } from "./review-summary.js";

/** @import { ScoreRow, SharedDeal, TableState } from "../../protocol.js" */

export { stylesheets } from "./review-summary.js";

/** @param {{ table: TableState, row: ScoreRow, seat: number }} props */
export default function DealSummary({ table, row, seat }) {
  const reference = { id: String(table.game), deal: row.number };
  const review = useSeatReview(reference, seat);
  const score = row.scores[seat];
  const { kind, source = "" } = table.practice ?? {};
  const reviewPath = `${getReviewPath(reference)}?table=${table.id}`;
  const dailyPath = `/daily/${source}`;
  return h(
    "section",
    { class: "deal-summary", "aria-label": "The coach" },
    kind === "shared" && source && h(SharedDealResult, { shareId: source, score }),
    // The player did not ask for these numbers, so a failure only hides them.
    !review.errorMessage && [
      h(ScoreSummary, { score, review }),
      h("p", { class: "muted" }, PAR_DEFINITION),
    ],
    h(
      "div",
      { class: "actions" },
      h(Button, { variant: "small", icon: "chart", href: reviewPath }, "Review this deal"),
      kind === "daily" &&
        h(Button, { variant: "small", icon: "share", href: dailyPath }, "Share your result"),
      (kind === "lesson" || kind === "guided") &&
        h(LessonExitButton, { tableId: table.id, lessonId: source || kind }),
    ),
  );
}

/** @param {{ shareId: string, score: number }} props */
function SharedDealResult({ shareId, score }) {
  /** @type {() => Promise<SharedDeal>} */
  const fetchShare = () => requestJson("GET", `/api/shares/${shareId}`);
  const { value: share } = useRequest(fetchShare, shareId);
  if (!share) return null;
  const margin = pluralize(Math.abs(score - share.score), "point");
  const outcomes = [`You win by ${margin}.`, "A tie.", `They win by ${margin}.`];
  return h(
    "p",
    { class: "share-result" },
    h("bdi", null, share.name),
    ` scored ${pluralize(share.score, "point")}. `,
    h("strong", null, outcomes[Math.sign(score - share.score) + 1]),
  );
}
