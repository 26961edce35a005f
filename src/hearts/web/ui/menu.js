import { h } from "../view/index.js";
import { Icon } from "./icons.js";

/**
 * A row of a `.menu-list`: a button, or with `href` a link. Other props become attributes.
 * @param {{
 *   icon: import("./icons.js").IconName,
 *   label: string,
 *   description?: string,
 *   [attribute: string]: unknown,
 * }} props
 */
export function MenuItem({ icon, label, description, ...attributes }) {
  return h(
    attributes.href ? "a" : "button",
    { type: attributes.href ? undefined : "button", class: "menu-item", ...attributes },
    h(Icon, { name: icon }),
    h("span", null, label, description && [" ", h("span", { class: "muted" }, description)]),
  );
}
