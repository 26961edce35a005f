/** Connects one table's store to the server: messages become actions, and moves become commands. */

import { getPreferences } from "../preferences.js";
import { readStoredValue, writeStoredValue } from "../storage.js";
import { AnimationQueue } from "./animation-queue.js";
import { Connection } from "./connection.js";
import { Presenter } from "./presenter.js";
import { canMove, canPass, getDecisionKey, getVisiblePosition } from "./selectors.js";
import { createRandomId, getEntropy, saveDealObservation } from "./shuffle-records.js";
import { getOpenDecisionKey, giveFeedback } from "./table-feedback.js";
import { createTableStore, NO_DECISION } from "./table-store.js";

/** @import { Command, DealState, ErrorMessage, Message, RulesChoice, RulesDescription, SnapshotMessage, TableState, UpdateMessage } from "../protocol.js" */
/** @import { Action, Lesson, Position, StoreState } from "./table-store.js" */

const FORCED_CARD_DELAY_MS = 450;
/** Errors about these commands appear in the status line. Others appear as toasts. */
const MOVE_COMMANDS = ["play", "pass", "hint", "undo", "finish"];
/** Errors that respond to no command and do not close the connection. */
const NOTICE_CODES = ["warming", "storage", "bot_failed"];
const OFFLINE_MESSAGE = "Not sent: the table is reconnecting. Try again in a moment.";

/**
 * @typedef {object} Environment Everything that the controller needs from a browser.
 * @property {() => WebSocket} createSocket
 * @property {(choice: RulesChoice) => Promise<RulesDescription>} fetchRules
 * @property {() => boolean} isHidden
 * @property {(build: string) => void} checkBuild
 * @property {(text: string) => void} announce
 * @property {(text: string) => void} showToast
 * @property {(name: string) => void} playSound
 * @property {(position: Position, tutor: Tutor) => unknown} onPause awaited after each event,
 *   finished trick and snapshot
 *
 * @typedef {object} Tutor
 * @property {() => Lesson | undefined} getLesson
 * @property {(lesson?: Lesson) => void} showLesson displays it, or none, while play continues
 * @property {(lesson: Lesson) => Promise<void>} pauseForLesson resolves when the player continues
 *
 * @typedef {object} TableActions The callbacks that components receive.
 * @property {(action: Action) => void} dispatch
 * @property {(command: Command) => boolean} send returns false, and says so, while disconnected
 * @property {(text: string) => void} sendChat delivered when there is a connection
 * @property {() => void} requestHint
 * @property {() => void} undoMove
 * @property {() => void} finishDeal
 * @property {() => void} toggleCountingAid
 * @property {() => boolean} skipPause returns whether there was a pause to skip
 * @property {() => number} getDurationScale
 */

export class TableController {
  store = createTableStore();
  /** @type {ErrorMessage | undefined} */
  #lastError;
  #forcedCardTimer = 0;
  #storageKey;
  /** Survives a reload. @type {{ isCounting?: boolean, decisionKey?: string, selection?: string[] }} */
  #tabState;
  #environment;
  #queue;
  #presenter;
  #connection;

