/** The screen at /new: the rules, then the opponents. Each valid choice is saved as it is made. */

import { formatRulesQuery } from "../api.js";
import { LevelSuggestion } from "../components/rating-panel.js";
import {
  fetchRulesCatalogue,
  RulesForm,
  RulesFormStatus,
  useRulesForm,
} from "../components/rules-form.js";
import { createTable, getPreferredLevels } from "../create-table.js";
import { capitalize } from "../format.js";
import { getPreferredRules } from "../preferences.js";
import { fetchSession, savePreferences } from "../session.js";
import { Button, Disclosure, Page } from "../ui/controls.js";
import { Field, SegmentedControl, Select } from "../ui/form-controls.js";
import { h, useState } from "../view/index.js";

/** @import { RulesCatalogue, Session } from "../protocol.js" */

export { stylesheets } from "../components/rules-form.js";

/** By player count, clockwise from the left. @type {Record<number, string[]>} */
const SEAT_LABELS = {
  3: ["Left", "Right"],
  4: ["Left", "Across", "Right"],
  5: ["Left", "Far left", "Far right", "Right"],
  6: ["Left", "Far left", "Across", "Far right", "Right"],
};

/** @type {Record<string, string>} */
const LEVEL_DESCRIPTIONS = {
  beginner: "For your first games. No bot sees your cards.",
  casual: "Plays by sound rules of thumb. No bot sees your cards.",
  expert: "Self-taught; shoots and stops the moon. No bot sees your cards.",
  master: "Reads your play and searches ahead. No bot sees your cards.",
};
const MAX_SEGMENT_COUNT = 4;

/** @type {import("../router.js").ScreenLoader} */
export default async function loadNewGameScreen() {
  const [session, catalogue] = await Promise.all([fetchSession(), fetchRulesCatalogue()]);
  return h(NewGameScreen, { session, catalogue });
}

/** @param {{ session: Session, catalogue: RulesCatalogue }} props */
function NewGameScreen({ session, catalogue }) {
  const [chosenLevels, setChosenLevels] = useState(() => getPreferredLevels(session));
  /** @param {number} playerCount */
  const getLevels = (playerCount) =>
    SEAT_LABELS[playerCount].map(
      (_, index) => chosenLevels[index] ?? chosenLevels.at(-1) ?? session.default_level,
    );
  const form = useRulesForm(catalogue, getPreferredRules(), (choice, { values }) =>
    savePreferences({ ...choice, levels: getLevels(values.players) }),
  );
  const levels = getLevels(form.values.players);
  /** @param {string[]} changedLevels */
  const chooseLevels = (changedLevels) => {
    setChosenLevels(changedLevels);
    savePreferences({ levels: changedLevels });
  };
  const deal = async () => {
    if (!(await form.validate())) return;
    savePreferences({ ...form.choice, levels });
    await createTable({ bots: levels });
  };
  const rulesUrl = `/rules?${formatRulesQuery(form.choice)}`;
  return h(
    Page,
    { title: "New game" },
    h(RulesForm, { form }),
    h(OpponentsForm, { availableLevels: session.levels, levels, onChange: chooseLevels }),
    h(Button, { icon: "print", href: rulesUrl }, "Read or print these rules"),
    h(
      "footer",
      { class: "action-bar" },
      h(RulesFormStatus, { form }),
      h(Button, { variant: "primary", onClick: deal }, "Deal"),
    ),
  );
}

/**
 * One level for all the bots, and inside a disclosure a level for each.
 * @param {{ availableLevels: string[], levels: string[], onChange: (levels: string[]) => void }} props
 */
function OpponentsForm({ availableLevels, levels, onChange }) {
  const choices = availableLevels.map((level) => [level, capitalize(level)]);
  const commonLevel = levels.every((level) => level === levels[0]) ? levels[0] : "";
  const fallbackDescription = commonLevel ? "Added by whoever runs this server." : "A mixed table.";
  const seatFields = SEAT_LABELS[levels.length + 1].map((label, index) =>
    h(Field, {
      label,
      control: Select,
      choices,
      value: levels[index],
      onChange: (/** @type {string} */ level) => onChange(levels.with(index, level)),
    }),
  );
  return h(
    "section",
    { class: "panel opponents" },
    h("h2", { class: "overline" }, "Opponents"),
    h(
      "div",
      { class: "stack levels" },
      h(choices.length > MAX_SEGMENT_COUNT ? Select : SegmentedControl, {
        "aria-label": "Opponents",
        choices,
        value: commonLevel,
        onChange: (level) => onChange(levels.map(() => level)),
      }),
      h("p", { class: "muted" }, LEVEL_DESCRIPTIONS[commonLevel] ?? fallbackDescription),
      h(LevelSuggestion, {
        currentLevel: commonLevel,
        onChoose: (level) => onChange(levels.map(() => level)),
      }),
    ),
    h(Disclosure, { title: "Seat by seat" }, seatFields),
  );
}
