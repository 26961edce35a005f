/** The bar above the table: the menu, the rules, whether hearts are broken, and the scores. */

import { capitalize } from "../../format.js";
import { canMove } from "../../state/selectors.js";
import { describeGameLength } from "../../state/status-text.js";
import { IconButton, joinClasses } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";
import { GlossaryButton } from "../glossary.js";
import { Countdown } from "./countdown.js";

/** @param {import("./game-view.js").GameProps} props */
export function HeaderBar({ position, state: { rules }, onOpenDialog }) {
  const { table, deal, deadline } = position;
  const details = [
    table.assisted && "assisted",
    rules?.name,
    !table.practice && describeGameLength(table),
  ];
  const title = h(
    "button",
    { type: "button", class: "title", onClick: () => onOpenDialog("help") },
    h("strong", null, table.practice?.title ?? `Deal ${deal.number + 1}`),
    " ",
    h("span", null, capitalize(details.filter(Boolean).join(" · "))),
  );
  const isBroken = deal.hearts_broken;
  const heartsIndicator = h(
    GlossaryButton,
    {
      termKey: "breaking_hearts",
      rules,
      className: joinClasses("hearts-indicator", isBroken && "broken"),
    },
    h(Icon, { name: isBroken ? "broken" : "heart" }),
    h("span", { class: "visually-hidden" }, "Hearts "),
    isBroken ? "Broken" : "Unbroken",
  );
  return h(
    "header",
    { class: "header-bar" },
    h("h1", { class: "visually-hidden", tabIndex: -1 }, "Hearts table"),
    h(IconButton, { icon: "menu", label: "Menu", onClick: () => onOpenDialog("menu") }),
    title,
    deadline !== undefined &&
      h(Countdown, { deadline, className: "turn-timer", shouldWarn: canMove(position) }),
    table.rules.breaking !== "free" && heartsIndicator,
    h(IconButton, { icon: "scores", label: "Scores", onClick: () => onOpenDialog("scores") }),
  );
}
