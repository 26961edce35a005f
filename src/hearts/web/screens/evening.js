/** The screen at /evenings/{id}, which is an evening's link. */

import { formatRulesQuery, requestJson } from "../api.js";
import { POLL_INTERVAL_MS } from "../components/evenings/evening-text.js";
import { OrganiserPanel } from "../components/evenings/organiser-panel.js";
import { EntrantsPanel, TablesPanel } from "../components/evenings/people-panels.js";
import { DealsPanel, EveningStandingsPanel } from "../components/evenings/results-panels.js";
import { StatusPanel } from "../components/evenings/status-panel.js";
import { usePolling } from "../components/game-night/hooks.js";
import { LinkCard, stylesheets as sharedStylesheets } from "../components/game-night/link-card.js";
import { navigate } from "../navigation.js";
import { fetchSession } from "../session.js";
import { Page, Panel } from "../ui/controls.js";
import { ConfirmDialog, openDialog } from "../ui/dialog.js";
import { MenuItem } from "../ui/menu.js";
import { h, useEffect, useState } from "../view/index.js";

/** @import { EveningContext } from "../components/evenings/status-panel.js" */
/** @import { EveningState, Session } from "../protocol.js" */

export const stylesheets = [
  ...sharedStylesheets,
  new URL("../components/evenings/evenings.css", import.meta.url),
];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadEveningScreen({ params }) {
  const path = `/api/evenings/${params.id}`;
  const session = await fetchSession();
  /** @type {EveningState} */
  const initialState = await requestJson("GET", path);
  return h(EveningScreen, { path, session, initialState });
}

/** @param {{ path: string, session: Session, initialState: EveningState }} props */
function EveningScreen({ path, session, initialState }) {
  const {
    value: evening,
    errorMessage,
    setValue,
  } = usePolling(path, initialState, POLL_INTERVAL_MS);
  const { summary, seat } = evening;

  // Only a seat that is given while this screen is open leads away, so that Back can return here.
  const [initialTableId] = useState(seat?.table);
  useEffect(() => {
    if (seat && !seat.is_finished && seat.table !== initialTableId) navigate(`/t/${seat.table}`);
  }, [seat?.table]);

  /** @type {EveningContext} */
  const context = {
    path,
    evening,
    sendCommand: async (command) => setValue(await requestJson("POST", path, { command })),
  };
  const back = evening.club
    ? { href: `/clubs/${evening.club}`, label: "The club" }
    : { href: "/game-night", label: "Game night" };
  const invitation =
    summary.round_number < summary.round_count &&
    h(
      Panel,
      { title: "Invite" },
      h(LinkCard, {
        imageUrl: `${path}/qr.svg`,
        description: "Each player opens this link on their own phone or computer.",
        link: evening.link,
        advice: evening.link_advice,
      }),
    );
  const hasStarted = summary.phase !== "registration";
  return h(
    Page,
    { title: summary.title, back, className: "game-night-page" },
    errorMessage && h("p", { class: "callout", role: "status" }, errorMessage),
    h(StatusPanel, { ...context, session }),
    h(OrganiserPanel, context),
    !hasStarted && invitation,
    h(EveningStandingsPanel, context),
    h(TablesPanel, context),
    hasStarted && h(DealsPanel, context),
    h(EntrantsPanel, context),
    hasStarted && invitation,
    h(Panel, null, h(EveningMenu, context)),
  );
}

/** @param {EveningContext} context */
function EveningMenu({ path, evening, sendCommand }) {
  const { summary, you, preset, options } = evening;
  const rules = { preset, options: { ...options, deals: evening.deals_per_round } };
  const confirmLeaving = () =>
    openDialog(ConfirmDialog, {
      title: "Leave the evening?",
      message:
        summary.phase === "registration"
          ? "You can join again by its link."
          : "A bot takes over your seat. Your results stay, and you can return for a later round.",
      cancelLabel: "Stay",
      confirmLabel: "Leave",
      onConfirm: () => sendCommand({ type: "withdraw" }),
    });
  const confirmDeletion = () =>
    openDialog(ConfirmDialog, {
      title: `Delete ${summary.title}?`,
      message: "Its tables close, and its standings are deleted for everybody.",
      cancelLabel: "Keep it",
      confirmLabel: "Delete",
      onConfirm: async () => {
        await requestJson("DELETE", path);
        await navigate("/game-night", { replace: true });
      },
    });
  return h(
    "div",
    { class: "menu-list" },
    h(MenuItem, {
      icon: "devices",
      label: "Show on a television",
      description: "Live standings and tables, in large type",
      href: `/evenings/${summary.id}/tv`,
    }),
    h(MenuItem, { icon: "book", label: "Rules", href: `/rules?${formatRulesQuery(rules)}` }),
    you?.status === "active" &&
      summary.phase !== "finished" &&
      h(MenuItem, { icon: "back", label: "Leave the evening", onClick: confirmLeaving }),
    evening.is_organiser &&
      h(MenuItem, { icon: "close", label: "Delete the evening", onClick: confirmDeletion }),
  );
}
