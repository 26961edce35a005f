/** The score sheet: the standings, every deal, every hand and the shuffle's verification. */

import { createReplayTable } from "../../create-table.js";
import { capitalize, formatScore, formatSigned, pluralize } from "../../format.js";
import {
  getDealtName,
  getResultName,
  hasPlayedDeal,
  isDuplicateTable,
  isNewOccupant,
} from "../../state/selectors.js";
import { getDealObservation } from "../../state/shuffle-records.js";
import { verifyShuffle } from "../../state/shuffle-verification.js";
import { describeGameLength } from "../../state/status-text.js";
import { Avatar } from "../../ui/avatar.js";
import { CardChips, HandDiagram } from "../../ui/card-text.js";
import { Button, Disclosure } from "../../ui/controls.js";
import { Icon } from "../../ui/icons.js";
import { createLazyComponent } from "../../ui/lazy.js";
import { h, useMemo } from "../../view/index.js";
import { GlossaryText } from "../glossary.js";
import { RatingChange } from "../rating-panel.js";

/** @import { DealReveal, RulesDescription, ScoreRow, ShuffleProof, TableState } from "../../protocol.js" */
/** @import { Position } from "../../state/table-store.js" */
/** @import { ComponentChildren } from "../../view/index.js" */

const DealSummary = createLazyComponent(() => import("../coach/deal-summary.js"));
const RematchTally = createLazyComponent(() => import("../game-night/rematch-tally.js"));

const CONCEALED_DEAL_TEXT =
  "Other tables play these cards too. The hands and the review are on the evening’s page once " +
  "they have finished.";
const VERIFICATION_TEXT = {
  verified_with_entropy:
    "Shuffle verified: sealed before the deal, with this browser’s randomness mixed in.",
  verified: "Shuffle verified: sealed before the deal. This browser added no randomness to it.",
  unverified: "Shuffle not verified: this browser did not see the deal begin.",
  failed: "Shuffle check failed: this is not the deal that the server committed to.",
};

/** @param {{ position: Position, rules?: RulesDescription }} props */
export function ScoreSheet({ position, rules }) {
  const { table, deal } = position;
  const { reveal, sheet, you: seat } = table;
  const row = table.phase === "playing" ? undefined : sheet.at(-1);
  const isContest = !table.practice && !isDuplicateTable(table);
  const canReview = row && seat !== null && hasPlayedDeal(table, row);
  // A deal's id counts the table's deals, and its number only those of the game.
  const mayBeRematch = table.phase === "over" && !table.practice && deal.id > deal.number + 1;
  return [
    h(Standings, { table, dealScores: row?.scores ?? deal.points }),
    row?.notes.map(({ text }) => h("p", { class: "callout" }, h(GlossaryText, { text, rules }))),
    table.phase === "over" && table.game && h(RatingChange, { gameId: table.game }),
    mayBeRematch && h(RematchTally, { table }),
    row &&
      table.phase === "between" &&
      describeTakeovers(table, row).map((text) => h("p", { class: "callout" }, text)),
    canReview &&
      (reveal
        ? h("div", { class: "deal-summary-slot" }, h(DealSummary, { table, row, seat }))
        : h("p", { class: "callout" }, CONCEALED_DEAL_TEXT)),
    h(
      "p",
      { class: "muted" },
      isContest && `Playing ${describeGameLength(table)}. The lowest total wins.`,
      table.assisted && " Assisted: hints, counting or undo were used.",
      row && describeBotMoves(row).map((text) => ` ${text}`),
    ),
    h(
      "div",
      null,
      sheet.length > 0 &&
        !table.practice &&
        h(Disclosure, { title: "Every deal" }, h(DealScores, { table })),
      reveal &&
        row &&
        h(Disclosure, { title: "All the hands" }, h(AllHands, { table, reveal, row })),
    ),
    reveal?.shuffle &&
      h(ShuffleVerification, { position, proof: reveal.shuffle, hands: reveal.dealt }),
  ];
}

/** @type {(table: TableState, row: ScoreRow) => string[]} */
const describeTakeovers = (table, row) =>
  table.seats.flatMap(({ name }, seat) => {
    const total = pluralize(table.totals[seat], "point");
    const text = `${name} takes over from ${getDealtName(row, seat)}, with ${total}.`;
    return isNewOccupant(table, row, seat) ? [text] : [];
  });

/** @param {ScoreRow} row */
const describeBotMoves = (row) =>
  row.bot_moves.flatMap((count, seat) =>
    count ? [`A bot made ${pluralize(count, "move")} for ${getDealtName(row, seat)}.`] : [],
  );

/** @param {{ className: string, headings: string[], children?: ComponentChildren }} props */
function DataTable({ className, headings, children }) {
  const headerCells = headings.map((heading) => h("th", { scope: "col" }, heading));
  const head = h("thead", null, h("tr", null, headerCells));
  return h("table", { class: className }, head, h("tbody", null, children));
}

