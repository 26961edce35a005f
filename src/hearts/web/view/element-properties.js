/** Applies the props of a virtual node to its element. */

/** The user can change these, so they are compared with the element and not with the old props. */
const LIVE_PROPERTIES = ["value", "checked"];
const RESERVED_PROPS = new Set(["children", "ref", ...LIVE_PROPERTIES]);

/**
 * @param {ElementCSSInlineStyle} element
 * @param {Record<string, unknown>} previous
 * @param {Record<string, unknown>} next
 */
function updateStyle({ style }, previous, next) {
  for (const name of Object.keys({ ...previous, ...next })) {
    if (previous[name] === next[name]) continue;
    const text = String(next[name] ?? "");
    if (name.startsWith("--")) style.setProperty(name, text);
    else Reflect.set(style, name, text);
  }
}

/**
 * @param {Element} element
 * @param {string} name Such as "onClick" or "onPointerDownCapture".
 * @param {EventListener | undefined} previous
 * @param {EventListener | undefined} next
 */
function updateListener(element, name, previous, next) {
  const isCapture = name.endsWith("Capture") && !name.endsWith("PointerCapture");
  const type = name.slice("on".length, isCapture ? -"Capture".length : undefined).toLowerCase();
  if (previous) element.removeEventListener(type, previous, isCapture);
  if (next) element.addEventListener(type, next, isCapture);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function updateAttribute(element, name, value) {
  const isTextual = /^(aria|data)-/.test(name);
  if (typeof value === "boolean" && typeof Reflect.get(element, name) === "boolean") {
    Reflect.set(element, name, value);
  } else if (value === null || value === undefined || (value === false && !isTextual)) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !isTextual ? "" : String(value));
  }
}

/**
 * Updates the attributes, style and listeners that differ between `previous` and `next`.
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, any>} previous
 * @param {Record<string, any>} next
 */
export function updateProperties(element, previous, next) {
  for (const name of Object.keys({ ...previous, ...next })) {
    if (previous[name] === next[name] || RESERVED_PROPS.has(name)) continue;
    if (name === "style") updateStyle(element, previous.style || {}, next.style || {});
    else if (/^on[A-Z]/.test(name)) updateListener(element, name, previous[name], next[name]);
    else updateAttribute(element, name, next[name]);
  }
}

/**
 * Sets `value` and `checked`. A select needs its options first, so this runs after the children.
 * @param {Element} element
 * @param {Record<string, any>} props
 */
export function updateLiveProperties(element, props) {
  for (const name of LIVE_PROPERTIES) {
    const value = props[name];
    if (value === undefined || value === null) continue;
    // Assigning an equal value would move the caret. An option's value defaults to its text.
    const isEqual = String(Reflect.get(element, name)) === String(value);
    if (
      !isEqual ||
      !(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    ) {
      Reflect.set(element, name, value);
    }
  }
}
