import { Button } from "../../ui/controls.js";
import { h, useLayoutEffect, useRef } from "../../view/index.js";
import { GlossaryText } from "../glossary.js";

/** @import { RulesDescription } from "../../protocol.js" */
/** @import { Lesson } from "../../state/table-store.js" */

/** A lesson above the table. @param {{ lesson: Lesson, rules?: RulesDescription }} props */
export default function TutorialPanel({ lesson: { title, text, onContinue, action }, rules }) {
  const buttonRef = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => buttonRef.current?.focus(), [onContinue]);
  return h(
    "aside",
    { class: "tutorial-panel", "aria-label": "Guide" },
    title && h("h2", null, title),
    h("p", { "aria-live": "polite" }, h(GlossaryText, { text, rules })),
    onContinue &&
      h(Button, { ref: buttonRef, variant: "primary small", onClick: onContinue }, "Go on"),
    action,
  );
}
