import { h } from "../view/index.js";

/** @import { RulesDescription } from "../protocol.js" */

/**
 * The name of some rules, and how they differ from the standard game.
 * @param {{ rules: RulesDescription, isBrief?: boolean }} props `isBrief` omits the differences
 */
export function RulesSummary({ rules, isBrief }) {
  const differences = isBrief ? [] : rules.in_force.map((rule) => h("li", null, rule));
  return h(
    "div",
    { class: "rules-summary" },
    h("p", null, h("strong", null, rules.name), ` · ${rules.summary}`),
    differences.length > 0 && h("ul", null, differences),
  );
}
