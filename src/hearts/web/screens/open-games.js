/** The screen at /games: every table at which the player has a seat. */

import { LeaveConfirmation } from "../components/leave-confirmation.js";
import { describeCompany, describeProgress } from "../components/table-summary-text.js";
import { reloadScreen } from "../navigation.js";
import { fetchSession } from "../session.js";
import { Button, IconButton, Page, Panel } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { HeroPanel } from "../ui/hero-panel.js";
import { h } from "../view/index.js";

/** @import { TableSummary } from "../protocol.js" */

const dateTimeFormat = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @type {import("../router.js").ScreenLoader} */
export default async function loadOpenGamesScreen() {
  const { tables } = await fetchSession();
  const rows = tables.map((table) => h(OpenGameRow, { table }));
  const emptyState = h(
    HeroPanel,
    { cards: ["", "", ""] },
    h("h2", null, "No open games"),
    h(Button, { variant: "primary", href: "/new" }, "Start a game"),
  );
  const content = rows.length ? h(Panel, null, h("ul", { class: "item-list" }, rows)) : emptyState;
  return h(Page, { title: "Open games" }, content);
}

/** @param {{ table: TableSummary }} props */
function OpenGameRow({ table }) {
  const progress = describeProgress(table);
  const date = dateTimeFormat.format(table.updated * 1000);
  const confirmLeaving = () => openDialog(LeaveConfirmation, { table, onLeft: reloadScreen });
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/t/${table.id}` },
      h("strong", null, progress),
      h("span", { class: "muted" }, `${table.rules_name} · ${table.rules_summary}`),
      h("span", { class: "muted" }, [date, describeCompany(table)].filter(Boolean).join(" · ")),
    ),
    h(IconButton, { icon: "close", label: `Leave: ${progress}, ${date}`, onClick: confirmLeaving }),
  );
}
