/** Renders the screen that matches the URL, importing its module on first use. */

import { ApiError, getApiErrorMessage, UNREACHABLE_MESSAGE } from "./api.js";
import { navigate, startNavigation } from "./navigation.js";
import { closeAllDialogs, closeTopDialog } from "./ui/dialog.js";
import { ErrorPage } from "./ui/hero-panel.js";
import { loadModule } from "./ui/lazy.js";
import { showToast } from "./ui/notifications.js";
import { Fragment, h, render } from "./view/index.js";

/** @import { ComponentChildren } from "./view/index.js" */

/**
 * @typedef {object} ScreenContext
 * @property {Record<string, string>} params the named groups of the route's pattern
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the player leaves the screen
 *
 * @typedef {(context: ScreenContext) => ComponentChildren | Promise<ComponentChildren>} ScreenLoader
 *   Fetches a screen's data and returns its content. An `ApiError` becomes an error page.
 * @typedef {[RegExp, () => Promise<{ default: ScreenLoader, stylesheets?: URL[] }>]} Route
 */

const container = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Route[]} */
let routes = [];
let screenController = new AbortController();
let renderCount = 0;

/** @param {Route[]} routeTable tried in order */
export function startRouter(routeTable) {
  routes = routeTable;
  addEventListener("click", handleLinkClick);
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof ApiError)) return;
    event.preventDefault();
    showToast(event.reason.message);
  });
  startNavigation({ onChange: renderScreen, onBack: closeTopDialog });
}

/** @param {MouseEvent} event */
function handleLinkClick(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  const hasModifier = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || hasModifier || link.target || link.origin !== location.origin) return;
  if (event.defaultPrevented || !routes.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

async function renderScreen() {
  screenController.abort();
  screenController = new AbortController();
  const { signal } = screenController;
  closeAllDialogs();
  const content = await loadScreen(signal);
  if (signal.aborted) return;
  // A new key discards the state of the previous screen's components.
  render(h(Fragment, { key: ++renderCount }, content), container);
  scrollTo(0, 0);
  if (!container.contains(document.activeElement)) container.querySelector("h1")?.focus();
}

/** @param {AbortSignal} signal */
async function loadScreen(signal) {
  const { pathname, search } = location;
  const route = routes.find(([pattern]) => pattern.test(pathname));
  if (!route) {
    return h(ErrorPage, { title: "No such page", message: "There is nothing at this address." });
  }
  const [pattern, importScreen] = route;
  try {
    const module = await loadModule(importScreen);
    const params = { ...pattern.exec(pathname)?.groups };
    return await module.default({ params, query: new URLSearchParams(search), signal });
  } catch (error) {
    const message = getApiErrorMessage(error);
    const canRetry = message === UNREACHABLE_MESSAGE;
    return h(ErrorPage, { title: "That did not open", message, canRetry });
  }
}
