/** All the state of the table screen, and the pure reducer that changes it. */

import { getCardName } from "../cards.js";
import { pluralize } from "../format.js";
import { canPass, canPlay, getDecisionKey, getSeatName, getVisiblePosition } from "./selectors.js";
import { describePass } from "./status-text.js";

/** @import { AdviceMessage, ChatCommand, ChatLineMessage, DealState, FinishedTrick, PassCommand, PlayCommand, RulesDescription, TableState } from "../protocol.js" */

const MAX_CHAT_LINE_COUNT = 100;

/**
 * @typedef {object} Position A table during a game.
 * @property {TableState} table
 * @property {DealState} deal
 * @property {number} [deadline] when the timer makes a move or starts the next deal, on the `performance.now()` clock
 * @property {boolean} [isAnimating] an intermediate frame of an event, in which no seat can move
 * @property {boolean} [isReceiving] the cards received in the pass are in the tray
 * @property {FinishedTrick} [finishedTrick] a complete trick that is still on the table
 * @property {{ headline: string, isSun: boolean, cards: string[] }} [moon] a moon that is being announced
 *
 * @typedef {object} Motion How cards move, where two positions do not determine it.
 * @property {boolean} [isInstant] nothing is animated
 * @property {boolean} [isDealing] every card comes from the pack
 * @property {Record<string, number>} [sourceSeats] by card, for those that enter the hand
 * @property {Record<string, number>} [targetSeats] by card, for those that leave the hand
 * @property {{ from: number, to: number }[]} [transfers] face-down cards passed between other seats
 *
 * @typedef {object} Lesson
 * @property {string} text
 * @property {string} [title]
 * @property {string[]} [cards] highlighted in the hand
 * @property {import("../view/index.js").VNode} [action] a button to display
 * @property {() => void} [onContinue] if set, a button calls it
 *
 * @typedef {object} StatusMessage Temporarily replaces the status line.
 * @property {string} text
 * @property {boolean} [isInline] displayed without a background
 * @property {string} [rejectedCard]
 *
 * @typedef {object} StoreState
 * @property {TableState} [received] the latest from the server, which can be ahead of `displayed`
 * @property {Position} [displayed] undefined in the lobby
 * @property {Motion} [motion] of the latest change to `displayed`
 * @property {PassCommand | PlayCommand} [pendingMove] displayed as made, but not yet confirmed
 * @property {string[]} selection the pass by slot, with "" for an empty slot; or the card tapped once
 * @property {AdviceMessage} [hint]
 * @property {boolean} [isHintTextVisible]
 * @property {StatusMessage} [message]
 * @property {Lesson} [lesson]
 * @property {RulesDescription} [rules]
 * @property {ChatLineMessage[]} chatLines
 * @property {ChatCommand[]} pendingChat not yet confirmed, oldest first
 * @property {string} chatDraft
 * @property {ChatLineMessage[]} unreadChat
 * @property {number} failureCount consecutive failed connections; 0 while connected
 * @property {string} [closeMessage] why the server closed the connection permanently
 */

/**
 * @typedef {{ type: "set", changes: Partial<StoreState> }
 *   | { type: "display_position", position: Position | undefined, motion?: Motion }
 *   | { type: "choose_card", card: string, isConfirmed: boolean }
 *   | { type: "choose_pass", cards: string[] }
 *   | { type: "submit_pass" }
 *   | { type: "reject_move" }
 *   | { type: "receive_hint", hint: AdviceMessage }
 *   | { type: "show_message", message: StatusMessage }
 *   | { type: "dismiss_message" }
 *   | { type: "submit_chat", command: ChatCommand }
 *   | { type: "receive_chat", line: ChatLineMessage }
 *   | { type: "reject_chat" }} Action
 */

/** @type {StoreState} */
export const INITIAL_STATE = {
  selection: [],
  chatLines: [],
  pendingChat: [],
  chatDraft: "",
  unreadChat: [],
  failureCount: 0,
};

const NO_MESSAGE = { message: undefined, isHintTextVisible: false };
export const NO_DECISION = {
  ...NO_MESSAGE,
  selection: [],
  pendingMove: undefined,
  hint: undefined,
};

/**
 * @param {StoreState} state
 * @param {Action} action
 * @returns {StoreState}
 */
export function reduce(state, action) {
  const position = getVisiblePosition(state);
  switch (action.type) {
    case "set":
      return { ...state, ...action.changes };
    case "display_position":
      return displayPosition(state, action.position, action.motion);
    case "choose_card":
      return position ? chooseCard(state, position, action.card, action.isConfirmed) : state;
    case "choose_pass":
      if (!position || !canPass(position)) return state;
      return { ...state, ...NO_MESSAGE, selection: action.cards };
    case "submit_pass":
      return position && canPass(position) ? submitPass(state, position) : state;
    case "reject_move":
      return { ...state, pendingMove: undefined };
    case "receive_hint": {
      const { hint } = action;
      const isCurrent = hint.deal === position?.deal.id && hint.step === position.deal.step;
      if (!isCurrent || position.isAnimating) return state;
      return { ...state, hint, isHintTextVisible: true, message: undefined };
    }
    case "show_message":
      return showMessage(state, action.message);
    case "dismiss_message": {
      const selection = position?.deal.phase === "passing" ? state.selection : [];
      return { ...state, ...NO_MESSAGE, selection };
    }
    case "submit_chat":
      return { ...state, pendingChat: [...state.pendingChat, action.command] };
    case "receive_chat":
      return receiveChat(state, action.line);
    case "reject_chat": {
      const [rejected, ...pendingChat] = state.pendingChat;
      const chatDraft = [rejected?.text, state.chatDraft].filter(Boolean).join(" ");
      return { ...state, pendingChat, chatDraft };
    }
  }
}

