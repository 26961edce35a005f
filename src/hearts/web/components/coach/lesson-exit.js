import { requestJson } from "../../api.js";
import { navigate } from "../../navigation.js";
import { Button } from "../../ui/controls.js";
import { h } from "../../view/index.js";

export const GUIDED_LESSON_ID = "guided";

/** @param {string} lessonId */
export const saveLessonCompletion = (lessonId) =>
  requestJson("PUT", `/api/lessons/${lessonId}/completion`, {});

/**
 * Goes on to what follows a lesson, and closes its table.
 * @param {{ tableId: string, lessonId: string }} props
 */
export function LessonExitButton({ tableId, lessonId }) {
  const isGuided = lessonId === GUIDED_LESSON_ID;
  const leaveLesson = async () => {
    await saveLessonCompletion(lessonId);
    await navigate(isGuided ? "/learn" : `/puzzles/lesson-${lessonId}`, { replace: true });
    await requestJson("DELETE", `/api/tables/${tableId}`);
  };
  const label = isGuided ? "Next: the lessons" : "Try its puzzles";
  return h(Button, { variant: "primary small", onClick: leaveLesson }, label);
}
