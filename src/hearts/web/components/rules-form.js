/** The form for choosing rules: the presets, then every option inside a disclosure. */

import { fetchRules, getApiErrorMessage, requestJson } from "../api.js";
import { Button, Disclosure } from "../ui/controls.js";
import { Field, NumberInput, OverlayRadio, SegmentedControl, Select } from "../ui/form-controls.js";
import { useUniqueId } from "../ui/hooks.js";
import { h, useLayoutEffect, useRef, useState } from "../view/index.js";
import { RulesSummary } from "./rules-summary.js";

/** @import { RuleOptionControl, RulesCatalogue, RulesChoice, RulesDescription, TableState } from "../protocol.js" */

/** @typedef {Required<RulesChoice>} Choice */

export const stylesheets = [new URL("./rules-form.css", import.meta.url)];

/** @returns {Promise<RulesCatalogue>} */
export const fetchRulesCatalogue = () => requestJson("GET", "/api/rules/options");

/** @type {(catalogue: RulesCatalogue, preset: string) => Record<string, any>} */
const getPresetValues = ({ presets }, preset) =>
  (presets.find(({ name }) => name === preset) ?? presets[0]).values;

/**
 * Returns a table's rules as its preset and the options that differ from that preset.
 * @param {RulesCatalogue} catalogue
 * @param {TableState} table
 * @returns {Choice}
 */
export function getTableChoice(catalogue, { preset, rules, overrides }) {
  const presetValues = getPresetValues(catalogue, preset);
  const standardValues = getPresetValues(catalogue, "standard");
  // An option that neither the table nor its preset sets is omitted, so that its default can follow
  // the player count.
  const options = Object.entries(rules).filter(([name, value]) => {
    const explicitValue = name in overrides ? value : standardValues[name];
    return String(explicitValue) !== String(presetValues[name]);
  });
  return { preset, options: Object.fromEntries(options) };
}

/**
 * Holds a choice of rules, and has the server validate each change. The form displays a change at
 * once, and a response never overwrites a later change.
 * @param {RulesCatalogue} catalogue
 * @param {Choice} initialChoice
 * @param {(choice: Choice, rules: RulesDescription) => void} [onValidChange] called for each change that is valid
 */
export function useRulesForm(catalogue, initialChoice, onValidChange) {
  const [choice, setChoice] = useState(initialChoice);
  const [firstChoice] = useState(choice);
  const [lastValid, setLastValid] = useState(
    /** @type {{ choice: Choice, rules: RulesDescription } | undefined} */ (undefined),
  );
  const onValidChangeRef = useRef(onValidChange);
  onValidChangeRef.current = onValidChange;
  const [serverError, setServerError] = useState("");
  const emptyOption = catalogue.groups
    .flatMap(({ options }) => options)
    .find(({ name, kind, unset }) => kind === "number" && !unset && choice.options[name] === null);

  useLayoutEffect(() => {
    if (emptyOption) return;
    let isCurrent = true;
    const checkChoice = async () => {
      try {
        const rules = await fetchRules(choice);
        if (!isCurrent) return;
        setLastValid({ choice, rules });
        setServerError("");
        if (choice !== firstChoice) onValidChangeRef.current?.(choice, rules);
      } catch (error) {
        const hasNewPlayerCount = choice.options.players !== lastValid?.choice.options.players;
        const adapted = hasNewPlayerCount && (await adaptPassCycle(choice));
        if (!isCurrent) return;
        if (adapted) setChoice(adapted);
        else setServerError(getApiErrorMessage(error));
      }
    };
    checkChoice();
    return () => {
      isCurrent = false;
    };
  }, [choice]);

  // The server derives some defaults from other options, such as the pass from the player count.
  const derivedValues = Object.entries(
    lastValid?.choice.preset === choice.preset ? lastValid.rules.values : {},
  ).filter(([name]) => !lastValid || !(name in lastValid.choice.options));
  /** @type {Record<string, any>} */
  const values = {
    ...getPresetValues(catalogue, choice.preset),
    ...Object.fromEntries(derivedValues),
    ...choice.options,
  };
  const errorMessage = emptyOption ? `Enter a number for ${emptyOption.label}.` : serverError;
  /** Resolves to whether `choice` is valid. If not, `errorMessage` says why. */
  const validate = async () => {
    if (emptyOption) return false;
    try {
      if (lastValid?.choice !== choice) await fetchRules(choice);
      return true;
    } catch (error) {
      setServerError(getApiErrorMessage(error));
      return false;
    }
  };
  /** @type {(name: string, value: any) => void} */
  const setOption = (name, value) =>
    setChoice(({ preset, options: previousOptions }) => {
      const options = { ...previousOptions, [name]: value };
      if (value === getPresetValues(catalogue, preset)[name]) delete options[name];
      return { preset, options };
    });
  return {
    catalogue,
    choice,
    setChoice,
    setOption,
    values,
    rules: lastValid?.rules,
    errorMessage,
    validate,
  };
}