  /**
   * @param {string} tableId
   * @param {Environment} environment
   */
  constructor(tableId, environment) {
    this.#environment = environment;
    this.#storageKey = `hearts.table.1:${tableId}`;
    this.#tabState = readStoredValue(this.#storageKey, "sessionStorage") ?? {};
    this.#queue = new AnimationQueue(() =>
      environment.isHidden() ? "hidden" : getPreferences().speed,
    );
    this.#presenter = new Presenter(this.store, this.#queue, environment, (position) =>
      environment.onPause(position, this.#tutor),
    );
    this.#connection = new Connection(environment.createSocket, {
      onMessage: (message) => this.#handleMessage(message),
      onDisconnect: (failureCount) => this.#setState({ failureCount }),
      onClose: () => {
        this.close();
        this.#setState({ closeMessage: this.#lastError?.message ?? "This table has closed." });
      },
    });
    this.store.subscribe((state, previous) => this.#handleStateChange(state, previous));
  }

  /** Connects now, unless connected or closed. */
  connect() {
    this.#connection.connect();
  }

  close() {
    this.#connection.close();
    this.#queue.clear();
    clearTimeout(this.#forcedCardTimer);
  }

  /** @type {TableActions} */
  actions = {
    dispatch: this.store.dispatch,
    send: (command) => {
      const isSent = this.#connection.send(command);
      if (!isSent) this.#environment.showToast(OFFLINE_MESSAGE);
      return isSent;
    },
    sendChat: (text) => {
      /** @type {Command} */
      const command = { type: "chat", text, id: createRandomId() };
      this.store.dispatch({ type: "submit_chat", command });
      this.#connection.send(command);
    },
    requestHint: () => {
      if (this.#position && canMove(this.#position)) this.actions.send({ type: "hint" });
    },
    undoMove: () => {
      const deal = this.#position?.deal;
      if (deal?.may_undo) this.actions.send({ type: "undo", deal: deal.id });
    },
    finishDeal: () => {
      const position = this.#position;
      if (!position?.deal.decided || !canMove(position)) return;
      this.actions.send({ type: "finish", deal: position.deal.id });
    },
    toggleCountingAid: () => {
      const isCounting = !this.#position?.deal.aid;
      if (!this.actions.send({ type: "show_aid", on: isCounting })) return;
      this.#saveTabState({ isCounting });
      const text = "The cards that others still hold are listed at the top.";
      this.#setState({ message: isCounting ? { text } : undefined });
    },
    skipPause: () => this.#queue.skip(),
    getDurationScale: () => this.#queue.durationScale,
  };

  /** @type {Tutor} */
  #tutor = {
    getLesson: () => this.store.getState().lesson,
    showLesson: (lesson) => this.#setState({ lesson }),
    pauseForLesson: async (lesson) => {
      /** @type {Promise<void>} */
      const continued = new Promise((onContinue) =>
        this.#tutor.showLesson({ ...lesson, onContinue }),
      );
      try {
        await this.#queue.waitFor(continued);
      } finally {
        this.#tutor.showLesson(lesson);
      }
    },
  };

  get #position() {
    return getVisiblePosition(this.store.getState());
  }

  /** @param {Partial<StoreState>} changes */
  #setState(changes) {
    this.store.dispatch({ type: "set", changes });
  }

  /** @param {object} changes */
  #saveTabState(changes) {
    Object.assign(this.#tabState, changes);
    writeStoredValue(this.#storageKey, this.#tabState, "sessionStorage");
  }

  /**
   * @param {StoreState} state
   * @param {StoreState} previous
   */
  #handleStateChange(state, previous) {
    const { displayed, pendingMove, selection } = state;
    // While disconnected, the move stays pending and is sent after the next snapshot.
    if (pendingMove && pendingMove !== previous.pendingMove) this.#connection.send(pendingMove);
    if (displayed && canPass(displayed) && selection !== previous.selection) {
      this.#saveTabState({ decisionKey: getDecisionKey(displayed), selection });
    }
    giveFeedback(state, previous, this.#environment);
    if (getOpenDecisionKey(state) === getOpenDecisionKey(previous)) return;
    clearTimeout(this.#forcedCardTimer);
    if (displayed && canMove(displayed)) this.#scheduleForcedCard(displayed.deal.legal);
  }

  /** @param {string[]} legalCards */
  #scheduleForcedCard(legalCards) {
    if (legalCards.length !== 1 || !getPreferences().playForced) return;
    this.#forcedCardTimer = setTimeout(
      () => this.store.dispatch({ type: "choose_card", card: legalCards[0], isConfirmed: true }),
      FORCED_CARD_DELAY_MS * this.#queue.durationScale,
    );
  }

  /** @param {Message} message */
  #handleMessage(message) {
    switch (message.type) {
      case "snapshot":
        return this.#handleSnapshot(message);
      case "update":
        return this.#handleUpdate(message);
      case "chat_line":
        return this.store.dispatch({ type: "receive_chat", line: message });
      case "advice":
        return this.store.dispatch({ type: "receive_hint", hint: message });
      case "problem":
        return this.#handleError(message);
    }
  }

  /** @param {SnapshotMessage} snapshot */
  #handleSnapshot({ build, table, deal, chat }) {
    this.#environment.checkBuild(build);
    this.#receiveTable(table, true);
    const pendingChat = this.store
      .getState()
      .pendingChat.filter(({ id }) => !chat.some((line) => line.id === id));
    this.#setState({ failureCount: 0, chatLines: chat, pendingChat });
    for (const command of pendingChat) this.#connection.send(command);
    if (this.#tabState.isCounting && deal && !deal.aid && table.settings.help_allowed) {
      this.#connection.send({ type: "show_aid", on: true });
    }
    const position = createPosition(table, deal);
    const { decisionKey, selection: cards = [] } = this.#tabState;
    this.#queue.clear();
    this.store.dispatch({ type: "display_position", position, motion: { isInstant: true } });
    if (!position) return;
    // A move that is still pending after that action did not reach the server.
    const { pendingMove } = this.store.getState();
    if (pendingMove) this.#connection.send(pendingMove);
    else if (decisionKey === getDecisionKey(position))
      this.store.dispatch({ type: "choose_pass", cards });
    this.#queue.enqueue(() => this.#environment.onPause(position, this.#tutor));
  }

  /** @param {UpdateMessage} update */
  #handleUpdate({ event, deal, table: changedTable }) {
    const previousTable = /** @type {TableState} */ (this.store.getState().received);
    const table = changedTable ?? previousTable;
    if (event.type === "dealt" && deal) {
      const commitment = previousTable.next_commitment;
      saveDealObservation(table.id, deal.id, { commitment, seat: table.you, hand: deal.hand });
    }
    if (changedTable) this.#receiveTable(table, false);
    if (event.type === "changed" && event.text) {
      // The lobby already displays each change, and the table displays the player's own.
      const isDisplayed = !deal || table.you !== previousTable.you;
      this.#environment[isDisplayed ? "announce" : "showToast"](event.text);
    }
    if (event.type === "undone") {
      // The queue can hold plays that the undo has reverted.
      this.#queue.clear();
      this.#setState(NO_DECISION);
    }
    const position = createPosition(table, deal);
    this.#queue.enqueue(() =>
      position
        ? this.#presenter.presentEvent(event, position)
        : this.store.dispatch({ type: "display_position", position }),
    );
  }

  /**
   * @param {TableState} table
   * @param {boolean} isSnapshot
   */
  #receiveTable(table, isSnapshot) {
    const { received: previous, rules } = this.store.getState();
    this.#setState({ received: table });
    const commitment = table.next_commitment;
    const needsEntropy =
      isSnapshot || commitment !== previous?.next_commitment || table.you !== previous.you;
    if (needsEntropy && table.you !== null) {
      this.#connection.send({ type: "entropy", commitment, value: getEntropy(commitment) });
    }
    if (!haveSameRules(table, previous) || (isSnapshot && !rules)) this.#loadRules(table);
  }

  /** @param {TableState} table */
  async #loadRules(table) {
    const rules = await this.#environment.fetchRules({ options: table.overrides });
    if (haveSameRules(table, this.store.getState().received)) this.#setState({ rules });
  }

  /** @param {ErrorMessage} error */
  #handleError(error) {
    const { about, code, message: text } = error;
    this.#lastError = error;
    if (about === "play" || about === "pass") this.store.dispatch({ type: "reject_move" });
    if (about === "chat") this.store.dispatch({ type: "reject_chat" });
    if (code === "stale" || (about === null && !NOTICE_CODES.includes(code))) return;
    if (about && MOVE_COMMANDS.includes(about)) {
      this.store.dispatch({ type: "show_message", message: { text } });
    } else {
      this.#environment.showToast(text);
    }
  }
}

/** @type {(table: TableState, other?: TableState) => boolean} */
const haveSameRules = (table, other) =>
  JSON.stringify(table.rules) === JSON.stringify(other?.rules);

/**
 * Must be called on receipt of `deal`, as its timers are relative to that time.
 * @param {TableState} table
 * @param {DealState | null} deal
 * @returns {Position | undefined}
 */
function createPosition(table, deal) {
  if (!deal) return undefined;
  const remainingMs = deal.clock_ms ?? deal.next_deal_ms;
  const deadline = remainingMs === null ? undefined : performance.now() + remainingMs;
  return { table, deal, deadline };
}
