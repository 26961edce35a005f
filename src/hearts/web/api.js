/** HTTP requests to the server. */

/** @import { RulesChoice, RulesDescription } from "./protocol.js" */

export const UNREACHABLE_MESSAGE =
  "The Hearts server is not answering. Your games are saved: check your connection, " +
  "or start the server again.";

/** A failed request. `message` is written for the player, and is shown as a toast if uncaught. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {ErrorOptions & { status?: number }} [options] `status` is 0 if there was no response
   */
  constructor(message, options) {
    super(message, options);
    this.status = options?.status ?? 0;
  }
}

/**
 * Sends a request and parses its JSON response.
 * @template [Result=unknown]
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {object} [body] sent as JSON
 * @param {AbortSignal} [signal] an aborted request fails as if the server were unreachable
 * @returns {Promise<Result>} undefined for a response without a body
 * @throws {ApiError} if the server is unreachable or responds with an error status
 */
export async function requestJson(method, path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  let response;
  let result;
  try {
    response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    result = response.status === 204 ? undefined : await response.json();
  } catch (cause) {
    throw new ApiError(UNREACHABLE_MESSAGE, { cause });
  }
  if (!response.ok) throw new ApiError(result.message, { status: response.status });
  return result;
}

/**
 * Returns the message of an `ApiError`, for a `catch` block that displays it.
 * @param {unknown} error
 * @throws `error`, if it is of any other type
 */
export function getApiErrorMessage(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/** Returns the query string that selects `choice` on the rules routes. @param {RulesChoice} choice */
export function formatRulesQuery({ preset = "standard", options = {} }) {
  const pairs = Object.entries(options).map(([name, value]) => [name, String(value ?? "none")]);
  return new URLSearchParams([["preset", preset], ...pairs]).toString();
}

/**
 * @param {RulesChoice} choice
 * @returns {Promise<RulesDescription>}
 */
export const fetchRules = (choice) => requestJson("GET", `/api/rules?${formatRulesQuery(choice)}`);

/** @param {string} tableId */
export const createTableSocket = (tableId) =>
  new WebSocket(`${location.origin.replace("http", "ws")}/ws/${encodeURIComponent(tableId)}`);
