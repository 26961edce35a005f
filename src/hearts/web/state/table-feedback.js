/** The sounds and announcements that follow from a change of the store's state. */

import { canMove, canPass, getDecisionKey, getResultKey } from "./selectors.js";
import { describeStatus, describeTotals, formatCardNames, getScoresTitle } from "./status-text.js";

/** @import { Environment } from "./table-controller.js" */
/** @import { StoreState } from "./table-store.js" */

/** The key of the decision that the player can make now, if any. @param {StoreState} state */
export const getOpenDecisionKey = ({ displayed }) =>
  displayed && canMove(displayed) ? getDecisionKey(displayed) : undefined;

/**
 * @param {StoreState} state
 * @param {StoreState} previous
 * @param {Pick<Environment, "announce" | "playSound">} environment
 */
export function giveFeedback(state, previous, { announce, playSound }) {
  const { displayed, pendingMove, selection, message, hint, lesson } = state;
  if (!displayed) return;
  const { table, deal } = displayed;
  const decisionKey = getOpenDecisionKey(state);
  if (decisionKey && decisionKey !== getOpenDecisionKey(previous)) {
    const decidedText = deal.decided ? " The scores can no longer change." : "";
    announce(describeStatus(displayed) + decidedText);
    if (!table.solo) playSound("turn");
  } else if (selection !== previous.selection && canPass(displayed)) {
    playSound("pick");
    if (selection.filter(Boolean).length === deal.pass_size) announce("Ready to pass.");
  }
  if (pendingMove?.type === "play" && pendingMove !== previous.pendingMove) playSound("card");
  if (message && message !== previous.message) announce(message.text);
  if (hint && hint !== previous.hint)
    announce(`Hint: ${formatCardNames(hint.cards)}. ${hint.reason}`);
  if (lesson && lesson.text !== previous.lesson?.text) announce(lesson.text);
  const resultKey = getResultKey(displayed);
  if (resultKey && resultKey !== (previous.displayed && getResultKey(previous.displayed))) {
    announce(`${getScoresTitle(table)}. ${describeTotals(displayed)}`);
    if (table.winners.some((seat) => seat === table.you) && !table.practice) playSound("win");
  }
}
