/** What this browser contributes to each shuffle, and what it observes before the shuffle's proof. */

import { readStoredValue, writeStoredValue } from "../storage.js";

const ENTROPY_KEY = "hearts.entropy.1";
const OBSERVATIONS_KEY = "hearts.deals.1";
const MAX_ENTRY_COUNT = 60;

/**
 * @typedef {object} DealObservation
 * @property {string} commitment the last one announced before the deal
 * @property {number | null} seat
 * @property {string[]} hand as dealt to `seat`
 * @property {string} [entropy] this browser's contribution
 */

/** Entries are oldest first. @param {string} storageKey */
const readEntries = (storageKey) => new Map(readStoredValue(storageKey) ?? []);

/**
 * Stores `value`, unless `key` is present, and returns the stored value.
 * @template Value
 * @param {string} storageKey
 * @param {string} key
 * @param {Value} value
 * @returns {Value}
 */
function insertEntry(storageKey, key, value) {
  const entries = readEntries(storageKey);
  if (entries.has(key)) return entries.get(key);
  writeStoredValue(storageKey, [...entries, [key, value]].slice(-MAX_ENTRY_COUNT));
  return value;
}

/** Returns 128 random bits in hex. */
export function createRandomId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns this browser's entropy for a commitment. Tabs share it, as the server keeps only a
 * player's first value.
 * @param {string} commitment
 */
export const getEntropy = (commitment) => insertEntry(ENTROPY_KEY, commitment, createRandomId());

/**
 * @param {string} tableId
 * @param {number} dealId
 * @param {Omit<DealObservation, "entropy">} observation
 */
export function saveDealObservation(tableId, dealId, observation) {
  const entropy = readEntries(ENTROPY_KEY).get(observation.commitment);
  insertEntry(OBSERVATIONS_KEY, `${tableId}:${dealId}`, { ...observation, entropy });
}

/**
 * @param {string} tableId
 * @param {number} dealId
 * @returns {DealObservation | undefined} undefined if this browser did not see the deal begin
 */
export const getDealObservation = (tableId, dealId) =>
  readEntries(OBSERVATIONS_KEY).get(`${tableId}:${dealId}`);
