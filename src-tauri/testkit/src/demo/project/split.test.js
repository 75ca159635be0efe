import assert from "node:assert/strict";
import test from "node:test";
import { split, withTip } from "./split.js";

test("adds a tip", () => {
  assert.equal(withTip(8450, 18), 9971);
});

test("splits an even bill equally", () => {
  assert.deepEqual(split(6000, 3), [2000, 2000, 2000]);
});

test("shares add up to the bill", () => {
  const paid = split(10000, 3).reduce((sum, share) => sum + share);
  assert.equal(paid, 10000);
});
