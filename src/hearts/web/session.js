/** The player's session and profile. Preferences are stored here and copied to the server. */

import { requestJson } from "./api.js";
import { getPreferences, storePreferences } from "./preferences.js";
import { readStoredValue, writeStoredValue } from "./storage.js";

/** @import { Preferences } from "./preferences.js" */
/** @import { Profile, ProfileUpdate, Session } from "./protocol.js" */

/** True while this browser has preferences that the server has not received. */
const UNSYNCED_KEY = "hearts.preferences-unsynced.1";

let changeCount = 0;
/** Uploads are chained, so that they cannot arrive out of order. */
let lastUpload = Promise.resolve();

/**
 * Fetches the session, and applies preferences that were changed on another device.
 * @throws {import("./api.js").ApiError}
 */
export async function fetchSession() {
  const initialChangeCount = changeCount;
  const wasUnsynced = readStoredValue(UNSYNCED_KEY);
  /** @type {Session} */
  const session = await requestJson("GET", "/api/session");
  const { preferences } = session.profile;
  if (changeCount !== initialChangeCount) return session;
  if (wasUnsynced) uploadPreferences();
  else if (Object.keys(preferences).length) storePreferences(preferences);
  else if (session.tables.length) uploadPreferences();
  return session;
}

/**
 * @param {ProfileUpdate} update
 * @returns {Promise<Profile>}
 */
export const updateProfile = (update) => requestJson("PUT", "/api/player", update);

/** Applies `changes` now, and uploads them in the background. @param {Partial<Preferences>} changes */
export function savePreferences(changes) {
  changeCount++;
  storePreferences(changes);
  writeStoredValue(UNSYNCED_KEY, true);
  uploadPreferences();
}

/** Lets the next `fetchSession` replace this browser's preferences, as after signing in. */
export const discardUnsyncedPreferences = () => writeStoredValue(UNSYNCED_KEY, false);

function uploadPreferences() {
  const uploadedChangeCount = changeCount;
  const upload = async () => {
    if (changeCount !== uploadedChangeCount) return;
    await updateProfile({ preferences: getPreferences() });
    if (changeCount === uploadedChangeCount) writeStoredValue(UNSYNCED_KEY, false);
  };
  // After a failure, the next `fetchSession` retries.
  lastUpload = lastUpload.then(upload).catch(() => {});
}
