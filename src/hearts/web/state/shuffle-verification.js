/** Checks a shuffle's proof, by the method that the server's protocol package documents. */

import { sha256 } from "./sha256.js";

/** @import { ShuffleProof } from "../protocol.js" */
/** @import { DealObservation } from "./shuffle-records.js" */

/** @type {(a: string[], b: string[]) => boolean} */
const haveSameCards = (a, b) => a.toSorted().join() === b.toSorted().join();

/**
 * @param {ShuffleProof} proof
 * @param {string[][]} dealtHands by seat, as revealed
 * @param {DealObservation} [observation]
 * @returns {"failed" | "unverified" | "verified" | "verified_with_entropy"} "unverified" if the proof
 *   is consistent but there is no `observation` to compare it with
 */
export function verifyShuffle({ commitment, seed, entropy }, dealtHands, observation) {
  const key = `${seed}:${entropy.join(",")}`;
  const cardsByHash = new Map(dealtHands.flat().map((card) => [sha256(`${key}:${card}`), card]));
  const pack = [...cardsByHash].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, card]) => card);
  const followsFromSeed = dealtHands.every((hand, seat) =>
    haveSameCards(hand, pack.slice(seat * hand.length, (seat + 1) * hand.length)),
  );
  if (sha256(seed) !== commitment || !followsFromSeed) return "failed";
  if (!observation) return "unverified";
  if (observation.commitment !== commitment) return "failed";
  const { seat, hand } = observation;
  if (seat === null) return "verified";
  if (!haveSameCards(hand, dealtHands[seat])) return "failed";
  return entropy[seat] === observation.entropy ? "verified_with_entropy" : "verified";
}
