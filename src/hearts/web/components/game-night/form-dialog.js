import { getApiErrorMessage } from "../../api.js";
import { Button } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { TextInput } from "../../ui/form-controls.js";
import { useUniqueId } from "../../ui/hooks.js";
import { h, useState } from "../../view/index.js";
import { useExclusiveAction } from "./hooks.js";

/** @import { ComponentChildren } from "../../view/index.js" */

/** Of a club, a season or an evening. */
export const MAX_TITLE_LENGTH = 40;

/**
 * A dialog that closes once `onSubmit` resolves. If that rejects, it shows why and keeps its input.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.submitLabel
 * @param {() => unknown} props.onSubmit
 * @param {() => void} props.onClose
 * @param {ComponentChildren} [props.children]
 */
export function FormDialog({ title, submitLabel, onSubmit, onClose, children }) {
  const formId = useUniqueId();
  const [errorMessage, setErrorMessage] = useState("");
  const submitOnce = useExclusiveAction(async () => {
    try {
      await onSubmit();
      onClose();
    } catch (error) {
      setErrorMessage(getApiErrorMessage(error));
    }
  });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    submitOnce();
  };
  const footer = [
    h(Button, { onClick: onClose }, "Cancel"),
    h(Button, { type: "submit", form: formId, variant: "primary" }, submitLabel),
  ];
  return h(
    Dialog,
    { title, onClose, footer },
    h(
      "form",
      { id: formId, class: "stack", onSubmit: submit },
      children,
      h("p", { class: "error-message", role: "alert" }, errorMessage),
    ),
  );
}

/**
 * A full-width text input under its label. Other props become attributes of the input.
 * @param {{
 *   label: string,
 *   value: string,
 *   onChange: (value: string) => unknown,
 *   [attribute: string]: unknown,
 * }} props
 */
export function TextField({ label, ...inputProps }) {
  return h(
    "label",
    { class: "text-field" },
    label,
    h(TextInput, { required: true, ...inputProps }),
  );
}

/**
 * Asks for one line of text.
 * @param {object} props
 * @param {string} props.title
 * @param {string} [props.message]
 * @param {string} props.label
 * @param {string} props.initialText
 * @param {number} props.maxLength
 * @param {string} props.submitLabel
 * @param {(text: string) => unknown} props.onSubmit
 * @param {() => void} props.onClose
 */
export function TextDialog({ message, label, initialText, maxLength, onSubmit, ...dialogProps }) {
  const [text, setText] = useState(initialText);
  return h(
    FormDialog,
    { ...dialogProps, onSubmit: () => onSubmit(text) },
    message && h("p", { class: "muted" }, message),
    h(TextField, { label, value: text, onChange: setText, maxLength, autofocus: true }),
  );
}