/** @type {(state: StoreState, message: StatusMessage) => StoreState} */
const showMessage = (state, message) => ({ ...state, ...NO_MESSAGE, message });

/**
 * @param {StoreState} state
 * @param {Position | undefined} position
 * @param {Motion} [motion]
 * @returns {StoreState}
 */
function displayPosition(state, position, motion) {
  const isSameDecision =
    state.displayed && position && getDecisionKey(state.displayed) === getDecisionKey(position);
  return { ...state, ...(isSameDecision ? {} : NO_DECISION), displayed: position, motion };
}

/**
 * @param {StoreState} state
 * @param {Position} position
 * @param {string} card
 * @param {boolean} isConfirmed false for a first tap, which only selects the card
 * @returns {StoreState}
 */
function chooseCard(state, position, card, isConfirmed) {
  const { table, deal } = position;
  if (position.isAnimating || !deal.hand.includes(card)) return state;
  const rejection = deal.lesson?.prompt?.rejections[card];
  const isLegal = canPass(position) || deal.legal.includes(card);
  const isDeselecting = canPass(position) && state.selection.includes(card);
  if (rejection && isLegal && !isDeselecting) {
    return showMessage(state, { text: rejection, rejectedCard: card });
  }
  if (canPass(position)) return togglePassCard(state, card, deal.pass_size);
  if (!canPlay(position)) {
    if (deal.turn === null || deal.turn === table.you) return state;
    return showMessage(state, { text: `It is ${getSeatName(table, deal.turn)}’s turn.` });
  }
  if (!isLegal) {
    return showMessage(
      { ...state, selection: [] },
      { text: deal.reasons[card], rejectedCard: card },
    );
  }
  if (!isConfirmed && !state.selection.includes(card)) {
    const text = `Tap again to play the ${getCardName(card)}.`;
    return showMessage({ ...state, selection: [card] }, { text, isInline: true });
  }
  /** @type {PlayCommand} */
  const pendingMove = { type: "play", deal: deal.id, step: deal.step, card };
  return { ...state, ...NO_DECISION, pendingMove };
}

/**
 * @param {StoreState} state
 * @param {string} card
 * @param {number} passSize
 * @returns {StoreState}
 */
function togglePassCard(state, card, passSize) {
  const slots = Array.from({ length: passSize }, (_, index) => state.selection[index] ?? "");
  const isSelected = slots.includes(card);
  if (!isSelected && slots.every(Boolean)) {
    const text = `You have chosen ${pluralize(passSize, "card")}. Put one back first.`;
    return showMessage(state, { text, rejectedCard: card });
  }
  const selection = isSelected
    ? slots.with(slots.indexOf(card), "")
    : slots.with(slots.indexOf(""), card);
  // On a phone the hint's text covers the Pass button.
  const isHintTextVisible = state.isHintTextVisible && !selection.every(Boolean);
  return { ...state, selection, message: undefined, isHintTextVisible };
}

/**
 * @param {StoreState} state
 * @param {Position} position
 * @returns {StoreState}
 */
function submitPass(state, position) {
  const { deal } = position;
  const cards = state.selection.filter(Boolean);
  if (cards.length < deal.pass_size) return showMessage(state, { text: describePass(position) });
  return { ...state, ...NO_MESSAGE, pendingMove: { type: "pass", deal: deal.id, cards } };
}

/**
 * @param {StoreState} state
 * @param {ChatLineMessage} line
 * @returns {StoreState}
 */
function receiveChat(state, line) {
  const chatLines = [...state.chatLines, line].slice(-MAX_CHAT_LINE_COUNT);
  if (line.player === state.received?.player) {
    const pendingChat = state.pendingChat.filter(({ id }) => id !== line.id);
    // The server echoes a line again if it is sent again after a reconnection.
    const isDuplicate = state.chatLines.some(({ id }) => id !== null && id === line.id);
    return { ...state, pendingChat, chatLines: isDuplicate ? state.chatLines : chatLines };
  }
  return {
    ...state,
    chatLines,
    unreadChat: [...state.unreadChat, line].slice(-MAX_CHAT_LINE_COUNT),
  };
}

/** Returns a store whose listeners receive the new and the previous state after each change. */
export function createTableStore() {
  let state = INITIAL_STATE;
  /** @type {Set<(state: StoreState, previous: StoreState) => void>} */
  const listeners = new Set();
  return {
    getState: () => state,
    /** @param {Action} action */
    dispatch(action) {
      const previous = state;
      const next = reduce(previous, action);
      if (next === previous) return;
      state = next;
      for (const listener of listeners) listener(next, previous);
    },
    /** @param {(state: StoreState, previous: StoreState) => void} listener */
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** @typedef {ReturnType<typeof createTableStore>} TableStore */
