/** The screen at /records/new: a deal tapped in card by card. The server says what each tap means. */

import { getApiErrorMessage, requestJson } from "../api.js";
import { TrickTable } from "../components/coach/position-history.js";
import { getReviewPath } from "../components/coach/review-api.js";
import { navigate } from "../navigation.js";
import { getPreferredRules } from "../preferences.js";
import { readStoredValue, writeStoredValue } from "../storage.js";
import { CardChip, CardChips } from "../ui/card-text.js";
import { Button, joinClasses, Page, Panel } from "../ui/controls.js";
import { ConfirmDialog, openDialog } from "../ui/dialog.js";
import { Select } from "../ui/form-controls.js";
import { h, useRef, useState } from "../view/index.js";

/** @import { DraftRequest, RecordDraft, RecordSummary } from "../protocol.js" */

/** @typedef {{ entry: DraftRequest, draft: RecordDraft }} EntryState */
/** @typedef {(change: (state: EntryState) => DraftRequest) => void} ChangeEntry */

export const stylesheets = ["../components/coach/coach.css", "./records.css"].map(
  (path) => new URL(path, import.meta.url),
);

const STORAGE_KEY = "hearts.record-entry.1";
const SAVED_RECORD_KEY = "hearts.record-entry-saved.1";
const STAGE_TITLES = {
  hand: "Your hand, as dealt",
  pass: "What did you pass?",
  received: "What did you receive?",
  leader: "Who led the first trick?",
  over: "The deal is complete",
};

/** @returns {DraftRequest} */
const createEntry = () => ({ cards: [], rules: getPreferredRules() });

/** @type {(entry: DraftRequest) => Promise<EntryState>} */
const loadState = async (entry) => ({
  entry,
  draft: await requestJson("POST", "/api/record-drafts", entry),
});

/** @type {import("../router.js").ScreenLoader} */
export default async function loadRecordEntryScreen() {
  /** @type {DraftRequest | undefined} */
  const stored = readStoredValue(STORAGE_KEY);
  return h(RecordEntryScreen, await loadState(stored?.cards.length ? stored : createEntry()));
}

/** @param {EntryState} initialState */
function RecordEntryScreen(initialState) {
  const [{ draft, entry }, setState] = useState(initialState);
  const [errorMessage, setErrorMessage] = useState("");
  // Each change waits for the one before, so that quick taps are all applied, and in order.
  const queueRef = useRef(Promise.resolve(initialState));

  /** @type {ChangeEntry} */
  const changeEntry = (change) => {
    queueRef.current = queueRef.current.then(async (state) => {
      try {
        const newState = await loadState(change(state));
        writeStoredValue(STORAGE_KEY, newState.entry);
        setState(newState);
        setErrorMessage("");
        return newState;
      } catch (error) {
        setErrorMessage(getApiErrorMessage(error));
        return state;
      }
    });
  };
  const review = async () => {
    const text = (await queueRef.current).draft.record;
    /** @type {RecordSummary} */
    const { id, first_deal } = await requestJson("POST", "/api/records", { text });
    // An unfinished deal is kept, so that more cards can be added after a hint.
    if (draft.stage === "over") writeStoredValue(STORAGE_KEY, null);
    /** @type {{ id: string, text: string } | undefined} */
    const previous = readStoredValue(SAVED_RECORD_KEY);
    writeStoredValue(SAVED_RECORD_KEY, { id, text });
    // The same deal with more cards replaces its shorter record.
    if (previous && previous.id !== id && text?.startsWith(previous.text.trimEnd())) {
      await requestJson("DELETE", `/api/records/${previous.id}`);
    }
    await navigate(getReviewPath({ id, deal: first_deal, isUpload: true }));
  };
  const confirmRestart = () =>
    openDialog(ConfirmDialog, {
      title: "Start again?",
      message: "The cards tapped in so far are cleared.",
      cancelLabel: "Keep them",
      confirmLabel: "Clear",
      onConfirm: () => changeEntry(createEntry),
    });

  const isEmpty = !entry.cards.length;
  const { names, tricks, trick } = draft;
  return h(
    Page,
    { title: "Tap in a deal", back: { href: "/records", label: "Your own deals" } },
    h(
      Panel,
      { className: "record-entry" },
      h(Prompt, { draft, errorMessage, changeEntry }),
      h(CardGrid, { draft, onTap: (card) => changeEntry((state) => tapCard(state, card)) }),
    ),
    tricks.length + trick.length > 0 &&
      h(Panel, null, h(TrickTable, { names, firstSeat: 0, tricks, trick })),
    h(
      "footer",
      { class: "actions" },
      h(Button, { variant: "small", isDisabled: isEmpty, onClick: confirmRestart }, "Clear"),
      h(
        Button,
        {
          variant: "small",
          icon: "undo",
          isDisabled: isEmpty,
          onClick: () => changeEntry(undoTap),
        },
        "Undo",
      ),
      h(
        Button,
        { variant: "primary small", isDisabled: !draft.record, onClick: review },
        "Ask the coach",
      ),
    ),
  );
}

