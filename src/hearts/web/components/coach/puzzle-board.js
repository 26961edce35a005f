/** One puzzle: the position, the answer, and then the reason. */

import { getApiErrorMessage, requestJson } from "../../api.js";
import { formatSigned, pluralize } from "../../format.js";
import { CardChip, CardChips } from "../../ui/card-text.js";
import { Button } from "../../ui/controls.js";
import { Dialog, openDialog } from "../../ui/dialog.js";
import { h, useLayoutEffect, useRef, useState } from "../../view/index.js";
import { ExplanationButtons, ExplanationText } from "./explanation.js";
import { LinePlayer } from "./line-player.js";
import { PositionHistory } from "./position-history.js";
import { StudyPanel } from "./study-layout.js";
import { StudyTable } from "./study-table.js";

/** @import { PuzzleQuestion, PuzzleResult } from "../../protocol.js" */
/** @import { StudyScene } from "./study-table.js" */

/**
 * Renders a table and a panel, as children of `StudyLayout`.
 * @param {object} props
 * @param {PuzzleQuestion} props.question
 * @param {PuzzleResult} [props.result]
 * @param {(result: PuzzleResult) => void} props.onResult
 * @param {() => unknown} props.onNext
 */
export function PuzzleBoard({ question, result, onResult, onNext }) {
  const { position, names, bots, choices } = question;
  const [selection, setSelection] = useState(/** @type {string[]} */ ([]));
  const [message, setMessage] = useState("");
  const [isPending, setIsPending] = useState(false);
  const [isShowingLines, setIsShowingLines] = useState(false);
  const nextRef = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => nextRef.current?.focus({ preventScroll: true }), [result, isShowingLines]);
  const requiredCount = position.pass_size || 1;
  const company = { nearSeat: position.seat, names, bots };

  /** @param {string[]} cards */
  const select = (cards) => {
    if (isPending) return;
    setSelection(cards);
    setMessage("");
  };
  const submit = async () => {
    setIsPending(true);
    try {
      onResult(await requestJson("POST", question.answer_path, { cards: selection }));
    } catch (error) {
      setMessage(getApiErrorMessage(error));
    }
    setIsPending(false);
  };
  /** @param {string} card */
  const chooseCard = (card) => {
    const isSelected = selection.includes(card);
    if (card in position.reasons) setMessage(position.reasons[card]);
    else if (position.pass_size && isSelected) select(selection.filter((other) => other !== card));
    else if (!isSelected) select([...selection, card].slice(-requiredCount));
    else if (!isPending) submit();
  };

  if (result && isShowingLines) {
    const playCount = position.tricks.length * names.length + position.trick.length;
    return h(LinePlayer, {
      lines: result.explanation.lines,
      company,
      step: position.pass_size ? null : playCount,
      points: position.points,
      onClose: () => setIsShowingLines(false),
    });
  }
  const table = h(StudyTable, {
    scene: createPuzzleScene(question, selection, result),
    onChooseCard: result || choices.length ? undefined : chooseCard,
  });
  if (result) {
    const { explanation } = result;
    const actions = [
      h(ExplanationButtons, { explanation, company, onShowLines: () => setIsShowingLines(true) }),
      h(Button, { ref: nextRef, variant: "primary small", onClick: onNext }, "Next"),
    ];
    return [table, h(StudyPanel, { actions }, h(ResultComment, { result, names }))];
  }
  const actions = [
    h(
      Button,
      { variant: "small", onClick: () => openDialog(HistoryDialog, { question }) },
      position.pass_size ? "The score" : "So far",
    ),
    h(
      Button,
      {
        variant: "primary small",
        isDisabled: isPending || selection.length < requiredCount,
        onClick: submit,
      },
      position.pass_size ? "Pass " : "Play ",
      selection.map((card) => h(CardChip, { card })),
    ),
  ];
  return [
    table,
    h(
      StudyPanel,
      { actions },
      h(Task, question),
      choices.length > 0 && h(PassChoices, { choices, selection, onSelect: select }),
      message && h("p", { class: "error-message" }, message),
    ),
  ];
}

/**
 * @param {PuzzleQuestion} question
 * @param {string[]} selection
 * @param {PuzzleResult} [result]
 * @returns {StudyScene}
 */
function createPuzzleScene({ position, names, bots }, selection, result) {
  const { seat: nearSeat, teams, recipients } = position;
  /** @param {number} seat */
  const getBadge = (seat) => {
    if (seat !== nearSeat && teams[seat] === teams[nearSeat]) return "Partner";
    return position.pass_size && recipients.every((one) => one === seat) ? "Gets yours" : undefined;
  };
  return {
    nearSeat,
    seats: names.map((name, seat) => ({
      name,
      isBot: bots[seat],
      cards: seat === nearSeat ? position.hand : [],
      cardCount: position.hand_sizes[seat],
      points: position.points[seat],
      total: position.totals[seat],
      capturedCards: position.captured[seat],
      badge: getBadge(seat),
    })),
    trick: position.trick,
    turn: nearSeat,
    movedCards: selection,
    bestCards: result?.best,
    disabledCards: Object.keys(position.reasons),
  };
}

/** @param {PuzzleQuestion} props */
function Task({ position, names, note, choices }) {
  const { pass_size, passing, trick, tricks, passed, received, recipients } = position;
  const play = trick.length ? "what do you play?" : "what do you lead?";
  const direction = passing === "scatter" ? "left, across and right" : passing;
  const task = pass_size
    ? `Pass ${pluralize(pass_size, "card")} ${direction}`
    : `Trick ${tricks.length + 1}: ${play}`;
  const recipient = passing !== "scatter" && ["to ", h("bdi", null, names[recipients[0]]), " "];
  return [
    h(
      "div",
      { class: "puzzle-task" },
      h("h2", null, task),
      h("span", { class: "theme-tag" }, note),
    ),
    received.length > 0 &&
      h(
        "p",
        null,
        ["You passed ", h(CardChips, { cards: passed }), recipient],
        ["and received ", h(CardChips, { cards: received })],
      ),
    !choices.length && !pass_size && h("p", { class: "muted" }, "“So far” lists every trick."),
  ];
}

/** @param {{ choices: string[][], selection: string[], onSelect: (cards: string[]) => void }} props */
function PassChoices({ choices, selection, onSelect }) {
  const buttons = choices.map((cards) =>
    h(
      Button,
      { variant: "small", "aria-pressed": cards === selection, onClick: () => onSelect(cards) },
      cards.map((card) => h(CardChip, { card })),
    ),
  );
  return h("div", { class: "pass-choices", role: "group", "aria-label": "Passes" }, buttons);
}

/** @param {{ result: PuzzleResult, names: string[] }} props */
function ResultComment({ result, names }) {
  const { is_correct, best, theme_title, explanation, rating, rating_change, note } = result;
  const ratingText =
    rating && `Your puzzle rating: ${rating.value} (${formatSigned(rating_change)})`;
  return [
    h(
      "p",
      null,
      is_correct
        ? h("strong", { class: "no-mistake" }, "Right. ")
        : [h("strong", { class: "points-lost" }, "Not the best."), " Better: "],
      h(CardChips, { cards: best }),
      theme_title && h("span", { class: "theme-tag" }, theme_title),
    ),
    h(ExplanationText, { explanation, names }),
    (ratingText || note) && h("p", { class: "muted" }, ratingText || note),
  ];
}

/** @param {{ question: PuzzleQuestion, onClose: () => void }} props */
const HistoryDialog = ({ question, onClose }) =>
  h(Dialog, { title: "The deal so far", onClose }, h(PositionHistory, question));
