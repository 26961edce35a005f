/** Help at the table: the rules in force, the glossary and the keyboard shortcuts. */

import { capitalize } from "../../format.js";
import { Button, Disclosure } from "../../ui/controls.js";
import { Dialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";
import { RulesSummary } from "../rules-summary.js";

export const stylesheets = [new URL("./dialogs.css", import.meta.url)];

/** @type {[string, string][]} */
const SHORTCUTS = [
  ["← →", "Move along your hand"],
  ["↑ ↓", "Move between the cards you may play"],
  ["Enter", "Play or choose the card; skip a pause"],
  ["P", "Pass the chosen cards"],
  ["F", "Finish a deal whose scores cannot change"],
  ["H", "Read out your hand"],
  ["T", "Read out the trick"],
  ["S", "Read out the scores"],
  ["L", "Look at the last trick"],
  ["I", "Ask for a hint"],
  ["U", "Undo"],
  ["?", "Open this help"],
];

/** @param {import("./lazy-components.js").DialogProps} props */
export default function HelpDialog({ state: { rules }, onClose }) {
  const sections = rules?.sections.map(({ heading, paragraphs, rows }) =>
    h(
      Disclosure,
      { title: heading },
      rows.length > 0 && h(DefinitionList, { rows }),
      paragraphs.map((text) => h("p", null, text)),
    ),
  );
  const glossaryRows = rules?.glossary.map(({ term, meaning }) => [capitalize(term), meaning]);
  const footer = rules && [
    h(Button, { icon: "book", href: `/rules?${rules.query}`, target: "_blank" }, "Rules page"),
    h(
      Button,
      { icon: "print", href: `/rules/card.pdf?${rules.query}`, target: "_blank" },
      "Rules card",
    ),
  ];
  return h(
    Dialog,
    { title: "Rules and help", onClose, footer },
    rules && h(RulesSummary, { rules }),
    h(
      "div",
      null,
      sections,
      glossaryRows && h(Disclosure, { title: "Words" }, h(DefinitionList, { rows: glossaryRows })),
      h(Disclosure, { title: "Keyboard" }, h(DefinitionList, { rows: SHORTCUTS })),
    ),
  );
}

/** @param {{ rows: string[][] }} props */
function DefinitionList({ rows }) {
  const entries = rows.map(([term, text]) => [h("dt", null, term), h("dd", null, text)]);
  return h("dl", { class: "definition-list" }, entries);
}
