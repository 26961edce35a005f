import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";

/** @import { ComponentChildren } from "../../view/index.js" */

/**
 * @typedef {object} LinkItem
 * @property {string} href
 * @property {ComponentChildren} mark an icon or a number
 * @property {string} title
 * @property {string} detail
 * @property {boolean} [isDone]
 */

/** @param {{ items: LinkItem[] }} props */
export function LinkList({ items }) {
  const rows = items.map(({ href, mark, title, detail, isDone }) => {
    const link = h(
      "a",
      { href },
      h(
        "span",
        { class: isDone ? "result-mark right" : "result-mark", "aria-hidden": true },
        isDone ? h(Icon, { name: "check" }) : mark,
      ),
      h("strong", null, title, isDone && h("span", { class: "visually-hidden" }, ", done")),
      " ",
      h("span", { class: "muted" }, detail),
    );
    return h("li", null, link);
  });
  return h("ul", { class: "link-list" }, rows);
}
