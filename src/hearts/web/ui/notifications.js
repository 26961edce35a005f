/** Screen-reader announcements and toasts. */

const MAX_ANNOUNCEMENT_COUNT = 12;
const TOAST_DURATION_MS = 5000;

const log = document.createElement("div");
log.className = "visually-hidden";
log.setAttribute("role", "log");
log.setAttribute("aria-label", "Announcements");

const toast = document.createElement("div");
toast.className = "toast";
toast.setAttribute("role", "alert");
let toastTimer = 0;

/** Moves both regions into the topmost modal dialog, as everything outside it is inert. */
export function attachNotifications() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const logParent = dialog ?? document.body;
  // A toast is stacked below a screen's persistent notices, so that it cannot cover them.
  const toastParent = dialog ?? document.querySelector(".notices") ?? document.body;
  if (log.parentNode !== logParent) logParent.append(log);
  if (toast.parentNode !== toastParent) toastParent.append(toast);
}

attachNotifications();

/** Sends `text` to screen readers. @param {string} text */
export function announce(text) {
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.childElementCount > MAX_ANNOUNCEMENT_COUNT) log.firstElementChild?.remove();
}

/** Displays and announces `text` for a few seconds. @param {string} text */
export function showToast(text) {
  attachNotifications();
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_DURATION_MS);
}
