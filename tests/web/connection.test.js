import assert from "node:assert/strict";
import { test } from "node:test";
import { Connection } from "../../src/hearts/web/state/connection.js";
import { createSocketFactory } from "./fixtures.js";

function connect(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(Math, "random", () => 1);
  const { sockets, createSocket } = createSocketFactory();
  const onClose = context.mock.fn();
  new Connection(createSocket, { onMessage() {}, onDisconnect() {}, onClose }).connect();
  return { sockets, onClose, timers: context.mock.timers };
}

test("the reconnection delay doubles up to 4 s, and a message resets it", (context) => {
  const { sockets, timers } = connect(context);
  const assertReconnectsAfter = (delayMs) => {
    const socketCount = sockets.length;
    sockets.at(-1).onclose({ code: 1006 });
    timers.tick(delayMs - 1);
    assert.equal(sockets.length, socketCount);
    timers.tick(1);
    assert.equal(sockets.length, socketCount + 1);
  };
  for (const delayMs of [250, 500, 1000, 2000, 4000, 4000]) assertReconnectsAfter(delayMs);
  sockets.at(-1).receive({ type: "pong" });
  assertReconnectsAfter(250);
});

test("an idle socket is pinged, and closed if there is no response", (context) => {
  const { sockets, timers } = connect(context);
  sockets[0].receive({ type: "pong" });
  timers.tick(2500);
  assert.deepEqual(sockets[0].sentCommands, [{ type: "ping" }]);
  timers.tick(9000);
  assert.equal(sockets[0].readyState, WebSocket.CLOSED);
});

test("close code 4000 is permanent", (context) => {
  const { sockets, timers, onClose } = connect(context);
  sockets[0].onclose({ code: 4000 });
  timers.tick(60_000);
  assert.equal(sockets.length, 1);
  assert.equal(onClose.mock.callCount(), 1);
});
