/** The screens at /review/{game}/{deal} and /records/{id}/{deal}: a deal with the coach's verdicts. */

import { requestJson } from "../api.js";
import { ExplanationButtons } from "../components/coach/explanation.js";
import { LinePlayer } from "../components/coach/line-player.js";
import { fetchDeal, getReviewPath, useSeatReview } from "../components/coach/review-api.js";
import {
  createDealFrames,
  createFrameScene,
  findDecisionFrame,
} from "../components/coach/review-frames.js";
import {
  DecisionTimeline,
  ExpectedScoreChart,
  FrameComment,
  MistakeSummary,
} from "../components/coach/review-panels.js";
import { Stepper } from "../components/coach/stepper.js";
import { StudyLayout, StudyPanel } from "../components/coach/study-layout.js";
import { StudyTable } from "../components/coach/study-table.js";
import { TablePresence } from "../components/game/table-presence.js";
import { createReplayTable } from "../create-table.js";
import { navigate } from "../navigation.js";
import { Button, Panel } from "../ui/controls.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { Select } from "../ui/form-controls.js";
import { ShareControls } from "../ui/share-controls.js";
import { h, useEffect, useMemo, useRef, useState } from "../view/index.js";

/** @import { DealReference } from "../components/coach/review-api.js" */
/** @import { Review } from "../components/coach/review-panels.js" */
/** @import { DealReview, SharedLink } from "../protocol.js" */

export { stylesheets } from "../components/coach/study-layout.js";

/** Safari refuses more than about three changes of the session history a second. */
const SAVE_FRAME_DELAY_MS = 400;

/** @type {import("../router.js").ScreenLoader} */
export default async function loadReviewScreen({ params, query }) {
  const isUpload = Boolean(params.record);
  const reference = { id: params.record ?? params.game, deal: Number(params.deal) - 1, isUpload };
  const deal = await fetchDeal(reference);
  const seat = [Number(params.seat), deal.you ?? -1].find((one) => deal.seats.includes(one));
  const tableId = query.get("table");
  return [
    tableId && h(TablePresence, { tableId }),
    h(ReviewScreen, { reference, deal, seat: seat ?? deal.seats[0], tableId }),
  ];
}

/**
 * @param {object} props
 * @param {DealReference} props.reference
 * @param {DealReview} props.deal
 * @param {number} props.seat
 * @param {string | null} props.tableId of the table that the player came from
 */
function ReviewScreen({ reference, deal, seat, tableId }) {
  const frames = useMemo(() => createDealFrames(deal), [deal]);
  // An unfinished record is most often brought for advice on its last position.
  const [frameIndex, setFrameIndex] = useFrameIndex(deal.scores ? 0 : frames.length - 1);
  const [isShowingLines, setIsShowingLines] = useState(false);
  const nextRef = useRef(/** @type {HTMLElement | null} */ (null));
  const progress = useSeatReview(reference, seat);
  const names = deal.names.map((name, index) => (index === deal.you ? "You" : name));
  const company = { nearSeat: seat, names, bots: deal.bots };
  const review = { deal, seat, names, frames, progress };
  const frame = frames[Math.min(frameIndex, frames.length - 1)];
  const verdict = frame.taken ? undefined : progress.verdicts.find((v) => v.step === frame.step);
  const decisionIndexes = deal.decisions[seat].map((step) => findDecisionFrame(frames, step));
  const nextIndex = decisionIndexes.find((index) => index > frameIndex) ?? decisionIndexes[0] ?? 0;

  /** @param {number} index */
  const onSelectFrame = (index) => {
    setFrameIndex(index);
    setIsShowingLines(false);
    scrollTo(0, 0);
  };
  const closeLines = () => {
    setIsShowingLines(false);
    requestAnimationFrame(() => nextRef.current?.focus({ preventScroll: true }));
  };
  const retry = () =>
    createReplayTable({ game: reference.id, deal: reference.deal, seat, plays: frame.step });

  const scene = createFrameScene(company, frame);
  if (frame.step === null) scene.movedCards = deal.reveal.passed.flat();
  if (verdict?.lost || !verdict?.cards.length) scene.bestCards = verdict?.best;
  const reviewProps = { review, frameIndex, onSelectFrame };
  const controls = [
    h(DecisionTimeline, reviewProps),
    h(
      Stepper,
      { title: frame.title, index: frameIndex, count: frames.length, onChange: setFrameIndex },
      h(
        Button,
        { ref: nextRef, variant: "primary small", onClick: () => setFrameIndex(nextIndex) },
        "Next decision",
      ),
    ),
  ];
  const actions = [
    verdict &&
      h(ExplanationButtons, {
        explanation: verdict.explanation,
        company,
        hands: frame.hands,
        onShowLines: () => setIsShowingLines(true),
      }),
    !reference.isUpload &&
      decisionIndexes.includes(frameIndex) &&
      h(Button, { variant: "small", onClick: retry }, "Try again"),
  ];
  const board =
    verdict && isShowingLines
      ? h(LinePlayer, { ...frame, lines: verdict.explanation.lines, company, onClose: closeLines })
      : [
          h(StudyTable, { scene }),
          h(StudyPanel, { controls, actions }, h(FrameComment, { review, frame, verdict })),
        ];
  const details = [
    h(Panel, { className: "summary" }, h(MistakeSummary, reviewProps)),
    frames.length > 1 &&
      h(
        Panel,
        null,
        h("h2", { class: "overline" }, "Expected score through the deal"),
        h(ExpectedScoreChart, { review, frameIndex }),
        !reference.isUpload && h(DealActions, { reference, review }),
      ),
  ];
  const tools = h(ReviewSelectors, { reference, review });
  return h(
    StudyLayout,
    { title: "Review", back: getBackLink(reference, tableId), tools, details },
    board,
  );
}

