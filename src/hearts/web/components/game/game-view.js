/** The table during a game. */

import { canMove, canPass, getDecisionKey, getResultKey } from "../../state/selectors.js";
import { CardTable } from "../../table/card-table.js";
import { HandDiagram } from "../../ui/card-text.js";
import { Button } from "../../ui/controls.js";
import { useDocumentTitle, usePreferences } from "../../ui/hooks.js";
import { h, useLayoutEffect, useRef, useState } from "../../view/index.js";
import { HeaderBar } from "./header-bar.js";
import { useKeyboardShortcuts } from "./keyboard-shortcuts.js";
import { MoonOverlay, NextDealButton, TutorialPanel } from "./lazy-components.js";
import { createScene } from "./scene.js";
import { StatusLine } from "./status-line.js";
import { Toolbar } from "./toolbar.js";

/** @import { ChatLineMessage } from "../../protocol.js" */
/** @import { TableActions } from "../../state/table-controller.js" */
/** @import { Position, StoreState } from "../../state/table-store.js" */
/** @import { HandHandle } from "../../table/hand-controls.js" */
/** @import { DialogName } from "./lazy-components.js" */

const CHAT_BUBBLE_MS = 4500;

/**
 * @typedef {object} GameProps
 * @property {Position} position the visible position
 * @property {StoreState} state
 * @property {TableActions} actions
 * @property {(name: DialogName) => void} onOpenDialog
 */

/** @param {GameProps & { isScoreDialogOpen: boolean }} props */
export function GameView({ isScoreDialogOpen, ...props }) {
  const { position, state, actions } = props;
  const { table, deal, moon } = position;
  const { dispatch } = actions;
  const handRef = useRef(/** @type {HandHandle | null} */ (null));
  const [shape, setShape] = useState("");
  const { order } = usePreferences();
  const chatTexts = useChatBubbles(state.chatLines.at(-1));
  const pointerHandlers = useBackgroundPress(actions);
  useKeyboardShortcuts(props, handRef);
  useDocumentTitle(`${!table.solo && canMove(position) ? "Your turn" : "At the table"} · Hearts`);

  const openDecisionKey = canMove(position) && getDecisionKey(position);
  useLayoutEffect(() => {
    const { activeElement } = document;
    const isFocusFree = activeElement === document.body || activeElement?.closest(".hand, h1");
    if (openDecisionKey && isFocusFree) handRef.current?.focus();
  }, [openDecisionKey, shape, Boolean(state.lesson?.onContinue), state.isHintTextVisible]);
  useLayoutEffect(() => {
    if (state.message?.rejectedCard) handRef.current?.shakeCard(state.message.rejectedCard);
  }, [state.message]);

  const center = canPass(position)
    ? h(PassButton, props)
    : getResultKey(position) && !isScoreDialogOpen && h(ResultButtons, props);
  return h(
    "div",
    {
      class: "game",
      "data-short": shape === "short" || undefined,
      "data-pausing": Boolean(position.finishedTrick) || undefined,
      style: { "--duration-scale": actions.getDurationScale() },
      ...pointerHandlers,
    },
    h(HeaderBar, props),
    deal.aid && h(CountingAid, { unseenCards: deal.aid.unseen }),
    state.lesson && h(TutorialPanel, { lesson: state.lesson, rules: state.rules }),
    h(
      CardTable,
      {
        scene: createScene(position, state, order, chatTexts),
        motion: state.motion,
        onChooseCard: (card, isConfirmed) => dispatch({ type: "choose_card", card, isConfirmed }),
        onShapeChange: setShape,
        handRef,
        center,
      },
      h(StatusLine, props),
      h(Toolbar, props),
    ),
    moon && h(MoonOverlay, moon),
  );
}

/** @param {GameProps} props */
function PassButton({ position: { deal }, state, actions }) {
  const isComplete = state.selection.filter(Boolean).length === deal.pass_size;
  return h(
    Button,
    {
      variant: `pass-button ${isComplete ? "gold" : "translucent"}`,
      // Still clickable, so that an early click gets an explanation.
      "aria-disabled": !isComplete,
      onClick: () => actions.dispatch({ type: "submit_pass" }),
    },
    deal.passing === "scatter" ? "Pass one each" : `Pass ${deal.passing}`,
  );
}

/** @param {GameProps} props */
function ResultButtons({ position, actions, onOpenDialog }) {
  return [
    h(NextDealButton, { table: position.table, variant: "gold", send: actions.send }),
    h(
      Button,
      { variant: "translucent small", onClick: () => onOpenDialog("scores") },
      "See the scores",
    ),
  ];
}

/** @param {{ unseenCards: string[] }} props */
function CountingAid({ unseenCards }) {
  return h(
    "section",
    { class: "counting-aid", "aria-label": "Cards still out" },
    h("span", { class: "overline" }, "Still out"),
    h(HandDiagram, { cards: unseenCards }),
  );
}

/**
 * Returns handlers with which a press on the table skips a pause or dismisses the message.
 * @param {TableActions} actions
 */
function useBackgroundPress({ skipPause, dispatch }) {
  const hasPressSkipped = useRef(false);
  return {
    /** @param {Event} event */
    onPointerDownCapture(event) {
      const target = /** @type {Element} */ (event.target);
      const isOnControl = target.closest(".header-bar, .toolbar, .status-line, .tutorial-panel");
      hasPressSkipped.current = !isOnControl && skipPause();
      if (hasPressSkipped.current) event.stopPropagation();
      else if (!isOnControl && !target.closest("button")) dispatch({ type: "dismiss_message" });
    },
    /** A press that skips must not play a card that the skip makes playable. @param {MouseEvent} event */
    onClickCapture(event) {
      if (hasPressSkipped.current && event.detail) event.stopPropagation();
    },
  };
}

/**
 * Returns the recent chat text by seat.
 * @param {ChatLineMessage | undefined} latestLine
 */
function useChatBubbles(latestLine) {
  const [lines, setLines] = useState(/** @type {ChatLineMessage[]} */ ([]));
  const lineKey = JSON.stringify(latestLine);
  const [initialLineKey] = useState(lineKey);
  useLayoutEffect(() => {
    if (!latestLine || lineKey === initialLineKey) return;
    setLines((previous) => [...previous, latestLine]);
    setTimeout(() => setLines((previous) => previous.slice(1)), CHAT_BUBBLE_MS);
  }, [lineKey]);
  return Object.fromEntries(lines.map(({ seat, text }) => [seat, text]));
}
