/** The screen at /evenings/new. With `?club=`, the evening belongs to that club. */

import { requestJson } from "../api.js";
import { MAX_TITLE_LENGTH, TextField } from "../components/game-night/form-dialog.js";
import { useExclusiveAction } from "../components/game-night/hooks.js";
import { stylesheets as sharedStylesheets } from "../components/game-night/link-card.js";
import {
  fetchRulesCatalogue,
  RulesForm,
  stylesheets as rulesFormStylesheets,
  useRulesForm,
} from "../components/rules-form.js";
import { capitalize, pluralize } from "../format.js";
import { navigate } from "../navigation.js";
import { getPreferredRules } from "../preferences.js";
import { fetchSession } from "../session.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { Field, SegmentedControl, Select } from "../ui/form-controls.js";
import { h, useState } from "../view/index.js";

/** @import { ClubState, CreateEveningRequest, EveningReference, RulesCatalogue, Session } from "../protocol.js" */

export const stylesheets = [...sharedStylesheets, ...rulesFormStylesheets];

const MAX_ROUND_COUNT = 13;
const MAX_DEALS_PER_ROUND = 8;
const TURN_SECONDS = [15, 30, 60, 120];
/** An evening sets the length of its games itself, so the form leaves these options out. */
const GAME_LENGTH_OPTIONS = ["target", "deals", "exact_target_reset", "ties"];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadNewEveningScreen({ query }) {
  const [session, fullCatalogue] = await Promise.all([fetchSession(), fetchRulesCatalogue()]);
  const clubId = query.get("club");
  /** @type {ClubState | undefined} */
  const club = clubId
    ? await requestJson("GET", `/api/clubs/${encodeURIComponent(clubId)}`)
    : undefined;
  const groups = fullCatalogue.groups
    .map((group) => ({
      ...group,
      options: group.options.filter(({ name }) => !GAME_LENGTH_OPTIONS.includes(name)),
    }))
    .filter(({ options }) => options.length > 0);
  return h(NewEveningScreen, { session, catalogue: { ...fullCatalogue, groups }, club });
}

/** @param {number} maximum */
const listCountChoices = (maximum) =>
  Array.from({ length: maximum }, (_, index) => [index + 1, String(index + 1)]);

/** @param {{ session: Session, catalogue: RulesCatalogue, club?: ClubState }} props */
function NewEveningScreen({ session, catalogue, club }) {
  const { preset, options } = club ?? getPreferredRules();
  const shownOptions = Object.entries(options).filter(
    ([name]) => !GAME_LENGTH_OPTIONS.includes(name),
  );
  const form = useRulesForm(catalogue, { preset, options: Object.fromEntries(shownOptions) });
  const [settings, setSettings] = useState({
    title: `${new Date().toLocaleDateString("en", { weekday: "long" })} Hearts`,
    is_duplicate: false,
    round_count: 4,
    deals_per_round: 4,
    bot_level: session.default_level,
    turn_seconds: 30,
  });
  /** @param {keyof typeof settings} name */
  const bind = (name) => ({
    value: /** @type {any} */ (settings[name]),
    onChange: (/** @type {unknown} */ value) => setSettings((old) => ({ ...old, [name]: value })),
  });
  const createEvening = useExclusiveAction(async () => {
    if (!(await form.validate())) return;
    /** @type {CreateEveningRequest} */
    const request = { ...settings, rules: form.choice, club: club?.id };
    /** @type {EveningReference} */
    const { id } = await requestJson("POST", "/api/evenings", request);
    await navigate(`/evenings/${id}`, { replace: true });
  });
  const back = club
    ? { href: `/clubs/${club.id}`, label: club.name }
    : { href: "/game-night", label: "Game night" };
  const dealCount = settings.round_count * settings.deals_per_round;
  return h(
    Page,
    { title: "Plan an evening", back, className: "game-night-page" },
    h(
      Panel,
      null,
      h(TextField, { label: "Title", maxLength: MAX_TITLE_LENGTH, ...bind("title") }),
      h(Field, {
        label: "Cards",
        description: settings.is_duplicate
          ? "Every table gets the same deals. You are ranked against those who held your cards."
          : "Each table has its own deals. The fewest points a deal wins.",
        control: SegmentedControl,
        choices: [
          [false, "Plain"],
          [true, "Duplicate"],
        ],
        ...bind("is_duplicate"),
      }),
      h(Field, {
        label: "Rounds",
        description: "Everybody changes table each round.",
        control: Select,
        choices: listCountChoices(MAX_ROUND_COUNT),
        ...bind("round_count"),
      }),
      h(Field, {
        label: "Deals in each",
        control: Select,
        choices: listCountChoices(MAX_DEALS_PER_ROUND),
        ...bind("deals_per_round"),
      }),
      h(Field, {
        label: "Turn timer",
        description: "When it runs out, a bot makes the move.",
        control: Select,
        choices: [
          ...TURN_SECONDS.map((seconds) => [seconds, `${seconds} seconds`]),
          [null, "None"],
        ],
        ...bind("turn_seconds"),
      }),
      h(Field, {
        label: "Bots",
        description: "They fill the empty seats.",
        control: Select,
        choices: session.levels.map((level) => [level, capitalize(level)]),
        ...bind("bot_level"),
      }),
    ),
    h(RulesForm, { form }),
    h(
      "p",
      { class: "muted" },
      "Each round is one game of the deals above, whatever the rules’ target.",
    ),
    h(
      "footer",
      { class: "action-bar" },
      h(
        "p",
        { role: "status", class: form.errorMessage ? "error-message" : undefined },
        form.errorMessage || `${pluralize(dealCount, "deal")} in all, for 4 to 40 people`,
      ),
      h(Button, { variant: "primary", onClick: createEvening }, "Create"),
    ),
  );
}
