/** The screen at /clubs/{id}: what is going on, then the standings, games and members. */

import { requestJson } from "../api.js";
import { ActivityPanel } from "../components/clubs/activity-panel.js";
import { GamesPanel } from "../components/clubs/games-panel.js";
import { ClaimNotices, MembersPanel } from "../components/clubs/members-panel.js";
import { SettingsPanel } from "../components/clubs/settings-panel.js";
import { StandingsPanel } from "../components/clubs/standings-panel.js";
import { usePolling } from "../components/game-night/hooks.js";
import { stylesheets as sharedStylesheets } from "../components/game-night/link-card.js";
import { stylesheets as rulesFormStylesheets } from "../components/rules-form.js";
import { Page } from "../ui/controls.js";
import { SegmentedControl, Select } from "../ui/form-controls.js";
import { h, useEffect, useRef, useState } from "../view/index.js";

/** @import { ClubContext } from "../components/clubs/club-context.js" */
/** @import { ClubActivity, ClubState } from "../protocol.js" */

export const stylesheets = [
  ...sharedStylesheets,
  ...rulesFormStylesheets,
  new URL("../components/clubs/clubs.css", import.meta.url),
];

const POLL_INTERVAL_MS = 3000;
const PANELS = {
  Standings: StandingsPanel,
  Games: GamesPanel,
  Members: MembersPanel,
  More: SettingsPanel,
};
/** @typedef {keyof typeof PANELS} PanelName */
const PANEL_NAMES = /** @type {PanelName[]} */ (Object.keys(PANELS));

/** @type {import("../router.js").ScreenLoader} */
export default async function loadClubScreen({ params, query }) {
  const path = `/api/clubs/${params.id}`;
  /** @type {ClubActivity} */
  const initialActivity = await requestJson("GET", `${path}/activity`);
  /** @type {ClubState} */
  const initialClub = await requestJson("GET", path);
  const defaultPanelName = initialClub.members.length > 1 ? "Standings" : "Members";
  const initialPanelName =
    PANEL_NAMES.find((name) => name === query.get("section")) ?? defaultPanelName;
  return h(ClubScreen, { path, initialClub, initialActivity, initialPanelName });
}

/**
 * @param {object} props
 * @param {string} props.path
 * @param {ClubState} props.initialClub
 * @param {ClubActivity} props.initialActivity
 * @param {PanelName} props.initialPanelName
 */
function ClubScreen({ path, initialClub, initialActivity, initialPanelName }) {
  const polling = usePolling(`${path}/activity`, initialActivity, POLL_INTERVAL_MS);
  const activity = polling.value;
  const [club, setClub] = useState(initialClub);
  const loadedRevision = useRef(activity.revision);
  const reloadClub = async () => setClub(await requestJson("GET", path));
  useEffect(() => {
    if (activity.revision !== loadedRevision.current) reloadClub();
    loadedRevision.current = activity.revision;
  }, [activity.revision]);

  const [panelName, setPanelName] = useState(initialPanelName);
  /** @param {PanelName} name is stored in the URL, so that Back and a reload restore it */
  const selectPanel = (name) => {
    history.replaceState(history.state, "", `?section=${name}`);
    setPanelName(name);
  };
  // Undefined follows the current season, and "" means every season.
  const [chosenSeason, setChosenSeason] = useState(/** @type {string | undefined} */ (undefined));
  const season = chosenSeason ?? String(club.seasons[0].id);
  const seasonSelect = h(Select, {
    "aria-label": "Season",
    choices: [...club.seasons.map(({ id, name }) => toChoice(id, name)), ["", "All seasons"]],
    value: season,
    onChange: setChosenSeason,
  });
  /** @type {ClubContext} */
  const context = {
    path,
    club,
    isOrganiser: club.you.role === "organiser",
    season,
    seasonSelect,
    async sendCommand(command) {
      await requestJson("POST", path, { command });
      await reloadClub();
    },
  };
  return h(
    Page,
    {
      title: club.name,
      back: { href: "/game-night", label: "Game night" },
      className: "game-night-page club-page",
    },
    polling.errorMessage && h("p", { class: "callout", role: "status" }, polling.errorMessage),
    h(ActivityPanel, { ...context, activity }),
    h(ClaimNotices, context),
    h(SegmentedControl, {
      "aria-label": "Section",
      choices: PANEL_NAMES.map((name) => toChoice(name, name)),
      value: panelName,
      onChange: selectPanel,
    }),
    h(PANELS[panelName], context),
  );
}

/** @type {(value: string | number, label: string) => [string, string]} */
const toChoice = (value, label) => [String(value), label];
