/** Modal dialogs: a bottom sheet on a phone, centred on a larger screen. */

import { createPortal, h, render, useLayoutEffect, useRef, useState } from "../view/index.js";
import { Button, IconButton } from "./controls.js";
import { useUniqueId } from "./hooks.js";
import { attachNotifications } from "./notifications.js";

/** @import { ComponentChildren, FunctionComponent } from "../view/index.js" */

/**
 * A dialog that is open while it is mounted. A descendant with `autofocus` receives the focus.
 * @param {object} props
 * @param {string} props.title
 * @param {() => void} props.onClose called on Close, Escape, Back or a backdrop click; must unmount it
 * @param {ComponentChildren} [props.footer] buttons that do not scroll
 * @param {string} [props.className]
 * @param {ComponentChildren} [props.children]
 */
export function Dialog({ title, onClose, footer, className = "", children }) {
  const titleId = useUniqueId();
  const [container] = useState(() => document.createElement("div"));
  const dialogRef = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const isBackdropPressed = useRef(false);

  useLayoutEffect(() => {
    const dialog = dialogRef.current;
    document.body.append(container);
    dialog?.showModal();
    attachNotifications();
    return () => {
      dialog?.close();
      attachNotifications();
      container.remove();
    };
  }, []);

  const dialog = h(
    "dialog",
    {
      ref: dialogRef,
      class: `dialog ${className}`,
      "aria-labelledby": titleId,
      onClose: () => container.isConnected && onClose(),
      onPointerDown: (/** @type {Event} */ event) => {
        isBackdropPressed.current = event.target === dialogRef.current;
      },
      onClick: (/** @type {Event} */ event) =>
        isBackdropPressed.current && event.target === dialogRef.current && onClose(),
    },
    h(
      "header",
      null,
      h("h2", { id: titleId }, title),
      h(IconButton, { icon: "close", label: "Close", onClick: onClose }),
    ),
    h("div", { class: "stack", tabIndex: 0, role: "group", "aria-labelledby": titleId }, children),
    footer && h("footer", { class: "actions" }, footer),
  );
  return createPortal(dialog, container);
}

/**
 * Asks before a destructive action.
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.message
 * @param {string} props.confirmLabel
 * @param {string} props.cancelLabel
 * @param {() => unknown} props.onConfirm awaited; the dialog stays open if it rejects
 * @param {() => void} props.onClose
 */
export function ConfirmDialog({ title, message, confirmLabel, cancelLabel, onConfirm, onClose }) {
  const confirm = async () => {
    await onConfirm();
    onClose();
  };
  const footer = [
    h(Button, { onClick: onClose }, cancelLabel),
    h(Button, { variant: "primary", onClick: confirm }, confirmLabel),
  ];
  return h(Dialog, { title, onClose, footer }, h("p", null, message));
}

/**
 * Mounts a dialog whose props do not change while it is open.
 * @template {{ onClose: () => void }} Props
 * @param {FunctionComponent<Props>} component
 * @param {Omit<Props, "onClose">} props
 */
export function openDialog(component, props) {
  const root = document.createElement("div");
  const onClose = () => render(null, root);
  render(h(component, /** @type {Props} */ ({ ...props, onClose })), root);
}

const getOpenDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

export const isDialogOpen = () => getOpenDialogs().length > 0;

/** Returns whether a dialog was open. */
export function closeTopDialog() {
  const dialog = getOpenDialogs().at(-1);
  dialog?.close();
  return Boolean(dialog);
}

export function closeAllDialogs() {
  for (const dialog of getOpenDialogs()) dialog.close();
}