/** @param {{ table: TableState, dealScores: number[] }} props */
function Standings({ table, dealScores }) {
  const { totals, rules } = table;
  const lastRow = table.sheet.at(-1);
  const fullBarTotal = rules.deals ? Math.max(...totals, 1) : rules.target;
  const seats = [...totals.keys()].sort((a, b) => totals[a] - totals[b]);
  const rows = seats.map((seat) => {
    const { name, kind, level, portrait } = table.seats[seat];
    // Until a newcomer has played, the row is that of the bot that they replace.
    const avatarProps =
      kind === "person" &&
      lastRow &&
      table.phase !== "playing" &&
      isNewOccupant(table, lastRow, seat)
        ? { seat, name: lastRow.names[seat], isBot: true }
        : { seat, name: name ?? "", isBot: kind === "bot", portrait };
    const hasWon = table.winners.includes(seat) && !table.practice && !isDuplicateTable(table);
    const fraction = Math.min(Math.max(totals[seat] / fullBarTotal, 0), 1);
    const label = h(
      "span",
      { class: "player-label" },
      h("bdi", null, getResultName(table, seat)),
      kind === "bot" && table.result_names[seat] === name && h("small", null, level),
      hasWon &&
        h(
          "span",
          { class: "winner-icon", role: "img", "aria-label": "Winner" },
          h(Icon, { name: "crown" }),
        ),
    );
    const player = h(
      "div",
      null,
      h(Avatar, avatarProps),
      label,
      h("span", { class: "progress" }, h("i", { style: { "--fraction": fraction } })),
    );
    return h(
      "tr",
      { key: seat, "data-you": seat === table.you || undefined, "data-won": hasWon || undefined },
      h("th", { scope: "row" }, player),
      h(
        "td",
        { class: dealScores[seat] > 0 ? "penalty" : undefined },
        formatSigned(dealScores[seat]),
      ),
      h("td", null, formatScore(totals[seat])),
    );
  });
  return h(DataTable, { className: "standings", headings: ["Player", "This deal", "Total"] }, rows);
}

/** @param {{ table: TableState }} props */
function DealScores({ table }) {
  const { sheet } = table;
  const rows = sheet.map(({ number, passing, scores, totals, moon }) => {
    const cells = totals.map((total, seat) => {
      const change = moon.includes(seat) ? "moon" : formatSigned(scores[seat]);
      return h("td", null, formatScore(total), h("small", null, ` ${change}`));
    });
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, number + 1, h("small", null, ` ${passing}`)),
      cells,
    );
  });
  const notes = sheet.flatMap((row, index) => {
    const previousNames = sheet[index - 1]?.names ?? row.names;
    const takeovers = row.names.flatMap((name, seat) =>
      name === previousNames[seat] ? [] : [`${name} played in place of ${previousNames[seat]}.`],
    );
    return [...takeovers, ...row.notes.map(({ text }) => text), ...describeBotMoves(row)].map(
      (text) => h("p", { class: "muted" }, `Deal ${row.number + 1}: ${text}`),
    );
  });
  const names = table.seats.map((_, seat) => getResultName(table, seat));
  return [h(DataTable, { className: "deal-scores", headings: ["Deal", ...names] }, rows), notes];
}

/** @param {{ table: TableState, reveal: DealReveal, row: ScoreRow }} props */
function AllHands({ table, reveal: { dealt, passed }, row }) {
  const hands = dealt.map((cards, seat) => {
    const isOwnHand = seat === table.you && hasPlayedDeal(table, row);
    const name = isOwnHand ? "You" : row.names[seat];
    const replay = () => createReplayTable({ game: String(table.game), deal: row.number, seat });
    return h(
      "div",
      { role: "group", "aria-label": name },
      h("strong", null, name),
      h(HandDiagram, { cards, markedCards: passed[seat] }),
      passed[seat].length > 0 &&
        h(
          "p",
          { class: "muted" },
          `${capitalize(row.passing)}: `,
          h(CardChips, { cards: passed[seat] }),
        ),
      hasPlayedDeal(table, row) &&
        h(Button, { variant: "small", onClick: replay }, "Replay this hand"),
    );
  });
  return h("div", { class: "all-hands" }, hands);
}

/** @param {{ position: Position, proof: ShuffleProof, hands: string[][] }} props */
function ShuffleVerification({ position: { table, deal }, proof, hands }) {
  const result = useMemo(
    () => verifyShuffle(proof, hands, getDealObservation(table.id, deal.id)),
    [proof, hands],
  );
  const isFailed = result === "failed";
  return h(
    "p",
    { class: `shuffle-verification ${isFailed ? "error-message" : "muted"}` },
    result !== "unverified" && h(Icon, { name: isFailed ? "close" : "shield" }),
    VERIFICATION_TEXT[result],
  );
}
