/** General-purpose hooks. */

import { getApiErrorMessage } from "../api.js";
import { getPreferences } from "../preferences.js";
import { useLayoutEffect, useRef, useState } from "../view/index.js";

let idCount = 0;

/** Returns an element id that is unique in the document, and constant for the component. */
export const useUniqueId = () => useState(() => `id${++idCount}`)[0];

/**
 * Listens on `window` while the component is mounted.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener the latest one passed is called
 */
export function useWindowEvent(type, listener) {
  const listenerRef = useRef(listener);
  listenerRef.current = listener;
  useLayoutEffect(() => {
    /** @param {WindowEventMap[Type]} event */
    const handleEvent = (event) => listenerRef.current(event);
    addEventListener(type, handleEvent);
    return () => removeEventListener(type, handleEvent);
  }, [type]);
}

/** Returns the preferences, and renders again when any tab changes them. */
export function usePreferences() {
  const [preferences, setPreferences] = useState(getPreferences);
  useWindowEvent("storage", () => setPreferences(getPreferences()));
  return preferences;
}

/** @param {string} title */
export function useDocumentTitle(title) {
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
}

/**
 * Returns a store's state, and renders again when it changes.
 * @template State
 * @param {{ getState(): State, subscribe(listener: (state: State) => void): () => void }} store
 */
export function useStoreState(store) {
  const [, setState] = useState(store.getState);
  useLayoutEffect(() => store.subscribe(setState), [store]);
  return store.getState();
}

/**
 * Calls `load` whenever `key` changes. The result of an earlier call is discarded.
 * @template Value
 * @param {() => Promise<Value>} load
 * @param {unknown} key
 * @returns {{ value?: Value, errorMessage?: string }} empty until the first call settles
 */
export function useRequest(load, key) {
  const [result, setResult] = useState({});
  useLayoutEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setResult({ value }),
      (error) => isCurrent && setResult({ errorMessage: getApiErrorMessage(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [key]);
  return result;
}
