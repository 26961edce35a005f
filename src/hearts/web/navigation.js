/** Session history. Each entry stores its index, so that Back can be told from Forward. */

/**
 * @typedef {object} NavigationListener
 * @property {() => Promise<void>} onChange renders the screen for `location`
 * @property {() => boolean} onBack returns true to consume the Back action and stay on the screen
 */

/** @type {NavigationListener} */
let listener;
let currentIndex = 0;

/** @param {NavigationListener} navigationListener */
export function startNavigation(navigationListener) {
  listener = navigationListener;
  currentIndex = history.state?.index ?? 0;
  addEventListener("popstate", () => {
    const index = history.state?.index ?? 0;
    if (index === currentIndex) return;
    if (index < currentIndex && listener.onBack()) return history.go(currentIndex - index);
    currentIndex = index;
    listener.onChange();
  });
  listener.onChange();
}

/**
 * Goes to a screen without loading a document.
 * @param {string} url
 * @param {{ replace?: boolean }} [options] `replace` overwrites the current history entry
 * @returns {Promise<void>} resolves when the screen is rendered
 */
export function navigate(url, { replace = false } = {}) {
  if (replace) history.replaceState({ index: currentIndex }, "", url);
  else history.pushState({ index: ++currentIndex }, "", url);
  return listener.onChange();
}

/** Runs the current screen's loader again. */
export const reloadScreen = () => listener.onChange();
