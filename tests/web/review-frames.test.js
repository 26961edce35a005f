import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createDealFrames,
  createLineFrames,
  findDecisionFrame,
} from "../../src/hearts/web/components/coach/review-frames.js";

const createPlays = (leader, cards) =>
  cards.split(" ").map((card, index) => ({ seat: (leader + index) % 3, card }));

const UNFINISHED_DEAL = {
  names: ["A", "B", "C"],
  passing: "left",
  hand_size: 2,
  is_passing: false,
  scores: null,
  trick: createPlays(2, "5D"),
  reveal: {
    dealt: [["2C", "9S"], [], []],
    played: [["2C", "3D"], [], []],
    tricks: [{ cards: createPlays(0, "2C 4H AC"), taker: 2, points: 1 }],
  },
};

test("an unfinished deal ends in the frame of its open decision", () => {
  const frames = createDealFrames(UNFINISHED_DEAL);
  assert.deepEqual(frames[findDecisionFrame(frames, null)].hands[0], ["2C", "9S"]);
  assert.equal(frames[findDecisionFrame(frames, 3)].next.card, "5D");
  assert.equal(findDecisionFrame(frames, 4), frames.length - 1);
  const { title, hands, cardCounts, points } = frames.at(-1);
  assert.deepEqual(
    { title, hands, cardCounts, points },
    { title: "Trick 2", hands: [["3D"], [], []], cardCounts: [1, 1, 0], points: [0, 0, 1] },
  );
});

test("a record that stops within the pass has one frame", () => {
  assert.equal(createDealFrames({ ...UNFINISHED_DEAL, is_passing: true }).length, 1);
});

test("a line starts at its decision, within a trick, and adds to the points so far", () => {
  const line = {
    hands: [
      ["KS", "2H"],
      ["QS", "3H"],
      ["4S", "4H"],
    ],
    tricks: [
      { leader: 2, cards: ["4S", "KS", "QS"], winner: 0, points: 13 },
      { leader: 0, cards: ["2H", "3H", "4H"], winner: 2, points: 3 },
    ],
    key_trick: 0,
  };
  const { frames, keyIndex } = createLineFrames(line, 46, [1, 0, 0]);
  assert.equal(frames[0].title, "Trick 16");
  assert.deepEqual(frames[0].trick, [{ seat: 2, card: "4S" }]);
  assert.deepEqual(frames[0].next, { seat: 0, card: "KS" });
  assert.deepEqual(frames[keyIndex].points, [14, 0, 0]);
  assert.deepEqual(frames.at(-1).cardCounts, [0, 0, 0]);
});
