/** Hooks that the screens of clubs and evenings share. */

import { getApiErrorMessage, requestJson } from "../../api.js";
import { useEffect, useRef, useState } from "../../view/index.js";

/**
 * Fetches `path` every `intervalMs` while the page is visible, and keeps the last response.
 * `setValue` stores a newer value, which a request that is already under way cannot overwrite.
 * @template Value
 * @param {string} path
 * @param {Value} initialValue if undefined, the first request is sent at once
 * @param {number} intervalMs
 */
export function usePolling(path, initialValue, intervalMs) {
  const [result, setResult] = useState({ value: initialValue, errorMessage: "" });
  const requestCount = useRef(0);
  const refresh = async () => {
    const requestNumber = ++requestCount.current;
    try {
      /** @type {Value} */
      const value = await requestJson("GET", path);
      if (requestNumber === requestCount.current) setResult({ value, errorMessage: "" });
    } catch (error) {
      const errorMessage = getApiErrorMessage(error);
      if (requestNumber === requestCount.current) setResult((old) => ({ ...old, errorMessage }));
    }
  };
  useEffect(() => {
    const controller = new AbortController();
    let timer = 0;
    const poll = async () => {
      if (!document.hidden) await refresh();
      if (!controller.signal.aborted) timer = setTimeout(poll, intervalMs);
    };
    timer = setTimeout(poll, initialValue === undefined ? 0 : intervalMs);
    document.addEventListener("visibilitychange", refresh, { signal: controller.signal });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [path]);
  /** @param {Value} value */
  const setValue = (value) => {
    requestCount.current++;
    setResult({ value, errorMessage: "" });
  };
  return { ...result, setValue, refresh };
}

/**
 * Returns a function that calls `action`, unless an earlier call is pending, as after a double tap.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} action
 */
export function useExclusiveAction(action) {
  const isPending = useRef(false);
  return async (/** @type {Arguments} */ ...args) => {
    if (isPending.current) return;
    isPending.current = true;
    try {
      await action(...args);
    } finally {
      isPending.current = false;
    }
  };
}