/**
 * Like `useState`, but the value lasts as long as the entry in the session history.
 * @param {number} initialIndex
 * @returns {[number, (index: number) => void]}
 */
function useFrameIndex(initialIndex) {
  const [frameIndex, setFrameIndex] = useState(history.state?.frameIndex ?? initialIndex);
  const [url] = useState(location.href);
  useEffect(() => {
    const saveIndex = () =>
      location.href === url && history.replaceState({ ...history.state, frameIndex }, "");
    const timer = setTimeout(saveIndex, SAVE_FRAME_DELAY_MS);
    return () => clearTimeout(timer);
  }, [frameIndex]);
  return [frameIndex, setFrameIndex];
}

/**
 * @param {DealReference} reference
 * @param {string | null} tableId
 */
function getBackLink({ isUpload }, tableId) {
  if (tableId) return { href: `/t/${encodeURIComponent(tableId)}`, label: "Back to the table" };
  return isUpload
    ? { href: "/records", label: "Your own deals" }
    : { href: "/history", label: "History" };
}

/** @param {{ reference: DealReference, review: Review }} props */
function ReviewSelectors({ reference, review: { deal, seat, names } }) {
  /** @type {(number: number, seatPath: string) => unknown} */
  const openReview = (number, seatPath) => {
    const path = getReviewPath({ ...reference, deal: number });
    return navigate(`${path}${seatPath}${location.search}`, { replace: true });
  };
  return [
    deal.numbers.length > 1 &&
      h(Select, {
        "aria-label": "Deal",
        choices: deal.numbers.map((number) => [number, `Deal ${number + 1}`]),
        value: reference.deal,
        onChange: (number) => openReview(number, seat === deal.you ? "" : `/${seat}`),
      }),
    deal.seats.length > 1 &&
      h(Select, {
        "aria-label": "Player",
        choices: deal.seats.map((other) => [other, names[other]]),
        value: seat,
        onChange: (other) => openReview(reference.deal, `/${other}`),
      }),
  ];
}

/** @param {{ reference: DealReference, review: Review }} props */
function DealActions({ reference, review: { deal, seat } }) {
  const request = { game: reference.id, deal: reference.deal, seat };
  const replay = () => createReplayTable(request);
  const share = async () => {
    /** @type {SharedLink} */
    const sharedLink = await requestJson("POST", "/api/shares", request);
    openDialog(ShareDialog, sharedLink);
  };
  const isOwnSeat = seat === deal.you;
  return [
    h(
      "div",
      { class: "actions" },
      h(Button, { variant: "small", icon: "undo", onClick: replay }, "Replay"),
      isOwnSeat &&
        deal.may_share &&
        h(Button, { variant: "small", icon: "share", onClick: share }, "Send to a friend"),
    ),
    isOwnSeat &&
      !deal.may_share &&
      h("p", { class: "muted" }, "You can send today’s deal to a friend tomorrow."),
  ];
}

/** @param {SharedLink & { onClose: () => void }} props */
function ShareDialog({ link, advice, onClose }) {
  return h(
    Dialog,
    { title: "Send this deal", onClose },
    h("p", null, "Whoever opens the link plays your hand, with your score to beat."),
    h(ShareControls, { text: link, noun: "link", label: "Link to the deal" }),
    advice && h("p", { class: "callout" }, advice),
  );
}
