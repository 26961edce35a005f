/**
 * A score sheet and this browser's unsent changes to it. A change is written to Web Storage first,
 * and stays there until the server has accepted it or the player discards it.
 */

import { ApiError } from "../api.js";
import { readStoredValue, writeStoredValue } from "../storage.js";

/** @import { DealOutcome, ScoreSheetState } from "../protocol.js" */
/** @import { DealDraft } from "./deal-draft.js" */

/**
 * @typedef {object} PendingChange
 * @property {string} id the deal's
 * @property {number} index the deal's position when it was entered
 * @property {DealOutcome | null} outcome null deletes the deal
 * @property {string} [errorMessage] why the server rejected it; such a change is not sent again
 *
 * @typedef {{ changes: PendingChange[], draft?: DealDraft }} LocalEntries
 * @typedef {LocalEntries & { sheet: ScoreSheetState, isOffline: boolean, isDeleted: boolean }} SheetStoreState
 * @typedef {ReturnType<typeof createScoreSheetStore>} ScoreSheetStore
 */

const ENTRIES_KEY = "hearts.score-sheet-entries.1";
const LAST_SHEET_KEY = "hearts.last-score-sheet.1";
const RETRY_DELAY_MS = 3000;
const SAVE_TIMEOUT_MS = 10_000;
/** Above the server's long-poll timeout. */
const POLL_TIMEOUT_MS = 35_000;
const HTTP_NOT_FOUND = 404;
const HTTP_TOO_MANY_REQUESTS = 429;

/** @param {string} sheetId */
export const getSheetPath = (sheetId) => `/api/score-sheets/${sheetId}`;

/** Whether the same request may succeed later. @param {unknown} error rethrown unless an `ApiError` */
export function isTransientError(error) {
  if (!(error instanceof ApiError)) throw error;
  return !error.status || error.status === HTTP_TOO_MANY_REQUESTS || error.status >= 500;
}

/** Returns the sheet as last seen, if it was the last one open. @param {string} sheetId */
export function readCachedSheet(sheetId) {
  /** @type {ScoreSheetState | undefined} */
  const sheet = readStoredValue(LAST_SHEET_KEY);
  return sheet?.id === sheetId ? sheet : undefined;
}

/**
 * Returns the deals as they will be once the pending changes are accepted. A deal with a pending
 * change has no `row`, because only the server can score it.
 * @param {Pick<SheetStoreState, "sheet" | "changes">} state
 */
export function listDisplayedDeals({ sheet, changes }) {
  const dealById = new Map(sheet.deals.map((deal) => [deal.id, { ...deal, isPending: false }]));
  for (const { id, outcome, errorMessage } of changes) {
    if (errorMessage) continue;
    if (outcome) dealById.set(id, { id, outcome, row: null, isPending: true });
    else dealById.delete(id);
  }
  return [...dealById.values()];
}

// crypto.randomUUID is undefined over plain http.
const generateDealId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {ScoreSheetState} initialSheet
 * @param {typeof import("../api.js").requestJson} requestJson
 * @param {() => Promise<unknown>} [waitBeforeRetry]
 */