/**
 * Returns the entry with `card` added, or removed if the current stage has already chosen it.
 * @param {EntryState} state
 * @param {string} card
 */
function tapCard({ entry, draft }, card) {
  const { cards } = entry;
  if (draft.available.includes(card)) return { ...entry, cards: [...cards, card] };
  if (!draft.chosen.includes(card)) return entry;
  return { ...entry, cards: cards.toSpliced(cards.lastIndexOf(card), 1) };
}

/** @param {EntryState} state */
function undoTap({ entry, draft }) {
  const isBeforeFirstPlay = draft.stage === "play" && !draft.tricks.length && !draft.trick.length;
  return isBeforeFirstPlay && draft.leaders.length > 1
    ? { ...entry, leader: null }
    : { ...entry, cards: entry.cards.slice(0, -1) };
}

/** @param {{ draft: RecordDraft, errorMessage: string, changeEntry: ChangeEntry }} props */
function Prompt({ draft, errorMessage, changeEntry }) {
  const { stage, names, turn, chosen, required_count, tricks, trick } = draft;
  const title =
    stage === "play"
      ? `Trick ${tricks.length + 1}: ${names[turn ?? 0]} ${trick.length ? "played" : "led"}…`
      : STAGE_TITLES[stage];
  const leaderButtons = draft.leaders.map((leader) =>
    h(
      Button,
      { variant: "small", onClick: () => changeEntry(({ entry }) => ({ ...entry, leader })) },
      names[leader],
    ),
  );
  const passingSelect = h(Select, {
    "aria-label": "The pass",
    choices: draft.directions.map((direction) => [
      direction,
      direction === "hold" ? "No pass" : `Pass ${direction}`,
    ]),
    value: draft.passing,
    onChange: (passing) => changeEntry(({ entry }) => ({ ...entry, passing })),
  });
  const lastTrick = trick.length ? undefined : tricks.at(-1);
  const cards = (lastTrick?.cards ?? trick).map(({ card }) => card);
  return [
    h("h2", { "aria-live": "polite" }, title),
    h(
      "div",
      { class: "entry-status" },
      required_count > 0 && h("p", null, `${chosen.length} of ${required_count} cards`),
      (stage === "hand" || (stage === "pass" && !chosen.length)) && passingSelect,
      stage === "leader" && leaderButtons,
      cards.length > 0 &&
        h("p", null, h(CardChips, { cards }), lastTrick && `to ${names[lastTrick.taker]}`),
    ),
    h("p", { class: "error-message", role: "alert" }, errorMessage),
  ];
}

/** @param {{ draft: RecordDraft, onTap: (card: string) => void }} props */
function CardGrid({ draft: { pack, available, chosen, hand }, onTap }) {
  const rows = [..."CDSH"].map((suit) => {
    const buttons = pack
      .filter((card) => card[1] === suit)
      .map((card) => {
        const isChosen = chosen.includes(card);
        const attributes = {
          type: "button",
          class: joinClasses(hand.includes(card) && "held"),
          "aria-pressed": isChosen,
          "aria-disabled": !isChosen && !available.includes(card),
          onClick: () => onTap(card),
        };
        return h("button", attributes, h(CardChip, { card }));
      });
    return h("div", null, buttons);
  });
  return h("div", { class: "card-grid", role: "group", "aria-label": "The pack" }, rows);
}
