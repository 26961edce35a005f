import { h, useRef } from "../view/index.js";
import { Button } from "./controls.js";
import { showToast } from "./notifications.js";

/**
 * Buttons that copy and share some text, and a read-only field that displays it.
 * @param {object} props
 * @param {string} props.text
 * @param {string} props.noun completes the label "Copy …"; "link" shares `text` as a URL
 * @param {string} props.label the field's accessible name
 */
export function ShareControls({ text, noun, label }) {
  const inputRef = useRef(/** @type {HTMLInputElement | null} */ (null));
  // navigator.clipboard is undefined over plain http, as on a home network.
  const copy = () => {
    inputRef.current?.select();
    const isCopied = document.execCommand("copy");
    showToast(isCopied ? "Copied." : "The text is selected: copy it from there.");
  };
  // The promise rejects if the player cancels.
  const share = () => navigator.share(noun === "link" ? { url: text } : { text }).catch(() => {});
  return [
    h(
      "div",
      { class: "actions" },
      h(Button, { variant: "small", icon: "copy", onClick: copy }, `Copy ${noun}`),
      "share" in navigator &&
        h(Button, { variant: "small", icon: "share", onClick: share }, "Share"),
    ),
    h("input", { ref: inputRef, class: "input", readOnly: true, value: text, "aria-label": label }),
  ];
}
