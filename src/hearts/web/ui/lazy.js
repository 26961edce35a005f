/** Loading modules and their style sheets on demand. */

import { ApiError, getApiErrorMessage, requestJson, UNREACHABLE_MESSAGE } from "../api.js";
import { h, useEffect, useState } from "../view/index.js";
import { showToast } from "./notifications.js";

/** @import { FunctionComponent } from "../view/index.js" */

const RETRY_DELAY_MS = 2000;

/** By URL. @type {Map<string, Promise<unknown>>} */
const stylesheetLoads = new Map();

/** @param {URL} url */
function loadStylesheet({ href }) {
  const load =
    stylesheetLoads.get(href) ??
    new Promise((resolve, reject) => {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
      link.onload = resolve;
      link.onerror = (event) => {
        stylesheetLoads.delete(href);
        link.remove();
        reject(event);
      };
      document.head.append(link);
    });
  stylesheetLoads.set(href, load);
  return load;
}

/**
 * Imports a module, then loads the URLs that it exports as `stylesheets`.
 * @template {object} Module
 * @param {() => Promise<Module>} importModule
 * @throws {ApiError} if a download fails; an error in the module's own code is rethrown
 */
export async function loadModule(importModule) {
  try {
    const module = await importModule();
    const { stylesheets = [] } = /** @type {{ stylesheets?: URL[] }} */ (module);
    await Promise.all(stylesheets.map(loadStylesheet));
    return module;
  } catch (cause) {
    if (cause instanceof Error && !(cause instanceof TypeError)) throw cause;
    throw new ApiError(UNREACHABLE_MESSAGE, { cause });
  }
}

/**
 * Calls `load` until it succeeds or `signal` aborts.
 * @param {() => Promise<void>} load
 * @param {AbortSignal} signal
 */
async function loadWithRetries(load, signal) {
  let isServerReachable = false;
  while (!signal.aborted) {
    try {
      return await load();
    } catch (error) {
      // Some browsers cache a failed import, and an upgrade removes the previous build's files.
      if (isServerReachable) return location.reload();
      showToast(getApiErrorMessage(error));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    isServerReachable = await requestJson("GET", "/api/session").then(Boolean, () => false);
  }
}

/**
 * Returns a component that renders nothing until the module's default export has loaded.
 * Its `preload` method starts the download early.
 * @template {object} Props
 * @param {() => Promise<{ default: FunctionComponent<Props> }>} importModule
 */
export function createLazyComponent(importModule) {
  /** @type {FunctionComponent<Props> | undefined} */
  let component;
  const preload = async () => {
    component = (await loadModule(importModule)).default;
  };
  /** @param {Props} props */
  function LazyComponent(props) {
    const [, setIsLoaded] = useState(false);
    const hasComponent = Boolean(component);
    useEffect(() => {
      if (hasComponent) return;
      const controller = new AbortController();
      loadWithRetries(preload, controller.signal).then(() => setIsLoaded(true));
      return () => controller.abort();
    }, [hasComponent]);
    return component ? h(component, props) : null;
  }
  return Object.assign(LazyComponent, { preload });
}
