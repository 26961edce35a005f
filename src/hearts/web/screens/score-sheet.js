/** The screen at /score/ID: a score sheet, which its owner fills in and others follow. */

import { requestJson } from "../api.js";
import { stylesheets as qrCodeStylesheets } from "../components/qr-code-card.js";
import { DealForm } from "../components/scorekeeper/deal-form.js";
import { DealTable, TeamTotals } from "../components/scorekeeper/score-tables.js";
import {
  describeDeal,
  describeTotals,
  describeWinners,
} from "../components/scorekeeper/score-text.js";
import {
  CorrectionDialog,
  FollowDialog,
  PlayersDialog,
} from "../components/scorekeeper/sheet-dialogs.js";
import { navigate } from "../navigation.js";
import { convertToOutcome, createDraft } from "../state/deal-draft.js";
import {
  createScoreSheetStore,
  getSheetPath,
  isTransientError,
  listDisplayedDeals,
  readCachedSheet,
} from "../state/score-sheet-store.js";
import { Button, Page, Panel } from "../ui/controls.js";
import { ConfirmDialog, openDialog } from "../ui/dialog.js";
import { ErrorPage } from "../ui/hero-panel.js";
import { useStoreState } from "../ui/hooks.js";
import { announce } from "../ui/notifications.js";
import { h, useEffect, useRef } from "../view/index.js";

/** @import { ScoreSheetState } from "../protocol.js" */
/** @import { PendingChange, ScoreSheetStore } from "../state/score-sheet-store.js" */

export const stylesheets = [
  new URL("../components/scorekeeper/scorekeeper.css", import.meta.url),
  ...qrCodeStylesheets,
];

/** @type {import("../router.js").ScreenLoader} */
export default async function loadScoreSheetScreen({ params, signal }) {
  const sheet = await fetchSheet(params.id);
  const store = createScoreSheetStore(sheet, requestJson);
  store.start(signal);
  return h(ScoreSheetScreen, { store });
}

/**
 * Returns the sheet or, while the server is unreachable, this browser's copy of it.
 * @param {string} sheetId
 * @returns {Promise<ScoreSheetState>}
 */
async function fetchSheet(sheetId) {
  try {
    return await requestJson("GET", getSheetPath(sheetId));
  } catch (error) {
    const cachedSheet = isTransientError(error) && readCachedSheet(sheetId);
    if (!cachedSheet) throw error;
    return cachedSheet;
  }
}

/** @param {{ store: ScoreSheetStore }} props */
function ScoreSheetScreen({ store }) {
  const state = useStoreState(store);
  const { sheet, changes, isOffline, isDeleted } = state;
  useChangeAnnouncement(sheet);
  if (isDeleted)
    return h(ErrorPage, { title: "No score sheet", message: "This score sheet has been deleted." });
  const deals = listDisplayedDeals(state);
  const back = sheet.club
    ? { href: `/clubs/${encodeURIComponent(sheet.club)}`, label: "Club" }
    : { href: "/score", label: "Scorekeeper" };
  const offlineText = sheet.is_owner
    ? "No connection. Carry on: deals are kept on this device, and scored when it returns."
    : "No connection. These scores may be out of date.";
  return h(
    Page,
    { title: "Score sheet", back, className: "scorekeeper" },
    h(TeamTotals, { sheet }),
    changes
      .filter(({ errorMessage }) => errorMessage)
      .map((change) => h(RejectedChange, { key: change.id, store, change })),
    sheet.winners.length > 0
      ? h(ResultPanel, { sheet })
      : h(NextDealPanel, { store, dealCount: deals.length }),
    // Below the form, so that losing the connection does not move the keys during an entry.
    h(
      "div",
      { role: "status", class: "connection-status" },
      isOffline && h("p", { class: "callout" }, offlineText),
    ),
    deals.length > 0 &&
      h(
        Panel,
        { title: "Every deal" },
        sheet.is_owner && h("p", { class: "muted" }, "Press a deal’s number to correct it."),
        h(DealTable, {
          sheet,
          deals,
          onEdit: sheet.is_owner
            ? ({ id, outcome }, index) =>
                openDialog(CorrectionDialog, { store, id, index, outcome })
            : undefined,
        }),
      ),
    h(SheetActions, { store }),
  );
}

