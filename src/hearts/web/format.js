/** English formatting of lists and numbers. */

const listFormat = new Intl.ListFormat("en-GB");

/** "A, B and C". @param {string[]} items */
export const joinList = (items) => listFormat.format(items);

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Formats a number with U+2212 as its minus sign. @param {number} points */
export const formatScore = (points) => String(points).replace("-", "−");

/** "+3", "0", "−10". @param {number} points */
export const formatSigned = (points) => (points > 0 ? `+${points}` : formatScore(points));

/** Formats a number to one decimal place, never as "−0.0". @param {number} points */
export const formatTenths = (points) =>
  points
    .toFixed(1)
    .replace(/^-(?=0\.0$)/, "")
    .replace("-", "−");

/**
 * "1 point", "3 points", "−10 points".
 * @param {number} count
 * @param {string} noun
 */
export const pluralize = (count, noun) => `${formatScore(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "same" or "+1.2". @param {number} cost expected points lost against the best move */
export const formatCost = (cost) => (cost < 0.05 ? "same" : `+${cost.toFixed(1)}`);
