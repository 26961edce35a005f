/** Displays what the server says about a lesson. Each position carries all that it needs. */

import { getApiErrorMessage } from "../../api.js";
import { canMove } from "../../state/selectors.js";
import { h } from "../../view/index.js";
import { GUIDED_LESSON_ID, LessonExitButton, saveLessonCompletion } from "./lesson-exit.js";

/** @import { Tutor } from "../../state/table-controller.js" */
/** @import { Position } from "../../state/table-store.js" */

const END_OF_GUIDED_DEAL = {
  title: "That is Hearts",
  text: "At 100 points the lowest total wins. One twist: take all 26 to shoot the moon, and the others get them.",
};

/** The tables whose lesson has been reported as complete. @type {Set<string>} */
const completedTableIds = new Set();

/**
 * @param {Position} position
 * @param {Tutor} tutor
 */
export function presentLesson(position, tutor) {
  const { table, deal, finishedTrick } = position;
  if (!deal.lesson) return undefined;
  const { id, title, text, prompt, outcome, is_complete } = deal.lesson;
  const isGuided = id === GUIDED_LESSON_ID;
  const previous = tutor.getLesson() ?? { title, text };
  if (finishedTrick && isGuided && !deal.hand.length)
    return tutor.pauseForLesson(END_OF_GUIDED_DEAL);
  if (finishedTrick && outcome)
    return tutor.pauseForLesson({ title: previous.title, text: outcome });
  if (is_complete && !completedTableIds.has(table.id)) {
    completedTableIds.add(table.id);
    // After a failure, the button at the end reports it again.
    saveLessonCompletion(id).catch(getApiErrorMessage);
  }
  if (is_complete && isGuided) return tutor.showLesson({ title: "Over to you", text });
  if (is_complete) {
    const action = h(LessonExitButton, { tableId: table.id, lessonId: id });
    return tutor.showLesson({ title: "Lesson complete", text, action });
  }
  if (prompt && canMove(position)) {
    return tutor.showLesson({ title: prompt.title, text: prompt.text, cards: prompt.highlighted });
  }
  // The previous text stays, so that the table does not resize while cards are moving.
  return tutor.showLesson({ title: previous.title, text: previous.text });
}
