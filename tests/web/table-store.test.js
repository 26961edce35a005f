import assert from "node:assert/strict";
import { test } from "node:test";
import { canMove, getVisiblePosition } from "../../src/hearts/web/state/selectors.js";
import { INITIAL_STATE, reduce } from "../../src/hearts/web/state/table-store.js";
import { createDeal, createPassingDeal, createTable } from "./fixtures.js";

const display = (deal, table = createTable()) => ({
  type: "display_position",
  position: { table, deal },
});
const choose = (card, isConfirmed = true) => ({ type: "choose_card", card, isConfirmed });
const applyActions = (...actions) =>
  actions.reduce(reduce, { ...INITIAL_STATE, received: createTable() });

test("a chosen card is displayed in the trick before the server confirms it", () => {
  const state = applyActions(display(createDeal()), choose("AC"));
  const position = getVisiblePosition(state);
  assert.deepEqual(state.pendingMove, { type: "play", deal: 1, step: 1, card: "AC" });
  assert.deepEqual(position.deal.trick.at(-1), { seat: 0, card: "AC" });
  assert.deepEqual(position.deal.hand, ["5C", "2H", "QS"]);
  assert.equal(canMove(position), false);
});

test("a second card is ignored while a move is pending", () => {
  assert.equal(
    applyActions(display(createDeal()), choose("AC"), choose("5C")).pendingMove.card,
    "AC",
  );
});

test("a rejected move returns the card to the hand", () => {
  const state = applyActions(display(createDeal()), choose("AC"), { type: "reject_move" });
  assert.deepEqual(getVisiblePosition(state).deal, createDeal());
});

test("a pending move survives a change of seats, and ends when the position advances", () => {
  const state = applyActions(display(createDeal()), choose("AC"), display(createDeal()));
  assert.equal(state.pendingMove.card, "AC");
  assert.equal(reduce(state, display(createDeal({ step: 2, turn: 1 }))).pendingMove, undefined);
});

test("a tap selects a card, and a second tap on the same card plays it", () => {
  const state = applyActions(display(createDeal()), choose("5C", false), choose("AC", false));
  assert.deepEqual(state.selection, ["AC"]);
  assert.equal(state.pendingMove, undefined);
  assert.equal(reduce(state, choose("AC", false)).pendingMove.card, "AC");
});

test("an illegal card gets the server's reason", () => {
  const state = applyActions(display(createDeal()), choose("QS"));
  assert.deepEqual(state.message, { text: "You must follow suit.", rejectedCard: "QS" });
  assert.equal(state.pendingMove, undefined);
});

test("a deselected pass card frees its own slot, and a fourth card is rejected", () => {
  const choices = ["5C", "AC", "2H", "5C", "QS", "5C"].map((card) => choose(card));
  const state = applyActions(display(createPassingDeal()), ...choices);
  assert.deepEqual(state.selection, ["QS", "AC", "2H"]);
  assert.equal(state.message.rejectedCard, "5C");
});

test("an incomplete pass is not sent", () => {
  const state = applyActions(display(createPassingDeal()), choose("QS"), { type: "submit_pass" });
  assert.equal(state.pendingMove, undefined);
  assert.equal(state.message.text, "Choose 3 cards to pass left, to Wren.");
});

test("another seat's pass keeps the selection, and a new deal clears it", () => {
  const state = applyActions(
    display(createPassingDeal()),
    choose("QS"),
    display(createPassingDeal({ waiting: [0] })),
  );
  assert.deepEqual(state.selection, ["QS", "", ""]);
  assert.deepEqual(reduce(state, display(createPassingDeal({ id: 2 }))).selection, []);
});

test("a newcomer cannot move for the seat until the next deal", () => {
  const table = createTable();
  table.seats[0].joins_next_deal = true;
  assert.equal(canMove({ table, deal: createDeal() }), false);
  assert.equal(canMove({ table, deal: createPassingDeal() }), false);
});

test("a hint for an earlier position is discarded", () => {
  const receiveHint = (step) => ({ type: "receive_hint", hint: { deal: 1, step } });
  assert.equal(applyActions(display(createDeal()), receiveHint(0)).hint, undefined);
  assert.equal(applyActions(display(createDeal()), receiveHint(1)).hint.step, 1);
});

test("rejected chat returns to the draft, and a repeated echo is displayed once", () => {
  const submit = { type: "submit_chat", command: { type: "chat", text: "Hello", id: "1" } };
  assert.equal(applyActions(submit, { type: "reject_chat" }).chatDraft, "Hello");
  const echo = { type: "receive_chat", line: { text: "Hello", id: "1", player: "ann" } };
  const state = applyActions(submit, echo, echo);
  assert.deepEqual(state.chatLines, [echo.line]);
  assert.deepEqual(state.pendingChat, []);
  assert.deepEqual(state.unreadChat, []);
});
