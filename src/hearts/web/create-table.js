/** Requests that create a table and then navigate to it. */

import { requestJson } from "./api.js";
import { navigate } from "./navigation.js";
import { getPreferences, getPreferredRules } from "./preferences.js";

/** @import { CreateTableRequest, ReplayRequest, Session, TableReference } from "./protocol.js" */

let isRequestPending = false;

/**
 * Posts `body` to a route that responds with a table, and navigates to that table.
 * A call made while another is pending does nothing, so that a double tap creates one table.
 * @param {string} path
 * @param {object} [body]
 * @throws {import("./api.js").ApiError}
 */
export async function openTable(path, body = {}) {
  if (isRequestPending) return;
  isRequestPending = true;
  try {
    /** @type {TableReference} */
    const { id } = await requestJson("POST", path, body);
    await navigate(`/t/${id}`);
  } finally {
    isRequestPending = false;
  }
}

/** @param {CreateTableRequest} request `rules` defaults to the stored choice */
export const createTable = (request) =>
  openTable("/api/tables", { rules: getPreferredRules(), ...request });

/** @param {ReplayRequest} request */
export const createReplayTable = (request) => openTable("/api/replays", request);

/**
 * Returns the stored bot levels, with the default in place of any that the server does not offer.
 * @param {Session} session
 */
export const getPreferredLevels = ({ levels, default_level }) =>
  getPreferences().levels.map((level) => (levels.includes(level) ? level : default_level));