/** @typedef {ReturnType<typeof useRulesForm>} RulesFormState */

/**
 * Returns `choice` without the pass directions that its player count does not use by default.
 * @param {Choice} choice
 * @returns {Promise<Choice | undefined>} undefined if that changes nothing or is still invalid
 */
async function adaptPassCycle({ preset, options: { passing, ...options } }) {
  if (!Array.isArray(passing)) return undefined;
  const rules = await fetchRules({ preset, options }).catch(() => undefined);
  const cycle = passing.filter((direction) =>
    rules?.values.passing.some((other) => other === direction),
  );
  if (!rules || cycle.length === passing.length) return undefined;
  return { preset, options: cycle.length ? { ...options, passing: cycle } : options };
}

/** The chosen rules in one line, or what is wrong with them. @param {{ form: RulesFormState }} props */
export function RulesFormStatus({ form: { rules, errorMessage } }) {
  const content = errorMessage
    ? h("p", { class: "error-message" }, errorMessage)
    : rules && h(RulesSummary, { rules, isBrief: true });
  return h("div", { role: "status" }, content);
}

/** @param {{ form: RulesFormState }} props */
export function RulesForm({ form: { catalogue, choice, setChoice, setOption, values } }) {
  const groupName = useUniqueId();
  const changeCount = Object.keys(choice.options).length;
  const [isInitiallyOpen] = useState(changeCount > 0);
  // With house rules no preset is checked, so that choosing the same one again resets them.
  const presets = catalogue.presets.map(({ name, label, help }) =>
    h(
      "label",
      { class: "preset" },
      h(OverlayRadio, {
        name: groupName,
        checked: name === choice.preset && changeCount === 0,
        onChange: () => setChoice({ preset: name, options: {} }),
      }),
      h("strong", null, label),
      " ",
      h("span", { class: "muted" }, help),
    ),
  );
  const groups = catalogue.groups.map(({ label, options }) => [
    h("h2", { class: "overline" }, label),
    options.map((option) =>
      h(OptionField, {
        option,
        value: values[option.name],
        onChange: (value) => setOption(option.name, value),
      }),
    ),
  ]);
  const presetLabel = catalogue.presets.find(({ name }) => name === choice.preset)?.label;
  const title = changeCount ? `House rules, based on ${presetLabel}` : "House rules";
  return h(
    "div",
    { class: "panel rules-form" },
    h("div", { class: "presets", role: "radiogroup", "aria-label": "Rules" }, presets),
    h(Disclosure, { title, isInitiallyOpen }, h("div", { class: "stack rule-options" }, groups)),
  );
}

const MAX_SEGMENTED_LABEL_LENGTH = 12;

/** @param {{ option: RuleOptionControl, value: any, onChange: (value: any) => void }} props */
function OptionField({ option, value, onChange }) {
  const { label, kind, min, max, unset } = option;
  const valueHelp = option.values.find((candidate) => candidate.value === value)?.help;
  const description = [option.help, valueHelp].filter(Boolean).join(" ");
  const props = { label, description, value, onChange };
  if (kind === "number") {
    return h(Field, { ...props, control: NumberInput, min, max, placeholder: unset });
  }
  const choices = option.values.map((candidate) => [candidate.value, candidate.label]);
  if (kind === "cycle") return h(Field, { ...props, control: PassCycleControl, choices, min, max });
  const labelLength = option.values.map((candidate) => candidate.label).join("").length;
  const control = labelLength <= MAX_SEGMENTED_LABEL_LENGTH ? SegmentedControl : Select;
  return h(Field, { ...props, control, choices });
}

/**
 * One direction for each deal of the cycle.
 * @param {{
 *   choices: [string, string][],
 *   value: string[],
 *   min: number,
 *   max: number,
 *   onChange: (cycle: string[]) => void,
 * }} props
 */
function PassCycleControl({ choices, value: cycle, min, max, onChange, ...attributes }) {
  const selects = cycle.map((direction, index) =>
    h(Select, {
      choices,
      value: direction,
      "aria-label": `Deal ${index + 1}`,
      onChange: (chosen) => onChange(cycle.with(index, chosen)),
    }),
  );
  const addDeal = () => onChange([...cycle, cycle[0]]);
  const dropDeal = () => onChange(cycle.slice(0, -1));
  return h(
    "div",
    { class: "cycle", role: "group", ...attributes },
    selects,
    h(
      Button,
      { variant: "small", isDisabled: cycle.length >= max, onClick: addDeal },
      "Add a deal",
    ),
    h(
      Button,
      { variant: "small", isDisabled: cycle.length <= min, onClick: dropDeal },
      "Drop the last",
    ),
  );
}
