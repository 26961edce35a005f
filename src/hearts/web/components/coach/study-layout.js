/** The screen that reviews and puzzles share: the table, and under or beside it the comment. */

import { BackLink } from "../../ui/controls.js";
import { useDocumentTitle } from "../../ui/hooks.js";
import { h } from "../../view/index.js";

/** @import { ComponentChildren } from "../../view/index.js" */

export const stylesheets = ["./coach.css", "./study-layout.css", "./study-table.css"].map(
  (path) => new URL(path, import.meta.url),
);

/**
 * @param {object} props
 * @param {string} props.title
 * @param {{ href: string, label: string }} props.back
 * @param {ComponentChildren} [props.tools] in the header
 * @param {ComponentChildren} [props.details] below the first screenful, or on a wide screen beside
 * @param {ComponentChildren} [props.children] a `StudyTable` and a `StudyPanel`
 */
export function StudyLayout({ title, back, tools, details, children }) {
  useDocumentTitle(`${title} · Hearts`);
  return h(
    "div",
    { class: "study" },
    h("header", null, h(BackLink, back), h("h1", { tabIndex: -1 }, title), tools),
    children,
    details &&
      h("section", { class: "study-details stack", "aria-label": "Details", tabIndex: 0 }, details),
  );
}

/**
 * @param {object} props
 * @param {ComponentChildren} [props.controls] above the comment
 * @param {ComponentChildren} [props.actions] below the comment
 * @param {boolean} [props.isSilent] changes of the comment are not announced
 * @param {ComponentChildren} [props.children] the comment, which scrolls if it is long
 */
export function StudyPanel({ controls, actions, isSilent, children }) {
  const attributes = {
    class: "study-comment",
    role: "group",
    "aria-label": "Comment",
    tabIndex: 0,
  };
  return h(
    "section",
    { class: "study-panel", "aria-label": "The coach" },
    controls,
    h("div", { ...attributes, "aria-live": isSilent ? "off" : "polite" }, children),
    h("div", { class: "actions" }, actions),
  );
}