/** Reads each new version of `sheet` to screen readers. @param {ScoreSheetState} sheet */
function useChangeAnnouncement(sheet) {
  const initialVersion = useRef(sheet.version).current;
  useEffect(() => {
    if (sheet.version === initialVersion) return;
    const notes = sheet.deals.at(-1)?.row?.notes.map(({ text }) => text) ?? [];
    const next = sheet.winners.length
      ? `${describeWinners(sheet)}.`
      : describeDeal(sheet.names, sheet.upcoming[0]);
    announce([...notes, `Totals: ${describeTotals(sheet)}`, next].join(" "));
  }, [sheet.version]);
}

/** @param {{ store: ScoreSheetStore, dealCount: number }} props `dealCount` includes unsent deals */
function NextDealPanel({ store, dealCount }) {
  const { sheet, draft = createDraft(sheet) } = store.getState();
  const upcoming = sheet.upcoming[dealCount - sheet.deals.length];
  return h(
    Panel,
    null,
    h(
      "div",
      { class: "next-deal" },
      h("h2", null, `Deal ${dealCount + 1}`),
      upcoming && h("p", null, describeDeal(sheet.names, upcoming)),
    ),
    sheet.is_owner &&
      h(DealForm, {
        sheet,
        draft,
        onChange: store.setDraft,
        saveLabel: "Save deal",
        onSave: () => store.addDeal(convertToOutcome(sheet, draft)),
      }),
  );
}

/** @param {{ sheet: ScoreSheetState }} props */
function ResultPanel({ sheet }) {
  const isCreating = useRef(false);
  const headingRef = useRef(/** @type {HTMLElement | null} */ (null));
  // The form that had the focus has just been removed.
  useEffect(() => {
    if (document.activeElement === document.body) headingRef.current?.focus();
  }, []);
  const playAgain = async () => {
    if (isCreating.current) return;
    isCreating.current = true;
    try {
      const players = { names: sheet.names, first_dealer: sheet.upcoming[0].dealer };
      const body = { rules: { options: sheet.overrides }, players, club: sheet.club };
      /** @type {ScoreSheetState} */
      const { id } = await requestJson("POST", "/api/score-sheets", body);
      await navigate(`/score/${id}`);
    } finally {
      isCreating.current = false;
    }
  };
  return h(
    Panel,
    { className: "sheet-result" },
    h("h2", { ref: headingRef, tabIndex: -1 }, describeWinners(sheet)),
    sheet.is_owner && h(Button, { variant: "primary", onClick: playAgain }, "Play again"),
  );
}

/** @param {{ store: ScoreSheetStore, change: PendingChange }} props */
function RejectedChange({ store, change: { id, index, outcome, errorMessage } }) {
  return h(
    "div",
    { class: "panel stack", role: "alert" },
    h(
      "p",
      { class: "error-message" },
      `Your change to deal ${index + 1} was not saved. ${errorMessage}`,
    ),
    h(
      "div",
      { class: "actions" },
      h(Button, { onClick: () => store.discardChange(id) }, "Discard it"),
      h(Button, { onClick: () => store.changeDeal(id, outcome) }, "Save it anyway"),
    ),
  );
}

/** @param {{ store: ScoreSheetStore }} props */
function SheetActions({ store }) {
  const { sheet } = store.getState();
  const path = getSheetPath(sheet.id);
  const deleteSheet = async () => {
    await requestJson("DELETE", path);
    store.forgetSheet();
    await navigate("/score", { replace: true });
  };
  const confirmDeletion = () =>
    openDialog(ConfirmDialog, {
      title: "Delete this score sheet?",
      message: "Its link stops working, and this cannot be undone.",
      confirmLabel: "Delete",
      cancelLabel: "Keep it",
      onConfirm: deleteSheet,
    });
  const variant = "small";
  return [
    h(
      "p",
      { class: "muted" },
      h("a", { href: `/rules?${sheet.rules_query || "preset=standard"}` }, sheet.rules_name),
      ` · ${sheet.rules_summary}. The lowest total wins.`,
    ),
    h(
      "div",
      { class: "actions" },
      h(
        Button,
        { variant, icon: "share", onClick: () => openDialog(FollowDialog, { sheet }) },
        "Share link",
      ),
      h(Button, { variant, icon: "download", href: `${path}/record.txt` }, "Record"),
      sheet.is_owner && [
        h(
          Button,
          { variant, icon: "friends", onClick: () => openDialog(PlayersDialog, { store }) },
          "Players",
        ),
        h(Button, { variant, icon: "close", onClick: confirmDeletion }, "Delete sheet"),
      ],
    ),
  ];
}
