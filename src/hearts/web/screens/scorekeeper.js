/** The screen at /score: starts a score sheet, and lists the player's earlier ones. */

import { getApiErrorMessage, requestJson } from "../api.js";
import {
  fetchRulesCatalogue,
  RulesForm,
  RulesFormStatus,
  stylesheets as rulesFormStylesheets,
  useRulesForm,
} from "../components/rules-form.js";
import { fillBlankNames, PlayersForm } from "../components/scorekeeper/players-form.js";
import { describeWinners } from "../components/scorekeeper/score-text.js";
import { joinList } from "../format.js";
import { navigate } from "../navigation.js";
import { getPreferredRules } from "../preferences.js";
import { Button, Disclosure, Page, Panel } from "../ui/controls.js";
import { Field, SegmentedControl } from "../ui/form-controls.js";
import { Icon } from "../ui/icons.js";
import { h, useRef, useState } from "../view/index.js";

/** @import { RulesCatalogue, RulesChoice, RulesDescription, ScoreSheetListing, ScoreSheetState } from "../protocol.js" */

export const stylesheets = [
  new URL("../components/scorekeeper/scorekeeper.css", import.meta.url),
  ...rulesFormStylesheets,
];

const MAX_PROMINENT_SHEET_COUNT = 3;
const dateFormat = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });

/** @type {import("../router.js").ScreenLoader} */
export default async function loadScorekeeperScreen({ query }) {
  const [catalogue, sheets] = await Promise.all([
    fetchRulesCatalogue(),
    /** @type {Promise<ScoreSheetListing[]>} */ (requestJson("GET", "/api/score-sheets")),
  ]);
  const initialChoice = await fetchInitialChoice(catalogue, query);
  return h(ScorekeeperScreen, {
    catalogue,
    sheets,
    initialChoice,
    club: query.get("club"),
    givenNames: query.getAll("name"),
  });
}

/**
 * Returns the rules in `query`, such as those of a printed card, or else the player's usual rules.
 * @param {RulesCatalogue} catalogue
 * @param {URLSearchParams} query
 */
async function fetchInitialChoice(catalogue, query) {
  const names = ["preset", ...Object.keys(catalogue.presets[0].values)];
  const rulesQuery = new URLSearchParams(
    [...query].filter(([name]) => names.includes(name)),
  ).toString();
  if (!rulesQuery && !query.has("club")) return getPreferredRules();
  /** @type {RulesDescription} */
  const { preset, overrides } = await requestJson("GET", `/api/rules?${rulesQuery}`);
  return preset ? { preset, options: {} } : { preset: "standard", options: overrides };
}

/**
 * @param {object} props
 * @param {RulesCatalogue} props.catalogue
 * @param {ScoreSheetListing[]} props.sheets
 * @param {Required<RulesChoice>} props.initialChoice
 * @param {string | null} props.club
 * @param {string[]} props.givenNames fill the seats if they fit, and are suggestions otherwise
 */
function ScorekeeperScreen({ catalogue, sheets, initialChoice, club, givenNames }) {
  const form = useRulesForm(catalogue, initialChoice);
  /** @type {number} */
  const playerCount = form.values.players;
  const [enteredPlayers, setEnteredPlayers] = useState({
    names: givenNames.length <= playerCount ? givenNames : [],
    first_dealer: 0,
  });
  const [errorMessage, setErrorMessage] = useState("");
  const isCreating = useRef(false);
  const players = {
    names: Array.from({ length: playerCount }, (_, seat) => enteredPlayers.names[seat] ?? ""),
    first_dealer: enteredPlayers.first_dealer % playerCount,
  };
  const start = async () => {
    if (isCreating.current) return;
    isCreating.current = true;
    try {
      if (!(await form.validate())) return;
      const body = { rules: form.choice, players: fillBlankNames(players), club };
      /** @type {ScoreSheetState} */
      const { id } = await requestJson("POST", "/api/score-sheets", body);
      await navigate(`/score/${id}`);
    } catch (error) {
      setErrorMessage(getApiErrorMessage(error));
    } finally {
      isCreating.current = false;
    }
  };
  /** @param {typeof players} changedPlayers */
  const changePlayers = (changedPlayers) => {
    setEnteredPlayers(changedPlayers);
    setErrorMessage("");
  };
  const playerCounts =
    catalogue.groups.flatMap(({ options }) => options).find(({ name }) => name === "players")
      ?.values ?? [];
  const openSheets = sheets
    .filter(({ winners }) => winners.length === 0)
    .slice(0, MAX_PROMINENT_SHEET_COUNT);
  const otherSheets = sheets.filter((sheet) => !openSheets.includes(sheet));
  const back = club
    ? { href: `/clubs/${encodeURIComponent(club)}`, label: "Club" }
    : { href: "/game-night", label: "Game night" };
  return h(
    Page,
    { title: "Scorekeeper", back, className: "scorekeeper" },
    openSheets.length > 0 && h(Panel, { title: "Carry on" }, h(SheetList, { sheets: openSheets })),
    h(
      Panel,
      { title: "Who is playing?" },
      h(Field, {
        label: "How many",
        control: SegmentedControl,
        choices: playerCounts.map(({ value }) => [value, value]),
        value: playerCount,
        onChange: (/** @type {number} */ count) => form.setOption("players", count),
      }),
      h(PlayersForm, {
        players,
        onChange: changePlayers,
        hasPartners: form.values.partners,
        suggestedNames: givenNames.length > 0 ? givenNames : sheets[0]?.names,
      }),
    ),
    h(RulesForm, { form }),
    otherSheets.length > 0 &&
      h(
        Panel,
        null,
        h(Disclosure, { title: "Earlier score sheets" }, h(SheetList, { sheets: otherSheets })),
      ),
    h(
      "footer",
      { class: "action-bar" },
      errorMessage
        ? h("p", { class: "error-message", role: "alert" }, errorMessage)
        : h(RulesFormStatus, { form }),
      h(Button, { variant: "primary", onClick: start }, "Start"),
    ),
  );
}

/** @param {{ sheets: ScoreSheetListing[] }} props */
function SheetList({ sheets }) {
  const links = sheets.map((sheet) => {
    const progress = sheet.winners.length
      ? describeWinners(sheet)
      : `Deal ${sheet.deal_count + 1} is next`;
    return h(
      "a",
      { class: "menu-item", href: `/score/${sheet.id}` },
      h(Icon, { name: "scores" }),
      h(
        "span",
        null,
        joinList(sheet.names),
        " ",
        h("span", { class: "muted" }, `${dateFormat.format(sheet.updated * 1000)} · ${progress}`),
      ),
    );
  });
  return h("div", { class: "menu-list sheet-list" }, links);
}
