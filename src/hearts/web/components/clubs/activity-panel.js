/** A club's open tables and evenings, and the ways to start a game. */

import { formatRulesQuery } from "../../api.js";
import { openTable } from "../../create-table.js";
import { joinList, pluralize } from "../../format.js";
import { Button, Disclosure, Panel } from "../../ui/controls.js";
import { h } from "../../view/index.js";
import { EveningListItem } from "../evenings/evening-list-item.js";
import { isActive } from "./members-panel.js";

/** @import { ClubActivity, ClubTable, EveningSummary } from "../../protocol.js" */
/** @import { ClubContext } from "./club-context.js" */

const MAX_SUGGESTED_NAME_COUNT = 30;
const PHASE_LABELS = {
  lobby: "Waiting to start",
  playing: "In play",
  between: "In play",
  over: "Between games",
};

/** @param {ClubContext & { activity: ClubActivity }} props */
export function ActivityPanel({ path, club, isOrganiser, activity: { tables, evenings } }) {
  /** @param {EveningSummary} evening */
  const renderEvening = (evening) => h(EveningListItem, { key: evening.id, evening });
  const items = [
    ...evenings.filter(({ phase }) => phase !== "finished").map(renderEvening),
    ...tables.map((table) => h(TableItem, { key: table.id, path, table })),
  ];
  const pastItems = evenings.filter(({ phase }) => phase === "finished").map(renderEvening);
  const players = [
    ...club.members.filter(isActive),
    ...club.members.filter(({ role, linked_to }) => role === "guest" && !linked_to),
  ];
  const names = new Set(players.map(({ name }) => name));
  const sheetQuery = new URLSearchParams([
    ["club", club.id],
    ...[...names].slice(0, MAX_SUGGESTED_NAME_COUNT).map((name) => ["name", name]),
  ]);
  return h(
    Panel,
    { title: "Play" },
    items.length
      ? h("ul", { class: "item-list" }, items)
      : h("p", { class: "muted" }, "No table is open. When one is, every member sees it here."),
    h(
      "div",
      { class: "actions" },
      h(
        Button,
        { variant: "primary small", onClick: () => openTable(`${path}/tables`) },
        "Open a table",
      ),
      h(
        Button,
        { variant: "small", href: `/score?${formatRulesQuery(club)}&${sheetQuery}` },
        "Keep score",
      ),
      isOrganiser &&
        h(Button, { variant: "small", href: `/evenings/new?club=${club.id}` }, "Plan an evening"),
    ),
    pastItems.length > 0 &&
      h(Disclosure, { title: "Past evenings" }, h("ul", { class: "item-list" }, pastItems)),
  );
}

/** @param {{ path: string, table: ClubTable }} props */
function TableItem({ path, table: { id, phase, names, free_seat_count, is_yours } }) {
  const company = names.length === 1 ? `${names[0]}’s table` : joinList(names);
  const seats = free_seat_count ? `${pluralize(free_seat_count, "seat")} free` : "full";
  const sitDown = () => openTable(`${path}/tables/${id}/seat`);
  const action =
    free_seat_count && !is_yours
      ? h(Button, { variant: "gold small", onClick: sitDown }, "Sit down")
      : h(Button, { variant: "small", href: `/t/${id}` }, is_yours ? "Return" : "Watch");
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("strong", null, company),
      h("span", { class: "muted" }, `${PHASE_LABELS[phase]} · ${seats}`),
    ),
    action,
  );
}
