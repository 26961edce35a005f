import assert from "node:assert/strict";
import { test } from "node:test";
import {
  convertToDraft,
  convertToOutcome,
  createDraft,
  enterHeartCount,
  findDraftError,
  getHeartCounts,
  listPossiblyTricklessTeams,
  toggleHeart,
} from "../../src/hearts/web/state/deal-draft.js";

const createSheet = (form = {}, teams = [[0], [1], [2], [3]]) => ({
  names: ["Ann", "Bob", "Cy", "Di"],
  teams,
  form: {
    special_cards: ["QS"],
    hearts: [..."23456789TJQKA"].map((rank) => `${rank}H`),
    are_hearts_counted: true,
    asks_trickless: "never",
    ...form,
  },
});
const enterCounts = (sheet, counts, changes = {}) =>
  counts.reduce((draft, count) => enterHeartCount(sheet, draft, count), {
    ...createDraft(sheet),
    teamByCard: { QS: 1 },
    ...changes,
  });

test("the last count is filled in, and so is every count once all the hearts are given", () => {
  const sheet = createSheet();
  assert.deepEqual(getHeartCounts(sheet, enterCounts(sheet, [4, 2])), [4, 2, null, null]);
  assert.deepEqual(getHeartCounts(sheet, enterCounts(sheet, [4, 2, 0])), [4, 2, 0, 7]);
  assert.deepEqual(
    getHeartCounts(sheet, enterCounts(sheet, [13], { activeTeam: 2 })),
    [0, 0, 13, 0],
  );
  assert.deepEqual(
    getHeartCounts(sheet, enterCounts(sheet, [1, 2, 3], { activeTeam: 2 })),
    [3, 7, 1, 2],
  );
});

test("too many hearts are reported, and the next key corrects the same player", () => {
  const sheet = createSheet();
  assert.match(findDraftError(sheet, enterCounts(sheet, [9, 9])), /add up to 18/);
  assert.deepEqual(getHeartCounts(sheet, enterCounts(sheet, [9, 9, 4])), [9, 4, 0, 0]);
});

test("an incomplete draft names what is missing", () => {
  const sheet = createSheet();
  assert.equal(findDraftError(sheet, createDraft(sheet)), "Say who took the Queen of spades.");
  assert.equal(findDraftError(sheet, enterCounts(sheet, [4])), "Say how many hearts each took.");
  assert.equal(
    findDraftError(sheet, enterCounts(sheet, [], { isRevoke: true })),
    "Say who revoked.",
  );
  assert.equal(findDraftError(sheet, enterCounts(sheet, [4, 2, 0])), "");
});

test("a mark for no tricks is dropped once that player has a scoring card", () => {
  const sheet = createSheet({ asks_trickless: "always" });
  const draft = enterCounts(sheet, [0, 0, 13], { tricklessTeams: [0, 1, 2] });
  assert.deepEqual(listPossiblyTricklessTeams(sheet, draft), [0, 3]);
  assert.deepEqual(convertToOutcome(sheet, draft).trickless_seats, [0]);
});

test("partners are entered as one team, and read back for a correction", () => {
  const sheet = createSheet({ asks_trickless: "if_one_team_has_all_hearts" }, [
    [0, 2],
    [1, 3],
  ]);
  const outcome = convertToOutcome(sheet, enterCounts(sheet, [0], { tricklessTeams: [0] }));
  assert.deepEqual(outcome, {
    taken_cards: [[], ["QS"], [], []],
    heart_counts: [0, 13, 0, 0],
    trickless_seats: [0, 2],
    revoking_seat: null,
  });
  assert.deepEqual(convertToOutcome(sheet, convertToDraft(sheet, outcome)), outcome);
});

test("hearts with their own values go to the last player unless they are picked", () => {
  const sheet = createSheet({ are_hearts_counted: false });
  const draft = ["AH", "2H", "5H", "2H"].reduce(toggleHeart, enterCounts(sheet, []));
  const outcome = convertToOutcome(sheet, draft);
  assert.deepEqual(outcome.taken_cards.slice(0, 3), [["5H", "AH"], ["QS"], []]);
  assert.equal(outcome.taken_cards[3].length, 11);
  assert.deepEqual(convertToOutcome(sheet, convertToDraft(sheet, outcome)), outcome);
});
