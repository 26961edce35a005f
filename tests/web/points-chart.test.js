import assert from "node:assert/strict";
import { test } from "node:test";
import { getGridValues } from "../../src/hearts/web/components/clubs/points-chart.js";

test("the grid has a few round values that cover the maximum", () => {
  assert.deepEqual(getGridValues(0), [0, 1]);
  assert.deepEqual(getGridValues(2.5), [0, 1, 2, 3]);
  assert.deepEqual(getGridValues(25), [0, 10, 20, 30]);
  assert.deepEqual(getGridValues(31_000), [0, 10_000, 20_000, 30_000, 40_000]);
});
