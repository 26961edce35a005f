/** Requests about a deal under review. */

import { getApiErrorMessage, requestJson } from "../../api.js";
import { useLayoutEffect, useState } from "../../view/index.js";

/** @import { DealReview, SeatReview } from "../../protocol.js" */

/**
 * @typedef {object} DealReference
 * @property {string} id of a game, or with `isUpload` of a record
 * @property {number} deal counting from 0
 * @property {boolean} [isUpload]
 *
 * @typedef {SeatReview & { errorMessage?: string, retry: () => void }} ReviewProgress
 */

/** @param {DealReference} reference */
export const getDealApiPath = ({ id, deal, isUpload }) =>
  `/api/${isUpload ? "records" : "games"}/${id}/deals/${deal}`;

/** The path of the review screen. @param {DealReference} reference */
export const getReviewPath = ({ id, deal, isUpload }) =>
  `/${isUpload ? "records" : "review"}/${id}/${deal + 1}`;

/** @type {(reference: DealReference) => Promise<DealReview>} */
export const fetchDeal = (reference) => requestJson("GET", getDealApiPath(reference));

/** @type {SeatReview} */
const EMPTY_REVIEW = { verdicts: [], par: null, is_complete: false };

/**
 * Returns the review of `seat` so far, and renders again as more of it arrives.
 * @param {DealReference} reference
 * @param {number} seat
 * @returns {ReviewProgress}
 */
export function useSeatReview(reference, seat) {
  const path = `${getDealApiPath(reference)}/seats/${seat}/review`;
  const [review, setReview] = useState(EMPTY_REVIEW);
  const [errorMessage, setErrorMessage] = useState(/** @type {string | undefined} */ (undefined));
  useLayoutEffect(() => setReview(EMPTY_REVIEW), [path]);
  useLayoutEffect(() => {
    if (review.is_complete || errorMessage) return undefined;
    let isCurrent = true;
    /** @type {Promise<SeatReview>} */
    const request = requestJson("GET", `${path}?after=${review.verdicts.length}`);
    request.then(
      (more) =>
        isCurrent && setReview({ ...more, verdicts: [...review.verdicts, ...more.verdicts] }),
      (error) => isCurrent && setErrorMessage(getApiErrorMessage(error)),
    );
    return () => {
      isCurrent = false;
    };
  }, [path, review, errorMessage]);
  return { ...review, errorMessage, retry: () => setErrorMessage(undefined) };
}
