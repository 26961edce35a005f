import assert from "node:assert/strict";
import { test } from "node:test";
import { getDealObservation } from "../../src/hearts/web/state/shuffle-records.js";
import { TableController } from "../../src/hearts/web/state/table-controller.js";
import {
  createDeal,
  createPassingDeal,
  createSocketFactory,
  createTable,
  flushPromises,
} from "./fixtures.js";

const createSnapshot = (deal, chat = []) => ({
  type: "snapshot",
  table: createTable(),
  deal,
  chat,
});

function startController(context, deal = createDeal()) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { sockets, createSocket } = createSocketFactory();
  const toasts = [];
  const ignore = () => {};
  const controller = new TableController(context.name, {
    createSocket,
    fetchRules: async () => ({}),
    isHidden: () => false,
    showToast: (text) => toasts.push(text),
    checkBuild: ignore,
    announce: ignore,
    playSound: ignore,
    onPause: ignore,
  });
  controller.connect();
  sockets[0].receive(createSnapshot(deal));
  const { actions, store } = controller;
  const playAce = () => actions.dispatch({ type: "choose_card", card: "AC", isConfirmed: true });
  const disconnect = () => sockets.at(-1).onclose({ code: 1006 });
  return { controller, actions, store, sockets, toasts, playAce, disconnect };
}

test("a card played while disconnected is sent after the snapshot", (context) => {
  const { controller, sockets, playAce, disconnect } = startController(context);
  disconnect();
  playAce();
  controller.connect();
  sockets[1].receive(createSnapshot(createDeal()));
  assert.deepEqual(sockets[0].getSent("play"), []);
  assert.deepEqual(sockets[1].getSent("play"), [{ type: "play", deal: 1, step: 1, card: "AC" }]);
});

test("a card or chat line that the server received before a disconnection is not sent again", (context) => {
  const { controller, actions, sockets, playAce, disconnect } = startController(context);
  playAce();
  actions.sendChat("Received");
  actions.sendChat("Lost");
  const [receivedLine, lostLine] = sockets[0].getSent("chat");
  disconnect();
  controller.connect();
  sockets[1].receive(createSnapshot(createDeal({ step: 2, turn: 1 }), [receivedLine]));
  assert.deepEqual(sockets[1].getSent("play"), []);
  assert.deepEqual(sockets[1].getSent("chat"), [lostLine]);
});

test("any other command is refused in words while disconnected", (context) => {
  const { actions, toasts, disconnect } = startController(context);
  disconnect();
  assert.equal(actions.send({ type: "ready" }), false);
  assert.match(toasts[0], /^Not sent/);
});

test("a refused card returns with the server's message", (context) => {
  const { store, sockets, playAce } = startController(context);
  playAce();
  sockets[0].receive({ type: "problem", about: "play", code: "storage", message: "Not saved." });
  assert.equal(store.getState().pendingMove, undefined);
  assert.equal(store.getState().message.text, "Not saved.");
});

test("the points of a trick appear only after the trick has been displayed", async (context) => {
  const { actions, store, sockets } = startController(
    context,
    createDeal({ points: [0, 0, 0, 0] }),
  );
  const taken = { cards: [{ seat: 0, card: "AC" }], taker: 0, points: 13 };
  const deal = createDeal({ step: 4, trick: [], last_trick: taken, points: [13, 0, 0, 0] });
  sockets[0].receive({
    type: "update",
    event: { type: "played", seat: 0, card: "AC", taken },
    deal,
  });
  await flushPromises();
  context.mock.timers.tick(340);
  await flushPromises();
  const { displayed } = store.getState();
  assert.deepEqual(displayed.finishedTrick, taken);
  assert.deepEqual(displayed.deal.last_trick, taken);
  assert.equal(displayed.deal.points[0], 0);
  assert.equal(actions.skipPause(), true);
  await flushPromises();
  assert.equal(store.getState().displayed.deal.points[0], 13);
});

test("a deal is recorded with the commitment that preceded it", (context) => {
  const { sockets } = startController(context, null);
  const table = createTable({ next_commitment: "next" });
  const deal = createPassingDeal();
  sockets[0].receive({ type: "update", event: { type: "dealt" }, table, deal });
  const entropy = sockets[0].getSent("entropy")[0].value;
  const expected = { commitment: "commitment", seat: 0, hand: deal.hand, entropy };
  assert.deepEqual(getDealObservation("table", deal.id), expected);
});
