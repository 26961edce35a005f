/** A deal that is being entered on a score sheet. Everything is indexed by team, not by seat. */

import { getCardName } from "../cards.js";

/** @import { DealOutcome, ScoreSheetState } from "../protocol.js" */

/**
 * @typedef {object} DealDraft
 * @property {Record<string, number>} teamByCard the special cards, and hearts that have own values
 * @property {(number | null)[]} heartCounts null until entered
 * @property {number} activeTeam whose hearts the keypad enters
 * @property {number[]} tricklessTeams
 * @property {boolean} isRevoke
 * @property {number | null} revokingTeam
 *
 * @typedef {Pick<ScoreSheetState, "form" | "teams" | "names">} SheetLayout
 */

/** @param {(number | null)[]} counts */
const sumCounts = (counts) =>
  counts.reduce((/** @type {number} */ sum, count) => sum + (count ?? 0), 0);

/** @param {SheetLayout} sheet @returns {DealDraft} */
export const createDraft = ({ teams }) => ({
  teamByCard: {},
  heartCounts: teams.map(() => null),
  activeTeam: 0,
  tricklessTeams: [],
  isRevoke: false,
  revokingTeam: null,
});

/**
 * Returns the draft for correcting `outcome`. The last team's hearts follow from the others'.
 * @param {SheetLayout} sheet
 * @param {DealOutcome} outcome
 * @returns {DealDraft}
 */
export function convertToDraft(
  sheet,
  { taken_cards, heart_counts, trickless_seats, revoking_seat },
) {
  const { teams } = sheet;
  /** @param {number} seat */
  const findTeam = (seat) => teams.findIndex((seats) => seats.includes(seat));
  const cardEntries = taken_cards.flatMap((cards, seat) =>
    cards.map((card) => [card, findTeam(seat)]),
  );
  return {
    teamByCard: Object.fromEntries(cardEntries),
    heartCounts: teams.map((seats, team) =>
      heart_counts && team < teams.length - 1
        ? sumCounts(seats.map((seat) => heart_counts[seat]))
        : null,
    ),
    activeTeam: 0,
    tricklessTeams: [...teams.keys()].filter((team) =>
      teams[team].every((seat) => trickless_seats.includes(seat)),
    ),
    isRevoke: revoking_seat !== null,
    revokingTeam: revoking_seat === null ? null : findTeam(revoking_seat),
  };
}

/** @type {(sheet: SheetLayout, draft: DealDraft, heart: string) => number} */
export const getHeartTeam = ({ teams }, { teamByCard }, heart) =>
  teamByCard[heart] ?? teams.length - 1;

/**
 * Returns each team's hearts: as entered, as implied by the others', or null.
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 */
export function getHeartCounts(sheet, draft) {
  const { hearts, are_hearts_counted } = sheet.form;
  if (!are_hearts_counted) {
    return sheet.teams.map(
      (_, team) => hearts.filter((heart) => getHeartTeam(sheet, draft, heart) === team).length,
    );
  }
  const remainder = hearts.length - sumCounts(draft.heartCounts);
  const missingCount = draft.heartCounts.filter((count) => count === null).length;
  const isImplied = remainder === 0 || (remainder > 0 && missingCount === 1);
  return draft.heartCounts.map((count) => count ?? (isImplied ? remainder : null));
}

/**
 * Gives `count` hearts to the active team, and activates the next team whose count is unknown.
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 * @param {number} count
 * @returns {DealDraft}
 */
export function enterHeartCount(sheet, draft, count) {
  const entered = { ...draft, heartCounts: draft.heartCounts.with(draft.activeTeam, count) };
  const counts = getHeartCounts(sheet, entered);
  const laterTeams = counts.map((_, offset) => (draft.activeTeam + offset) % counts.length);
  const nextTeam = laterTeams.find((team) => counts[team] === null);
  const isExceeded = sumCounts(counts) > sheet.form.hearts.length;
  return { ...entered, activeTeam: isExceeded ? draft.activeTeam : (nextTeam ?? draft.activeTeam) };
}

/**
 * Gives `heart` to the active team or, if that team has it, back to the last team.
 * @param {DealDraft} draft
 * @param {string} heart
 * @returns {DealDraft}
 */
export function toggleHeart(draft, heart) {
  const { [heart]: previousTeam, ...teamByCard } = draft.teamByCard;
  if (previousTeam !== draft.activeTeam) teamByCard[heart] = draft.activeTeam;
  return { ...draft, teamByCard };
}

/**
 * Returns the teams to ask whether they took a trick: those without a scoring card, if it matters.
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 */
export function listPossiblyTricklessTeams(sheet, draft) {
  const { asks_trickless, hearts, special_cards } = sheet.form;
  const counts = getHeartCounts(sheet, draft);
  const isAsked =
    asks_trickless === "always" || (asks_trickless !== "never" && counts.includes(hearts.length));
  const takers = special_cards.map((card) => draft.teamByCard[card]);
  return [...counts.keys()].filter(
    (team) => isAsked && counts[team] === 0 && !takers.includes(team),
  );
}

/**
 * Returns why the entered heart counts cannot be right, or "".
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 */
export function findHeartCountError(sheet, draft) {
  const counts = getHeartCounts(sheet, draft);
  const total = sumCounts(counts);
  const expectedTotal = sheet.form.hearts.length;
  const isWrong = total > expectedTotal || (total < expectedTotal && !counts.includes(null));
  return isWrong ? `There are ${expectedTotal} hearts, but these add up to ${total}.` : "";
}

/**
 * Returns why `draft` cannot be saved, or "". The server checks the outcome again.
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 */
export function findDraftError(sheet, draft) {
  if (draft.isRevoke) return draft.revokingTeam === null ? "Say who revoked." : "";
  const missingCard = sheet.form.special_cards.find((card) => !(card in draft.teamByCard));
  if (missingCard) return `Say who took the ${getCardName(missingCard)}.`;
  const isIncomplete = getHeartCounts(sheet, draft).includes(null);
  return (
    findHeartCountError(sheet, draft) || (isIncomplete ? "Say how many hearts each took." : "")
  );
}

/**
 * Returns the outcome of a complete `draft`. A team's cards go to its first seat.
 * @param {SheetLayout} sheet
 * @param {DealDraft} draft
 * @returns {DealOutcome}
 */
export function convertToOutcome(sheet, draft) {
  const { form, names, teams } = sheet;
  if (draft.isRevoke) {
    const [revoking_seat] = teams[draft.revokingTeam ?? 0];
    return { taken_cards: [], heart_counts: null, trickless_seats: [], revoking_seat };
  }
  const teamBySeat = names.map((_, seat) => teams.findIndex(([firstSeat]) => firstSeat === seat));
  const counts = getHeartCounts(sheet, draft);
  const namedHearts = form.are_hearts_counted ? [] : form.hearts;
  const tricklessTeams = listPossiblyTricklessTeams(sheet, draft).filter((team) =>
    draft.tricklessTeams.includes(team),
  );
  return {
    taken_cards: teamBySeat.map((team) => [
      ...form.special_cards.filter((card) => draft.teamByCard[card] === team),
      ...namedHearts.filter((heart) => getHeartTeam(sheet, draft, heart) === team),
    ]),
    heart_counts: form.are_hearts_counted ? teamBySeat.map((team) => counts[team] ?? 0) : null,
    trickless_seats: tricklessTeams.flatMap((team) => teams[team]),
    revoking_seat: null,
  };
}
