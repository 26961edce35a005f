/** The dialogs of a score sheet: correcting a deal, changing the players, and sharing. */

import { getApiErrorMessage, requestJson } from "../../api.js";
import { convertToDraft, convertToOutcome } from "../../state/deal-draft.js";
import { getSheetPath } from "../../state/score-sheet-store.js";
import { Button } from "../../ui/controls.js";
import { ConfirmDialog, Dialog, openDialog } from "../../ui/dialog.js";
import { h, useState } from "../../view/index.js";
import { QrCodeCard } from "../qr-code-card.js";
import { DealForm } from "./deal-form.js";
import { fillBlankNames, PlayersForm } from "./players-form.js";

/** @import { DealOutcome, ScoreSheetState } from "../../protocol.js" */
/** @import { ScoreSheetStore } from "../../state/score-sheet-store.js" */

/** @param {{ store: ScoreSheetStore, id: string, index: number, outcome: DealOutcome, onClose: () => void }} props */
export function CorrectionDialog({ store, id, index, outcome, onClose }) {
  const { sheet } = store.getState();
  const [draft, setDraft] = useState(() => convertToDraft(sheet, outcome));
  /** @param {DealOutcome | null} newOutcome */
  const changeDeal = (newOutcome) => {
    store.changeDeal(id, newOutcome);
    onClose();
  };
  const confirmDeletion = () =>
    openDialog(ConfirmDialog, {
      title: `Delete deal ${index + 1}?`,
      message: "The deals after it move up, and the totals are worked out again.",
      confirmLabel: "Delete",
      cancelLabel: "Keep it",
      onConfirm: () => changeDeal(null),
    });
  return h(
    Dialog,
    { title: `Correct deal ${index + 1}`, onClose },
    h(DealForm, {
      sheet,
      draft,
      onChange: setDraft,
      saveLabel: "Save correction",
      onSave: () => changeDeal(convertToOutcome(sheet, draft)),
    }),
    h(Button, { variant: "small", onClick: confirmDeletion }, "Delete this deal"),
  );
}

/** @param {{ store: ScoreSheetStore, onClose: () => void }} props */
export function PlayersDialog({ store, onClose }) {
  const { id, names, first_dealer, teams } = store.getState().sheet;
  const [players, setPlayers] = useState({ names, first_dealer });
  const [errorMessage, setErrorMessage] = useState("");
  const save = async () => {
    try {
      store.receiveSheet(
        await requestJson("PUT", `${getSheetPath(id)}/players`, fillBlankNames(players)),
      );
      onClose();
    } catch (error) {
      setErrorMessage(getApiErrorMessage(error));
    }
  };
  return h(
    Dialog,
    { title: "Players", onClose, footer: h(Button, { variant: "primary", onClick: save }, "Save") },
    h(PlayersForm, { players, onChange: setPlayers, hasPartners: teams.length < names.length }),
    h("p", { class: "error-message", role: "alert" }, errorMessage),
  );
}

/** @param {{ sheet: ScoreSheetState, onClose: () => void }} props */
export function FollowDialog({ sheet, onClose }) {
  return h(
    Dialog,
    { title: "Follow the score", onClose },
    h("p", null, "Anybody with this link sees each deal as it is entered, and can change nothing."),
    h(QrCodeCard, {
      subject: "Score sheet",
      imageUrl: `${getSheetPath(sheet.id)}/qr.svg`,
      details: { link: sheet.link, advice: sheet.link_advice },
    }),
  );
}
