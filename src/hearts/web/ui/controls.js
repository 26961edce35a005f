/** Buttons, and the containers that every screen uses. */

import { h, useRef } from "../view/index.js";
import { useDocumentTitle } from "./hooks.js";
import { Icon } from "./icons.js";

/** @import { ComponentChildren } from "../view/index.js" */
/** @import { IconName } from "./icons.js" */

/** Joins the class names that are not falsy. @param {unknown[]} names */
export const joinClasses = (...names) => names.filter(Boolean).join(" ");

/**
 * A button, or with `href` a link that looks like one. Other props become attributes.
 * @param {{
 *   variant?: string,
 *   icon?: IconName,
 *   href?: string,
 *   isDisabled?: boolean,
 *   onClick?: () => unknown,
 *   children?: ComponentChildren,
 *   [attribute: string]: unknown,
 * }} props `variant` is any of "primary", "gold", "translucent" and "small". A disabled button
 *   stays focusable, so that it does not lose the focus when it becomes disabled. While a promise
 *   from `onClick` is pending, clicks are ignored.
 */
export function Button({ variant, icon, isDisabled, onClick, children, ...attributes }) {
  const isPending = useRef(false);
  const handleClick = async () => {
    if (isDisabled || isPending.current) return;
    isPending.current = true;
    try {
      await onClick?.();
    } finally {
      isPending.current = false;
    }
  };
  return h(
    attributes.href ? "a" : "button",
    {
      type: attributes.href ? undefined : "button",
      class: joinClasses("button", variant),
      "aria-disabled": isDisabled,
      onClick: handleClick,
      ...attributes,
    },
    icon && h(Icon, { name: icon }),
    children,
  );
}

/**
 * @param {{
 *   icon: IconName,
 *   label: string,
 *   isDisabled?: boolean,
 *   onClick: () => unknown,
 *   children?: ComponentChildren,
 *   [attribute: string]: unknown,
 * }} props `label` is the accessible name. Other props become attributes.
 */
export function IconButton({ icon, label, isDisabled, onClick, children, ...attributes }) {
  return h(
    "button",
    {
      type: "button",
      class: "icon-button",
      "aria-label": label,
      title: label,
      "aria-disabled": isDisabled,
      onClick: () => !isDisabled && onClick(),
      ...attributes,
    },
    h(Icon, { name: icon }),
    children,
  );
}

/**
 * A scrolling screen with a heading and a back link. Sets the document's title.
 * @param {object} props
 * @param {string} props.title
 * @param {{ href: string, label: string }} [props.back] defaults to the first screen
 * @param {string} [props.className]
 * @param {ComponentChildren} [props.children] a last child `footer.action-bar` stays in view
 */
export function Page({ title, back = { href: "/", label: "Home" }, className, children }) {
  useDocumentTitle(`${title} · Hearts`);
  return h(
    "div",
    { class: joinClasses("page stack", className) },
    h("header", null, h(BackLink, back), h("h1", { tabIndex: -1 }, title)),
    children,
  );
}

/** @param {{ title?: string, className?: string, children?: ComponentChildren }} props */
export function Panel({ title, className, children }) {
  const heading = title && h("h2", null, title);
  return h("section", { class: joinClasses("panel stack", className) }, heading, children);
}

/** @param {{ title: string, isInitiallyOpen?: boolean, children?: ComponentChildren }} props */
export function Disclosure({ title, isInitiallyOpen, children }) {
  return h(
    "details",
    { class: "disclosure", open: isInitiallyOpen },
    h("summary", null, title, h(Icon, { name: "down" })),
    h("div", { class: "stack" }, children),
  );
}

/** @param {{ href: string, label: string }} props The page to return to, and its name. */
export function BackLink({ href, label }) {
  return h("a", { class: "icon-button", href, "aria-label": label }, h(Icon, { name: "back" }));
}
