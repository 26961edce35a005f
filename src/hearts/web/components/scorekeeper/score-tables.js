/** A score sheet's totals, and its table of deals. */

import { formatScore, formatSigned } from "../../format.js";
import { Icon } from "../../ui/icons.js";
import { h } from "../../view/index.js";
import { getTeamNames } from "./score-text.js";

/** @import { ScoreSheetState } from "../../protocol.js" */

/** @typedef {ReturnType<typeof import("../../state/score-sheet-store.js").listDisplayedDeals>[number]} DisplayedDeal */

/** @param {{ sheet: ScoreSheetState }} props */
export function TeamTotals({ sheet }) {
  const { teams, totals, winners } = sheet;
  const names = getTeamNames(sheet);
  const hasLeader = Math.min(...totals) < Math.max(...totals);
  const items = teams.map(([seat], team) => {
    const isLeader = hasLeader && totals[seat] === Math.min(...totals);
    return h(
      "li",
      { "data-leader": isLeader || undefined },
      h("bdi", null, names[team]),
      " ",
      h(
        "strong",
        null,
        winners.includes(seat) &&
          h("span", { role: "img", "aria-label": "Winner" }, h(Icon, { name: "crown" })),
        formatScore(totals[seat]),
      ),
    );
  });
  return h(
    "ul",
    {
      class: "team-totals team-grid felt-surface",
      "data-count": teams.length,
      "aria-label": "Totals",
    },
    items,
  );
}

/**
 * The deals, latest first.
 * @param {object} props
 * @param {ScoreSheetState} props.sheet
 * @param {DisplayedDeal[]} props.deals
 * @param {(deal: DisplayedDeal, index: number) => void} [props.onEdit] absent for a follower
 */
export function DealTable({ sheet, deals, onEdit }) {
  const headings = ["Deal", ...getTeamNames(sheet)].map((name) =>
    h("th", { scope: "col" }, h("bdi", null, name)),
  );
  const groups = deals.map((deal, index) => {
    const label = [index + 1, " ", deal.row && h("small", null, deal.row.passing)];
    const editAttributes = {
      type: "button",
      onClick: () => onEdit?.(deal, index),
    };
    const header = h(
      "th",
      { scope: "row" },
      onEdit
        ? h(
            "button",
            editAttributes,
            h("span", { class: "visually-hidden" }, "Correct deal "),
            label,
          )
        : label,
    );
    const notes = listNotes(sheet, deal).map((text) =>
      h(
        "tr",
        { class: "deal-note" },
        h("td", null),
        h("td", { colSpan: sheet.teams.length }, text),
      ),
    );
    return h(
      "tbody",
      { key: deal.id },
      h("tr", null, header, h(ScoreCells, { sheet, deal })),
      notes,
    );
  });
  return h(
    "table",
    { class: "score-sheet-deals" },
    h("thead", null, h("tr", null, headings)),
    groups.reverse(),
  );
}

/** @param {{ sheet: ScoreSheetState, deal: DisplayedDeal }} props */
function ScoreCells({ sheet: { teams }, deal: { row, isPending } }) {
  if (!row) {
    const text = isPending ? "Waiting to be sent" : "Not counted: the game was already over";
    return h("td", { class: "muted", colSpan: teams.length }, text);
  }
  return teams.map(([seat]) =>
    h(
      "td",
      null,
      formatScore(row.totals[seat]),
      " ",
      h("small", null, formatSigned(row.scores[seat])),
    ),
  );
}

/** @type {(sheet: ScoreSheetState, deal: DisplayedDeal) => string[]} */
function listNotes(sheet, { row, outcome: { revoking_seat } }) {
  const notes = (row?.notes ?? [])
    .filter(({ kind }) => kind !== "partners")
    .map(({ text }) => text);
  if (revoking_seat === null) return notes;
  const team = sheet.teams.findIndex((seats) => seats.includes(revoking_seat));
  return [`${getTeamNames(sheet)[team]} revoked.`, ...notes];
}
