/** An evening's tables and entrants. */

import { Button, joinClasses, Panel } from "../../ui/controls.js";
import { ConfirmDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../view/index.js";
import { describePlayers, describeTableProgress } from "./evening-text.js";

/** @import { EveningEntrant } from "../../protocol.js" */
/** @import { EveningContext } from "./status-panel.js" */

const STATUS_LABELS = { active: "", away: "Sitting out", removed: "Removed" };

/** @param {EveningContext} context */
export function TablesPanel({ evening: { tables, deals_per_round } }) {
  const items = tables.map((table, index) =>
    h(
      "li",
      null,
      h(
        "div",
        null,
        h("strong", null, `Table ${index + 1}`),
        h("span", { class: "muted" }, describePlayers(table)),
      ),
      h(
        "span",
        { class: joinClasses("status-tag", table.status === "playing" && "prominent") },
        describeTableProgress(table, deals_per_round),
      ),
    ),
  );
  return items.length > 0 && h(Panel, { title: "Tables" }, h("ul", { class: "item-list" }, items));
}

/** @param {EveningContext} context */
export function EntrantsPanel(context) {
  const { entrants, is_organiser, summary } = context.evening;
  const items = entrants
    .filter(({ status }) => is_organiser || status !== "removed")
    .map((entrant) => h(EntrantItem, { key: entrant.number, ...context, entrant }));
  if (items.length === 0 || summary.phase === "finished") return null;
  return h(Panel, { title: "Players" }, h("ul", { class: "item-list" }, items));
}

/** @param {EveningContext & { entrant: EveningEntrant }} props */
function EntrantItem({ evening, sendCommand, entrant: { number, name, status } }) {
  const isOwn = number === evening.you?.number;
  const description = [isOwn && "You", STATUS_LABELS[status]].filter(Boolean).join(" · ");
  /** @param {EveningEntrant["status"]} newStatus */
  const setStatus = (newStatus) =>
    sendCommand({ type: "set_entrant_status", entrant: number, status: newStatus });
  const confirmRemoval = () =>
    openDialog(ConfirmDialog, {
      title: `Remove ${name}?`,
      message: "A bot takes over any seat of theirs. You can bring them back for a later round.",
      cancelLabel: "Cancel",
      confirmLabel: "Remove",
      onConfirm: () => setStatus("removed"),
    });
  const label = status === "active" ? "Remove" : "Bring back";
  const onClick = status === "active" ? confirmRemoval : () => setStatus("active");
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("strong", null, name),
      description && h("span", { class: "muted" }, description),
    ),
    evening.is_organiser &&
      !isOwn &&
      h(Button, { variant: "small", "aria-label": `${label} ${name}`, onClick }, label),
  );
}
