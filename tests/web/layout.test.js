import assert from "node:assert/strict";
import { test } from "node:test";
import { sortHand } from "../../src/hearts/web/cards.js";
import { Layout } from "../../src/hearts/web/table/layout.js";

/** Yields a hand for every distribution of 13 cards whose longest suit has at most 8. */
function* generateHands() {
  for (let code = 0; code < 9 ** 4; code++) {
    const lengths = [...code.toString(9).padStart(4, "0")].map(Number);
    if (lengths.reduce((sum, length) => sum + length) !== 13) continue;
    const suits = lengths.map((length, index) =>
      [..."23456789".slice(0, length)].map((rank) => rank + "CDSH"[index]),
    );
    yield sortHand(suits.flat());
  }
}

for (const [width, height] of [
  [320, 520],
  [360, 594],
  [390, 700],
]) {
  test(`at ${width} px each suit is in one row, and each card has 24 px on screen`, () => {
    const layout = new Layout(width, height, 4, 13);
    for (const hand of generateHands()) {
      const boxes = layout.getHandPlacements(hand).map(({ hitBox }) => hitBox);
      for (const [index, box] of boxes.entries()) {
        const firstOfSuit = hand.findIndex((card) => card[1] === hand[index][1]);
        assert.equal(box.top, boxes[firstOfSuit].top, hand.join(" "));
        assert.ok(
          box.width >= 24 && box.left >= 0 && box.left + box.width <= width,
          hand.join(" "),
        );
      }
    }
  });
}
