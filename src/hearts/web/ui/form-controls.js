/** Labelled form controls. Each takes `value` and calls `onChange` with the new value. */

import { h, useState } from "../view/index.js";
import { Button } from "./controls.js";
import { useUniqueId } from "./hooks.js";

/** @import { FunctionComponent } from "../view/index.js" */

/** @typedef {{ currentTarget: HTMLInputElement }} InputElementEvent */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * A control beside its label and description. Other props are passed to `control`.
 * @param {{ label: string, description?: string, control: FunctionComponent<any> } & Attributes} props
 */
export function Field({ label, description, control, ...controlProps }) {
  const id = useUniqueId();
  const labelId = `${id}-label`;
  const descriptionId = description ? `${id}-description` : undefined;
  return h(
    "div",
    { class: "field" },
    h(
      "div",
      null,
      h("label", { id: labelId, for: id }, label),
      description && h("p", { id: descriptionId, class: "muted" }, description),
    ),
    h(control, {
      id,
      "aria-labelledby": labelId,
      "aria-describedby": descriptionId,
      ...controlProps,
    }),
  );
}

/** @param {{ value: boolean, onChange: (value: boolean) => unknown } & Attributes} props */
export function Switch({ value, onChange, ...attributes }) {
  return h("input", {
    type: "checkbox",
    role: "switch",
    class: "switch",
    checked: value,
    onChange: (/** @type {InputElementEvent} */ event) => onChange(event.currentTarget.checked),
    ...attributes,
  });
}

/**
 * An invisible radio button that covers its parent label.
 * @param {{ name: string, checked: boolean, onChange: () => unknown } & Attributes} props
 */
export const OverlayRadio = (props) =>
  h("input", { type: "radio", class: "overlay-input", ...props });

/**
 * @typedef {object} ChoiceProps
 * @property {any[][]} choices pairs of value and label
 * @property {unknown} value
 * @property {(value: any) => unknown} onChange
 */

/** Radio buttons in a row. @param {ChoiceProps & Attributes} props */
export function SegmentedControl({ choices, value, onChange, ...attributes }) {
  const name = useUniqueId();
  const labels = choices.map(([choice, label]) =>
    h(
      "label",
      null,
      h(OverlayRadio, { name, checked: choice === value, onChange: () => onChange(choice) }),
      label,
    ),
  );
  return h("div", { class: "segmented-control", role: "radiogroup", ...attributes }, labels);
}

/** @param {ChoiceProps & Attributes} props */
export function Select({ choices, value, onChange, ...attributes }) {
  return h(
    "select",
    {
      class: "input",
      value: choices.findIndex(([choice]) => choice === value),
      onChange: (/** @type {{ currentTarget: HTMLSelectElement }} */ event) =>
        onChange(choices[event.currentTarget.selectedIndex][0]),
      ...attributes,
    },
    choices.map(([, label], index) => h("option", { value: index }, label)),
  );
}

/** @param {{ value: string, onChange: (value: string) => unknown } & Attributes} props */
export function TextInput({ onChange, ...attributes }) {
  return h("input", {
    class: "input",
    autocomplete: "off",
    onInput: (/** @type {InputElementEvent} */ event) => onChange(event.currentTarget.value),
    ...attributes,
  });
}

/**
 * Reports every keystroke, with null for an empty field. While it has the focus it displays the
 * typed text, so that a change of `value` cannot overwrite that text.
 * @param {{ value: number | null, onChange: (value: number | null) => unknown } & Attributes} props
 */
export function NumberInput({ value, onChange, ...attributes }) {
  const [typedText, setTypedText] = useState(/** @type {string | undefined} */ (undefined));
  return h(TextInput, {
    type: "number",
    // The numeric keypad of iOS has no minus sign.
    inputMode: Number(attributes.min) >= 0 ? "numeric" : undefined,
    value: typedText ?? String(value ?? ""),
    onChange: (text) => {
      setTypedText(text);
      onChange(text === "" ? null : Number(text));
    },
    onBlur: () => setTypedText(undefined),
    ...attributes,
  });
}

/**
 * One text field and its submit button. Other props become attributes of the field.
 * @param {{
 *   label: string,
 *   submitLabel: string,
 *   variant?: string,
 *   value: string,
 *   onChange: (value: string) => unknown,
 *   onSubmit: (value: string) => unknown,
 * } & Attributes} props
 */
export function InlineForm({ label, submitLabel, variant = "primary", onSubmit, ...inputProps }) {
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    onSubmit(inputProps.value);
  };
  return h(
    "form",
    { class: "inline-form", onSubmit: submit },
    h(TextInput, { "aria-label": label, placeholder: label, required: true, ...inputProps }),
    h(Button, { type: "submit", variant }, submitLabel),
  );
}
