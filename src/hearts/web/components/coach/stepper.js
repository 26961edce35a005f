import { IconButton } from "../../ui/controls.js";
import { useWindowEvent } from "../../ui/hooks.js";
import { h } from "../../view/index.js";

/** @import { ComponentChildren } from "../../view/index.js" */

/**
 * Buttons, and the arrow keys, that step through `count` frames.
 * @param {object} props
 * @param {string} props.title of the current frame
 * @param {number} props.index
 * @param {number} props.count
 * @param {(index: number) => void} props.onChange
 * @param {ComponentChildren} [props.children] at the end of the row
 */
export function Stepper({ title, index, count, onChange, children }) {
  /** @param {number} offset */
  const canStep = (offset) => index + offset >= 0 && index + offset < count;
  useWindowEvent("keydown", ({ key, target, altKey, metaKey }) => {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const isInControl = /** @type {Element} */ (target).closest("select, input, dialog");
    if (offset && canStep(offset) && !isInControl && !altKey && !metaKey) onChange(index + offset);
  });
  /** @type {(icon: "back" | "forward", label: string, offset: number) => ComponentChildren} */
  const renderButton = (icon, label, offset) =>
    h(IconButton, {
      icon,
      label,
      isDisabled: !canStep(offset),
      onClick: () => onChange(index + offset),
    });
  return h(
    "div",
    { class: "stepper" },
    renderButton("back", "Step back", -1),
    h("h2", null, title),
    renderButton("forward", "Step on", 1),
    children,
  );
}
