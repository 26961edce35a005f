/** The parts of the table screen that the first deal does not need. */

import { createLazyComponent } from "../../ui/lazy.js";

/** @import { FunctionComponent } from "../../view/index.js" */

export const MoonOverlay = createLazyComponent(() => import("./moon-overlay.js"));
export const NextDealButton = createLazyComponent(() => import("./next-deal-button.js"));
export const TutorialPanel = createLazyComponent(() => import("./tutorial-panel.js"));

/** @type {Record<DialogName, FunctionComponent<DialogProps> & { preload(): Promise<void> }>} */
export const DIALOGS = {
  menu: createLazyComponent(() => import("./menu-dialog.js")),
  scores: createLazyComponent(() => import("./score-dialog.js")),
  lastTrick: createLazyComponent(() => import("./last-trick-dialog.js")),
  help: createLazyComponent(() => import("./help-dialog.js")),
  chat: createLazyComponent(() => import("./chat-dialog.js")),
  leave: createLazyComponent(() => import("./leave-dialog.js")),
  settings: createLazyComponent(() => import("../settings-dialog.js")),
  seats: createLazyComponent(() => import("../lobby/table-management.js")),
  sit: createLazyComponent(() => import("../lobby/sit-dialog.js")),
  rules: createLazyComponent(() => import("../lobby/rules-dialog.js")),
};

/**
 * @typedef {"menu" | "scores" | "lastTrick" | "help" | "chat" | "leave" | "settings" | "seats"
 *   | "sit" | "rules"} DialogName
 *
 * @typedef {object} TableProps
 * @property {import("../../protocol.js").TableState} table the latest received
 * @property {import("../../state/table-store.js").StoreState} state
 * @property {import("../../protocol.js").Session} session
 * @property {import("../../state/table-controller.js").TableActions} actions
 * @property {(name: DialogName) => void} onOpenDialog replaces the open dialog, if any
 *
 * @typedef {TableProps & { onClose: () => void }} DialogProps
 */

/** Downloads the parts that most games use, so that they open without delay and while offline. */
export function preloadComponents() {
  const { menu, scores, lastTrick, help, chat, settings } = DIALOGS;
  for (const component of [menu, scores, lastTrick, help, chat, settings, MoonOverlay]) {
    // After a failure, the component tries again when it is rendered.
    component.preload().catch(() => {});
  }
}
