import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "../../src/hearts/web/state/sha256.js";
import { verifyShuffle } from "../../src/hearts/web/state/shuffle-verification.js";

const PACK = [..."CDHS"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

function shuffle(seed) {
  const entropy = ["abcd", "", "", ""];
  const getHash = (card) => hash("sha256", `${seed}:${entropy.join(",")}:${card}`);
  const order = PACK.toSorted((a, b) => (getHash(a) < getHash(b) ? -1 : 1));
  const hands = [0, 13, 26, 39].map((start) => order.slice(start, start + 13));
  const commitment = hash("sha256", seed);
  const observation = { commitment, seat: 0, hand: hands[0].toReversed(), entropy: "abcd" };
  return { proof: { commitment, seed, entropy }, hands, observation };
}

test("SHA-256 matches the FIPS 180 example, and Node at every padding length", () => {
  assert.equal(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  for (let length = 0; length < 200; length++) {
    const text = `é${"x".repeat(length)}`;
    assert.equal(sha256(text), hash("sha256", text));
  }
});

test("an honest shuffle is verified only if the browser saw the deal begin", () => {
  const { proof, hands, observation } = shuffle("honest");
  assert.equal(verifyShuffle(proof, hands, observation), "verified_with_entropy");
  assert.equal(verifyShuffle(proof, hands, { ...observation, entropy: "other" }), "verified");
  assert.equal(verifyShuffle(proof, hands, undefined), "unverified");
});

test("a consistent proof of another seed fails", () => {
  const { proof, hands } = shuffle("substituted");
  assert.equal(
    verifyShuffle(proof, hands, { ...shuffle("honest").observation, seat: null }),
    "failed",
  );
});

test("a hand that differs from the one held, or from the seed's, fails", () => {
  const { proof, hands, observation } = shuffle("honest");
  assert.equal(verifyShuffle(proof, hands, { ...observation, hand: hands[1] }), "failed");
  assert.equal(
    verifyShuffle(proof, [hands[0], hands[2], hands[1], hands[3]], observation),
    "failed",
  );
  assert.equal(verifyShuffle({ ...proof, commitment: "0" }, hands, undefined), "failed");
});
