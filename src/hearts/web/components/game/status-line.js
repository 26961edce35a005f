/** The line above the hand: the status, or a message or hint in place of it. */

import { formatCost } from "../../format.js";
import { canMove, canPlay } from "../../state/selectors.js";
import { describeStatus } from "../../state/status-text.js";
import { CardChip, CardChips, SuitSymbol } from "../../ui/card-text.js";
import { Button, joinClasses } from "../../ui/controls.js";
import { h } from "../../view/index.js";
import { GlossaryText } from "../glossary.js";

/** @import { AdviceMessage } from "../../protocol.js" */
/** @import { GameProps } from "./game-view.js" */

const MAX_PASS_OPTION_COUNT = 3;

/** @param {GameProps} props */
export function StatusLine(props) {
  const { position, state, actions } = props;
  const { deal, finishedTrick } = position;
  const { message, hint, rules } = state;
  const overlay = message
    ? h("p", null, h(GlossaryText, { text: message.text, rules }))
    : state.isHintTextVisible && hint && h(HintText, { ...props, hint });
  const ledSuit = finishedTrick ? undefined : deal.trick[0]?.card[1];
  const canFinish = canPlay(position) && deal.decided && deal.hand.length > 1;
  return h(
    "div",
    { class: joinClasses("status-line", canFinish && "has-action") },
    overlay &&
      h("div", { class: joinClasses("status-message", message?.isInline && "inline") }, overlay),
    canFinish &&
      h(Button, { variant: "gold small", onClick: actions.finishDeal }, "Finish the deal"),
    h(
      "p",
      { class: "status-text", "data-yours": canMove(position) || undefined },
      ledSuit && h("span", { class: "led-suit" }, h(SuitSymbol, { suit: ledSuit })),
      h(GlossaryText, { text: describeStatus(position), rules }),
    ),
  );
}

/** @param {GameProps & { hint: AdviceMessage }} props */
function HintText({ hint, state: { rules }, actions }) {
  const passButtons = hint.choices
    .filter(({ cards }) => cards.length > 1)
    .slice(0, MAX_PASS_OPTION_COUNT)
    .map(({ cards, cost }, index) =>
      h(
        "button",
        { type: "button", onClick: () => actions.dispatch({ type: "choose_pass", cards }) },
        cards.map((card) => h(CardChip, { card })),
        index ? ` ${formatCost(cost)}` : " best",
      ),
    );
  const isPass = passButtons.length > 0;
  return [
    h(
      "p",
      null,
      !isPass && h(CardChips, { cards: hint.cards }),
      h(GlossaryText, { text: hint.reason, rules }),
    ),
    isPass && h("div", { class: "pass-options" }, passButtons),
  ];
}
