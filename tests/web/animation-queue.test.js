import assert from "node:assert/strict";
import { test } from "node:test";
import { AnimationQueue } from "../../src/hearts/web/state/animation-queue.js";
import { flushPromises } from "./fixtures.js";

function createQueue(context, speed) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const queue = new AnimationQueue(() => speed);
  const log = [];
  const enqueueDelay = (name, method = "wait") =>
    queue.enqueue(async () => {
      await queue[method](1000);
      log.push(name);
    });
  const advanceTime = (durationMs) => {
    context.mock.timers.tick(durationMs);
    return flushPromises();
  };
  return { queue, log, enqueueDelay, advanceTime };
}

test("tasks run in order, with delays scaled by the speed", async (context) => {
  const { log, enqueueDelay, advanceTime } = createQueue(context, "relaxed");
  enqueueDelay("first");
  enqueueDelay("second");
  await advanceTime(1499);
  assert.deepEqual(log, []);
  await advanceTime(1);
  assert.deepEqual(log, ["first"]);
  await advanceTime(1500);
  assert.deepEqual(log, ["first", "second"]);
});

test("at instant speed a reading delay remains, and can be skipped", async (context) => {
  const { queue, log, enqueueDelay, advanceTime } = createQueue(context, "instant");
  enqueueDelay("animation");
  enqueueDelay("reading", "waitSkippable");
  await advanceTime(0);
  assert.deepEqual(log, ["animation"]);
  assert.equal(queue.skip(), true);
  await advanceTime(0);
  assert.deepEqual(log, ["animation", "reading"]);
});

test("clear cancels the running and waiting tasks, but not later ones", async (context) => {
  const { queue, log, enqueueDelay, advanceTime } = createQueue(context, "normal");
  enqueueDelay("running");
  enqueueDelay("waiting");
  assert.equal(queue.skip(), false);
  queue.clear();
  enqueueDelay("later");
  await advanceTime(0);
  await advanceTime(1000);
  assert.deepEqual(log, ["later"]);
});

test("a backlog shortens the delays", (context) => {
  const { queue, enqueueDelay } = createQueue(context, "normal");
  for (let index = 0; index < 14; index++) enqueueDelay(index);
  assert.equal(queue.durationScale, 0.25);
});
