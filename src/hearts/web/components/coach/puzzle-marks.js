import { joinClasses } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";

/** @import { PuzzleMark } from "../../protocol.js" */

/**
 * The results in a fixed set, each a link to its puzzle.
 * @param {{ setName: string, marks: PuzzleMark[], currentId?: string }} props
 */
export function PuzzleMarks({ setName, marks, currentId }) {
  const links = marks.map(({ id, is_correct }, index) => {
    const state = is_correct === null ? "" : is_correct ? "right" : "wrong";
    const attributes = {
      href: `/puzzles/${setName}/${id}`,
      class: joinClasses("result-mark", state),
      "aria-label": [`Puzzle ${index + 1}`, state].filter(Boolean).join(", "),
      "aria-current": id === currentId ? "step" : undefined,
    };
    return h(
      "a",
      attributes,
      state ? h(Icon, { name: is_correct ? "check" : "close" }) : index + 1,
    );
  });
  return h("div", { class: "puzzle-marks", role: "group", "aria-label": "This set" }, links);
}
