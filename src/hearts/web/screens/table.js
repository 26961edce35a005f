/** The screen at /t/{id}: one table, from its lobby to the end of its games. */

import { createTableSocket, fetchRules } from "../api.js";
import { GameView } from "../components/game/game-view.js";
import { DIALOGS, preloadComponents } from "../components/game/lazy-components.js";
import { TableNotices } from "../components/game/table-notices.js";
import { navigate } from "../navigation.js";
import { fetchSession } from "../session.js";
import { getEveningId, getResultKey, getVisiblePosition } from "../state/selectors.js";
import { TableController } from "../state/table-controller.js";
import { closeAllDialogs } from "../ui/dialog.js";
import { ErrorPage } from "../ui/hero-panel.js";
import { useStoreState } from "../ui/hooks.js";
import { createLazyComponent, loadModule } from "../ui/lazy.js";
import { announce, showToast } from "../ui/notifications.js";
import { playSound } from "../ui/sounds.js";
import { h, useEffect, useLayoutEffect, useState } from "../view/index.js";

/** @import { DialogName } from "../components/game/lazy-components.js" */
/** @import { Session } from "../protocol.js" */
/** @import { Environment } from "../state/table-controller.js" */

/** Long enough for the cards to have been dealt. */
const PRELOAD_DELAY_MS = 1000;

const Lobby = createLazyComponent(() => import("../components/lobby/lobby.js"));

/** @type {import("../router.js").ScreenLoader} */
export default async function loadTableScreen({ params, signal }) {
  const session = await fetchSession();
  if (signal.aborted) return null;
  const controller = new TableController(params.id, {
    createSocket: () => createTableSocket(params.id),
    fetchRules,
    isHidden: () => document.hidden,
    checkBuild: (build) => build !== session.build && location.reload(),
    announce,
    showToast,
    playSound,
    onPause: runTutorial,
  });
  controller.connect();
  addEventListener("online", () => controller.connect(), { signal });
  document.addEventListener("visibilitychange", () => controller.connect(), { signal });
  signal.addEventListener("abort", () => controller.close());
  return h(TableScreen, { controller, session });
}

/** @type {Environment["onPause"]} */
async function runTutorial(position, tutor) {
  if (!position.deal.lesson) return;
  const { presentLesson } = await loadModule(() => import("../components/coach/lessons.js"));
  await presentLesson(position, tutor);
}

/** @param {{ controller: TableController, session: Session }} props */
function TableScreen({ controller: { store, actions }, session }) {
  const state = useStoreState(store);
  const { received: table, failureCount, closeMessage } = state;
  const position = getVisiblePosition(state);
  const resultKey = position && getResultKey(position);
  const { dialogName, onOpenDialog, onClose } = useTableDialog(resultKey);

  const isInGame = Boolean(position);
  useEffect(() => {
    const timer = isInGame ? setTimeout(preloadComponents, PRELOAD_DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isInGame]);
  useLayoutEffect(() => {
    // A half-typed message survives the start of the game. The lobby's other dialogs do not.
    if (dialogName !== "chat") closeAllDialogs();
    scrollTo(0, 0);
  }, [isInGame]);

  const unreadLine = state.unreadChat.at(-1);
  useLayoutEffect(() => {
    if (!unreadLine || dialogName === "chat") return;
    const isBubbleVisible = isInGame && !dialogName;
    (isBubbleVisible ? announce : showToast)(`${unreadLine.name}: ${unreadLine.text}`);
    playSound("chat");
  }, [unreadLine]);

  // When a round is ended or a seat is taken away, the evening goes on.
  const eveningId = table && getEveningId(table);
  useLayoutEffect(() => {
    if (!closeMessage || !eveningId || dialogName === "leave") return;
    navigate(`/evenings/${eveningId}`, { replace: true }).then(() => showToast(closeMessage));
  }, [closeMessage]);

  // After Leave, the table closes before the dialog has navigated away.
  if (closeMessage && dialogName !== "leave") {
    return h(ErrorPage, { title: "Not at this table", message: closeMessage });
  }
  const props = table && { table, state, session, actions, onOpenDialog };
  // A solo table is in its lobby only until the server has this browser's entropy.
  const lobby =
    props && !props.table.solo ? h(Lobby, props) : h("p", { class: "loading" }, "Shuffling…");
  const isScoreDialogOpen = dialogName === "scores";
  return [
    h(TableNotices, { table, failureCount, send: actions.send }),
    position ? h(GameView, { position, state, actions, onOpenDialog, isScoreDialogOpen }) : lobby,
    props &&
      dialogName &&
      h(DIALOGS[dialogName], {
        ...props,
        onClose,
        key: isScoreDialogOpen ? resultKey : dialogName,
      }),
  ];
}

/**
 * Holds which dialog is open. The scores open by themselves once for each result, but never
 * replace a dialog that the player has opened.
 * @param {string | undefined} resultKey
 */
function useTableDialog(resultKey) {
  const [requestedName, setRequestedName] = useState(/** @type {DialogName | null} */ (null));
  const [dismissedKey, setDismissedKey] = useState(/** @type {string | undefined} */ (undefined));
  // Scores that were opened during a deal become that deal's result, and close with it.
  useLayoutEffect(() => {
    if (!resultKey || requestedName !== "scores") return;
    setRequestedName(null);
    setDismissedKey(undefined);
  }, [resultKey, requestedName]);
  /** @type {DialogName | null} */
  const dialogName = requestedName ?? (resultKey && resultKey !== dismissedKey ? "scores" : null);
  const onClose = () => (requestedName ? setRequestedName(null) : setDismissedKey(resultKey));
  return { dialogName, onOpenDialog: setRequestedName, onClose };
}
