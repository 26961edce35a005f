/** The coach's words, and the buttons that show what lies behind them. */

import { formatScore, pluralize } from "../../format.js";
import { CardChip, CardChips } from "../../ui/card-text.js";
import { Button } from "../../ui/controls.js";
import { Dialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";

/** @import { Explanation, KeyCard } from "../../protocol.js" */
/** @import { Company, Frame } from "./review-frames.js" */

const TOKEN_PATTERN = /\{([0-5]|[2-9TJQKA][CDHS])\}/;

/** @param {{ explanation: Explanation, names: string[] }} props */
export function ExplanationText({ explanation, names }) {
  const parts = explanation.template.split(TOKEN_PATTERN).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.length === 2) return h(CardChip, { card: part });
    // The sentences call the deciding seat "you", whoever reads them.
    const name = names[Number(part)];
    return h("bdi", null, name === "You" ? "your seat" : name);
  });
  return h("p", null, parts);
}

/**
 * @param {object} props
 * @param {Explanation} props.explanation
 * @param {Company} props.company
 * @param {string[][]} [props.hands] the true hands at the decision, where known
 * @param {() => void} props.onShowLines
 */
export function ExplanationButtons({ explanation, company, hands, onShowLines }) {
  const { lines, key_cards: keyCards } = explanation;
  const showKeyCards = () => openDialog(KeyCardDialog, { keyCards, company, hands });
  return [
    lines.length > 0 && h(Button, { variant: "small", onClick: onShowLines }, "Show me"),
    keyCards.length > 0 && h(Button, { variant: "small", onClick: showKeyCards }, "Key cards"),
  ];
}

/** @param {{ keyCards: KeyCard[], company: Company, hands?: string[][], onClose: () => void }} props */
function KeyCardDialog({ keyCards, company: { names, nearSeat }, hands, onClose }) {
  const seats = names.slice(1).map((_, index) => (nearSeat + index + 1) % names.length);
  /** @type {(card: string, seat: number) => boolean} */
  const isHeld = (card, seat) => hands?.[seat].includes(card) ?? false;
  const rows = keyCards.map(({ card, chances }) => {
    const cells = seats.map((seat) =>
      h(
        "td",
        { style: { "--chance": chances[seat] } },
        `${Math.round(100 * chances[seat])}%`,
        isHeld(card, seat) && h("strong", null, " had it"),
      ),
    );
    return h("tr", null, h("th", { scope: "row" }, h(CardChip, { card })), cells);
  });
  const headings = seats.map((seat) => h("th", { scope: "col" }, h("bdi", null, names[seat])));
  return h(
    Dialog,
    { title: "Where the coach thought they were", onClose },
    h(
      "table",
      { class: "data-table key-cards" },
      h("thead", null, h("tr", null, h("th", { scope: "col" }, "Card"), headings)),
      h("tbody", null, rows),
    ),
    h("p", { class: "muted" }, "Judged from the pass and the play so far, with no hand in view."),
  );
}

/** What happens in `frame`, as a sentence. @param {{ frame: Frame, names: string[] }} props */
export function FrameText({ frame: { next, taken }, names }) {
  if (next) {
    const cards = h(CardChips, { cards: [next.card] });
    return h("p", null, h("bdi", null, names[next.seat]), " played ", cards);
  }
  if (!taken) return null;
  const points = taken.points ? `, with ${pluralize(taken.points, "point")}` : "";
  return h("p", null, h("bdi", null, names[taken.taker]), ` took the trick${points}.`);
}

/** @param {{ scores: number[], names: string[] }} props */
export const ScoreList = ({ scores, names }) =>
  names.flatMap((name, seat) => [
    seat > 0 && ", ",
    h("bdi", null, name),
    `\u00a0${formatScore(scores[seat])}`,
  ]);