export function createScoreSheetStore(
  initialSheet,
  requestJson,
  waitBeforeRetry = () => new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS)),
) {
  const sheetId = initialSheet.id;
  const path = getSheetPath(sheetId);
  /** @type {Set<(state: SheetStoreState) => void>} */
  const listeners = new Set();
  // Read on every use, because another tab may have changed them.
  /** @returns {LocalEntries} */
  const readEntries = () => ({
    changes: [],
    draft: undefined,
    ...readStoredValue(ENTRIES_KEY)?.[sheetId],
  });
  /** @type {SheetStoreState} */
  let state = { sheet: initialSheet, isOffline: false, isDeleted: false, ...readEntries() };
  let isSending = false;

  /** @param {Partial<SheetStoreState>} update */
  function setState(update) {
    state = { ...state, ...update, ...readEntries() };
    for (const listener of listeners) listener(state);
  }

  /** @param {Partial<LocalEntries>} update */
  function writeEntries(update) {
    const entries = { ...readEntries(), ...update };
    const isEmpty = entries.changes.length === 0 && !entries.draft;
    writeStoredValue(ENTRIES_KEY, {
      ...readStoredValue(ENTRIES_KEY),
      [sheetId]: isEmpty ? undefined : entries,
    });
    setState({});
  }

  /** @param {ScoreSheetState} sheet */
  function receiveSheet(sheet) {
    if (sheet.version < state.sheet.version) return;
    writeStoredValue(LAST_SHEET_KEY, sheet);
    setState({ sheet, isOffline: false });
  }

  function forgetSheet() {
    writeStoredValue(LAST_SHEET_KEY, null);
    writeEntries({ changes: [], draft: undefined });
  }

  /**
   * Replaces `sent` by `replacements`, unless the player has edited it since it was sent.
   * @param {PendingChange} sent
   * @param {PendingChange[]} replacements
   */
  function resolveChange(sent, ...replacements) {
    const changes = readEntries().changes.flatMap((change) =>
      JSON.stringify(change) === JSON.stringify(sent) ? replacements : [change],
    );
    writeEntries({ changes });
  }

  /** @param {PendingChange} change */
  async function sendChange(change) {
    const { id, index, outcome } = change;
    const signal = AbortSignal.timeout(SAVE_TIMEOUT_MS);
    const body = outcome ? { index, outcome } : undefined;
    try {
      receiveSheet(await requestJson(body ? "PUT" : "DELETE", `${path}/deals/${id}`, body, signal));
      resolveChange(change);
    } catch (error) {
      if (isTransientError(error)) {
        setState({ isOffline: true });
        await waitBeforeRetry();
      } else {
        resolveChange(change, { ...change, errorMessage: /** @type {Error} */ (error).message });
      }
    }
  }

  /** Sends the pending changes in order. It continues after the player leaves the screen. */
  async function sendChanges() {
    if (isSending) return;
    isSending = true;
    const findNextChange = () => readEntries().changes.find((change) => !change.errorMessage);
    for (let change = findNextChange(); change; change = findNextChange()) await sendChange(change);
    isSending = false;
  }

  /** @type {(id: string, outcome: DealOutcome | null) => Promise<void>} */
  function enqueueChange(id, outcome) {
    setState({});
    const deals = listDisplayedDeals(state);
    const dealIndex = deals.findIndex((deal) => deal.id === id);
    const changes = state.changes.filter((change) => change.id !== id || !change.errorMessage);
    const queueIndex = changes.findIndex((change) => change.id === id);
    if (queueIndex < 0) {
      changes.push({ id, index: dealIndex < 0 ? deals.length : dealIndex, outcome });
    } else {
      const [{ index }, ...laterChanges] = changes.splice(queueIndex);
      // The deletion is now sent before the later changes, whose deals move up by one.
      const shiftedChanges = laterChanges.map((change) =>
        !outcome && change.index > index ? { ...change, index: change.index - 1 } : change,
      );
      changes.push({ id, index, outcome }, ...shiftedChanges);
    }
    writeEntries({ changes });
    return sendChanges();
  }

  /** Receives every change to the sheet until `signal` aborts. @param {AbortSignal} signal */
  async function followSheet(signal) {
    while (!signal.aborted && !state.isDeleted) {
      const controller = new AbortController();
      const abort = () => controller.abort();
      const timer = setTimeout(abort, POLL_TIMEOUT_MS);
      signal.addEventListener("abort", abort);
      const query = state.isOffline ? "" : `?after=${state.sheet.version}`;
      try {
        receiveSheet(await requestJson("GET", path + query, undefined, controller.signal));
      } catch (error) {
        if (signal.aborted) return;
        const isDeleted = error instanceof ApiError && error.status === HTTP_NOT_FOUND;
        if (isDeleted) forgetSheet();
        setState({ isDeleted, isOffline: !isDeleted });
        await waitBeforeRetry();
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      }
    }
  }

  return {
    getState: () => state,
    /** @param {(state: SheetStoreState) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    /** Sends what an earlier page left pending, and follows the sheet. @param {AbortSignal} signal */
    start(signal) {
      receiveSheet(state.sheet);
      return Promise.all([sendChanges(), followSheet(signal)]);
    },
    receiveSheet,
    forgetSheet,
    /** @param {DealDraft} draft */
    setDraft: (draft) => writeEntries({ draft }),
    /** Appends a deal, and clears the draft. @param {DealOutcome} outcome */
    addDeal(outcome) {
      const sending = enqueueChange(generateDealId(), outcome);
      writeEntries({ draft: undefined });
      return sending;
    },
    /** Corrects the deal `id`, or sends a rejected one again. With null, deletes it. */
    changeDeal: enqueueChange,
    /** @param {string} id */
    discardChange: (id) =>
      writeEntries({ changes: readEntries().changes.filter((change) => change.id !== id) }),
  };
}
