import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../src/hearts/web/api.js";
import {
  createScoreSheetStore,
  listDisplayedDeals,
} from "../../src/hearts/web/state/score-sheet-store.js";

const createError = (status, message = "") => new ApiError(message, { status });

/** Applies deal requests as the server does. An outcome is any value. */
function createServer(id) {
  const retryCallbacks = [];
  const server = {
    sheet: { id, version: 0, deals: [] },
    failure: "",
    async requestJson(method, path, body) {
      if (server.failure === "request") throw createError(0);
      const dealId = path.split("/").at(-1);
      let { deals } = server.sheet;
      const index = deals.findIndex((deal) => deal.id === dealId);
      if (method === "DELETE") deals = deals.filter((deal) => deal.id !== dealId);
      else if (index < 0 && body.index !== deals.length) throw createError(409, "Stale.");
      else
        deals = deals.toSpliced(index < 0 ? deals.length : index, 1, {
          id: dealId,
          outcome: body.outcome,
        });
      server.sheet = { id, version: server.sheet.version + 1, deals };
      if (server.failure === "response") throw createError(0);
      return server.sheet;
    },
    createStore: () =>
      createScoreSheetStore(
        server.sheet,
        server.requestJson,
        () => new Promise((resolve) => retryCallbacks.push(resolve)),
      ),
    async reconnect() {
      await new Promise(setImmediate);
      server.failure = "";
      for (const retry of retryCallbacks.splice(0)) retry();
      await new Promise(setImmediate);
    },
    getOutcomes: () => server.sheet.deals.map(({ outcome }) => outcome),
  };
  return server;
}

for (const failure of ["request", "response"]) {
  test(`deals are entered once and in order after a lost ${failure}`, async () => {
    const server = createServer(failure);
    const store = server.createStore();
    server.failure = failure;
    store.addDeal("first");
    store.addDeal("second");
    await server.reconnect();
    assert.deepEqual(server.getOutcomes(), ["first", "second"]);
    assert.deepEqual(store.getState().changes, []);
    assert.equal(store.getState().isOffline, false);
  });
}

test("unsent deals can be corrected and deleted, and a new page sees them", async () => {
  const server = createServer("edits");
  const store = server.createStore();
  server.failure = "request";
  for (const outcome of ["first", "second", "third"]) store.addDeal(outcome);
  const [first, second] = listDisplayedDeals(store.getState());
  store.changeDeal(first.id, "corrected");
  store.changeDeal(second.id, null);
  const displayed = listDisplayedDeals(server.createStore().getState());
  assert.deepEqual(
    displayed.map(({ outcome }) => outcome),
    ["corrected", "third"],
  );
  await server.reconnect();
  assert.deepEqual(server.getOutcomes(), ["corrected", "third"]);
});

test("a deal that conflicts with another device's is kept until the player decides", async () => {
  const server = createServer("conflict");
  const store = server.createStore();
  await server.requestJson("PUT", "/other", { index: 0, outcome: "theirs" });
  await store.addDeal("mine");
  const [change] = store.getState().changes;
  assert.equal(change.errorMessage, "Stale.");
  store.receiveSheet(server.sheet);
  await store.changeDeal(change.id, change.outcome);
  assert.deepEqual(server.getOutcomes(), ["theirs", "mine"]);
});

test("a late response does not replace a newer sheet", () => {
  const store = createServer("late").createStore();
  store.receiveSheet({ id: "late", version: 2, deals: [] });
  store.receiveSheet({ id: "late", version: 1, deals: [] });
  assert.equal(store.getState().sheet.version, 2);
});
