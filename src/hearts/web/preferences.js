/** The player's settings and last choice of rules. */

import { readStoredValue, writeStoredValue } from "./storage.js";

/** @import { RulesChoice } from "./protocol.js" */

/** The number is the format's version. theme.js reads this key too. */
const STORAGE_KEY = "hearts.preferences.1";

const DEFAULTS = {
  theme: "auto",
  pack: "two",
  back: "red",
  cloth: "green",
  order: "ascending",
  speed: "normal",
  sound: true,
  playForced: false,
  keys: true,
  preset: "standard",
  /** @type {NonNullable<RulesChoice["options"]>} */
  options: {},
  /** Bot levels, clockwise from the seat on the player's left. @type {string[]} */
  levels: [],
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @returns {Preferences} */
export const getPreferences = () => ({ ...DEFAULTS, ...readStoredValue(STORAGE_KEY) });

/** @returns {Required<RulesChoice>} */
export function getPreferredRules() {
  const { preset, options } = getPreferences();
  return { preset, options };
}

/**
 * Stores `changes` in this browser only, and dispatches in this tab the "storage" event that other
 * tabs receive. For a change that the player makes, call `savePreferences` of session.js.
 * @param {Partial<Preferences>} changes
 */
export function storePreferences(changes) {
  const preferences = { ...getPreferences(), ...changes };
  writeStoredValue(STORAGE_KEY, preferences);
  const newValue = JSON.stringify(preferences);
  dispatchEvent(new StorageEvent("storage", { key: STORAGE_KEY, newValue }));
}
