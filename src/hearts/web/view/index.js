/** The view layer: function components with hooks, rendered to the DOM. */

/** @typedef {import("./virtual-node.js").ComponentChildren} ComponentChildren */
/** @typedef {import("./virtual-node.js").VNode} VNode */
/**
 * @template [Props={}]
 * @typedef {import("./virtual-node.js").FunctionComponent<Props>} FunctionComponent
 */
/**
 * @template Value
 * @typedef {import("./virtual-node.js").Ref<Value>} Ref
 */

export {
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "./hooks.js";
export { render } from "./renderer.js";
export { createPortal, Fragment, h } from "./virtual-node.js";
