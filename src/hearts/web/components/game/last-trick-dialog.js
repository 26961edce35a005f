import { CardFace } from "../../art/cards.js";
import { getCardName } from "../../cards.js";
import { getSeatName } from "../../state/selectors.js";
import { describeFinishedTrick } from "../../state/status-text.js";
import { Dialog } from "../../ui/dialog.js";
import { h, useState } from "../../view/index.js";
import { GlossaryText } from "../glossary.js";

export const stylesheets = [new URL("./dialogs.css", import.meta.url)];

/** @param {import("./lazy-components.js").DialogProps} props */
export default function LastTrickDialog({ table, state, onClose }) {
  // The trick stays as it was when the dialog opened, while play continues.
  const [trick] = useState(state.displayed?.deal.last_trick);
  const items = trick?.cards.map(({ seat, card }, index) =>
    h(
      "li",
      { class: seat === trick.taker ? "taker" : undefined },
      h(CardFace, { card }),
      h("strong", null, getSeatName(table, seat)),
      h("span", { class: "visually-hidden" }, `: ${getCardName(card)} `),
      h("span", { class: "muted" }, seat === trick.taker ? "took it" : index === 0 && "led"),
    ),
  );
  const text = trick
    ? describeFinishedTrick(table, trick)
    : "No trick has been taken in this deal.";
  return h(
    Dialog,
    { title: "Last trick", onClose },
    items && h("ol", { class: "last-trick" }, items),
    h("p", null, h(GlossaryText, { text, rules: state.rules })),
  );
}
