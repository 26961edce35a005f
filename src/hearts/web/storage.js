/** JSON values in Web Storage. If storage is blocked or full, they last until the page unloads. */

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

/** The values that could not be stored, by key. @type {Map<string, unknown>} */
const unsavedValues = new Map();

/**
 * @param {string} key
 * @param {StorageName} [storageName]
 * @returns {any} undefined if `key` is absent or its value is not JSON
 */
export function readStoredValue(key, storageName = "localStorage") {
  if (unsavedValues.has(key)) return unsavedValues.get(key);
  try {
    return JSON.parse(globalThis[storageName].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {StorageName} [storageName]
 */
export function writeStoredValue(key, value, storageName = "localStorage") {
  try {
    globalThis[storageName].setItem(key, JSON.stringify(value));
    unsavedValues.delete(key);
  } catch {
    unsavedValues.set(key, value);
  }
}
