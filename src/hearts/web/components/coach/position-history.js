/** The tricks of a deal as a table, with a column for each seat. */

import { formatScore } from "../../format.js";
import { CardChip } from "../../ui/card-text.js";
import { joinClasses } from "../../ui/controls.js";
import { h } from "../../view/index.js";

/** @import { FinishedTrick, PlayedCard, PuzzleQuestion } from "../../protocol.js" */

/**
 * @param {object} props
 * @param {string[]} props.names
 * @param {number} props.firstSeat in the first column
 * @param {FinishedTrick[]} props.tricks
 * @param {PlayedCard[]} props.trick in progress
 * @param {[string, number[]][]} [props.sums] a label, and a number for each seat
 */
export function TrickTable({ names, firstSeat, tricks, trick, sums = [] }) {
  const seats = names.map((_, index) => (firstSeat + index) % names.length);
  const allTricks = [...tricks, { cards: trick, taker: -1 }].filter(({ cards }) => cards.length);
  const rows = allTricks.map(({ cards, taker }, index) => {
    const cells = seats.map((seat) => {
      const card = cards.find((play) => play.seat === seat)?.card;
      const isLead = cards[0].seat === seat;
      const notes = [isLead && " led", seat === taker && " won"];
      return h(
        "td",
        { class: joinClasses(isLead && "led", seat === taker && "won") },
        card && h(CardChip, { card }),
        h("span", { class: "visually-hidden" }, notes),
      );
    });
    return h("tr", null, h("th", { scope: "row" }, index + 1), cells);
  });
  const sumRows = sums.map(([label, values]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      seats.map((seat) => h("td", null, formatScore(values[seat]))),
    ),
  );
  const headings = seats.map((seat) => h("th", { scope: "col" }, h("bdi", null, names[seat])));
  return h(
    "table",
    { class: "data-table trick-table" },
    rows.length > 0 && h("caption", null, "▸ led. The shaded card won."),
    h("thead", null, h("tr", null, h("th", { scope: "col" }, "Trick"), headings)),
    h("tbody", null, rows),
    h("tfoot", null, sumRows),
  );
}

/** A puzzle's tricks, scores and rules. @param {PuzzleQuestion} props */
export function PositionHistory({ position, names }) {
  const { seat, tricks, trick, points, totals, target, rules_name, rule_notes } = position;
  /** @type {[string, number[]][]} */
  const sums = [
    ["Points", points],
    ["Total", totals],
  ];
  const rules = [`${rules_name}${target ? `, to ${target}` : ""}`, ...rule_notes];
  return [
    h(TrickTable, { names, firstSeat: seat, tricks, trick, sums }),
    h("p", { class: "muted" }, `Totals are from before this deal. ${rules.join(". ")}.`),
  ];
}
