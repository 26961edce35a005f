import { CardBack } from "../art/cards.js";
import { capitalize } from "../format.js";
import { savePreferences } from "../session.js";
import { Dialog } from "../ui/dialog.js";
import { Field, OverlayRadio, SegmentedControl, Switch } from "../ui/form-controls.js";
import { usePreferences, useUniqueId } from "../ui/hooks.js";
import { h } from "../view/index.js";

/** @import { Preferences } from "../preferences.js" */
/** @import { ComponentChildren } from "../view/index.js" */

export const stylesheets = [new URL("./settings-dialog.css", import.meta.url)];

/** @param {string[]} values */
const toChoices = (...values) => values.map((value) => [value, capitalize(value)]);

/** @param {{ onClose: () => void }} props */
export default function SettingsDialog({ onClose }) {
  const preferences = usePreferences();
  /** @param {keyof Preferences} name */
  const bind = (name) => ({
    value: preferences[name],
    onChange: (/** @type {unknown} */ value) => savePreferences({ [name]: value }),
  });
  /** @type {(label: string, name: keyof Preferences, choices: string[][]) => ComponentChildren} */
  const renderChoice = (label, name, choices) =>
    h(Field, { label, control: SegmentedControl, choices, ...bind(name) });
  /** @type {(label: string, name: keyof Preferences, description?: string) => ComponentChildren} */
  const renderSwitch = (label, name, description) =>
    h(Field, { label, description, control: Switch, ...bind(name) });

  return h(
    Dialog,
    { title: "Settings", onClose },
    renderChoice("Speed", "speed", toChoices("relaxed", "normal", "quick", "instant")),
    renderChoice("Theme", "theme", toChoices("auto", "light", "dark")),
    h(Field, {
      label: "Cloth",
      control: SwatchPicker,
      values: ["green", "blue", "red", "purple", "slate"],
      renderSwatch: (/** @type {string} */ cloth) =>
        h("span", { class: "cloth-swatch", "data-cloth": cloth }),
      ...bind("cloth"),
    }),
    h(Field, {
      label: "Card back",
      control: SwatchPicker,
      values: ["red", "blue", "green", "purple", "black"],
      renderSwatch: (/** @type {string} */ back) =>
        h("span", { class: "back-swatch", "data-back": back }, h(CardBack, null)),
      ...bind("back"),
    }),
    renderChoice("Hand order", "order", [
      ["ascending", "Low to high"],
      ["descending", "High to low"],
    ]),
    h(Field, {
      label: "Four-colour pack",
      description: "A colour for each suit.",
      control: Switch,
      value: preferences.pack === "four",
      onChange: (/** @type {boolean} */ isOn) => savePreferences({ pack: isOn ? "four" : "two" }),
    }),
    renderSwitch("Sound", "sound"),
    renderSwitch("Play forced cards", "playForced", "Your only legal card plays itself."),
    renderSwitch("Letter keys", "keys", "H, T and S read out the hand, trick and scores."),
  );
}

/**
 * Radio buttons that are displayed as pictures. Other props become attributes of the group.
 * @param {{
 *   values: string[],
 *   value: string | null,
 *   onChange: (value: string) => unknown,
 *   renderSwatch: (value: string) => ComponentChildren,
 * } & Record<string, unknown>} props
 */
export function SwatchPicker({ values, value, onChange, renderSwatch, ...attributes }) {
  const name = useUniqueId();
  const labels = values.map((choice) =>
    h(
      "label",
      null,
      renderSwatch(choice),
      h(OverlayRadio, {
        name,
        checked: choice === value,
        "aria-label": capitalize(choice),
        onChange: () => onChange(choice),
      }),
    ),
  );
  return h("div", { class: "swatch-picker", role: "radiogroup", ...attributes }, labels);
}
