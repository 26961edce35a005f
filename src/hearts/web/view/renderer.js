/**
 * Updates the DOM to match virtual nodes. An element lasts while its type and its key (by default
 * its index) are unchanged, so a render never takes away focus, typed text or a press.
 */

import { updateLiveProperties, updateProperties } from "./element-properties.js";
import { HookState } from "./hooks.js";
import { assignRef, createPortal, normalizeChild, PORTAL_TYPE, TEXT_TYPE } from "./virtual-node.js";

/** @import { ComponentChildren, VNode } from "./virtual-node.js" */

/**
 * A mounted virtual node.
 * @typedef {object} Instance
 * @property {VNode["type"]} type
 * @property {Record<string, any>} props
 * @property {Instance | null} host The nearest ancestor that is an element or a portal.
 * @property {number} depth
 * @property {Map<unknown, Instance>} children By key, in document order.
 * @property {any} [node] The element or text node; for a portal, its container.
 * @property {HookState} [hooks]
 * @property {boolean} [isUnmounted]
 */
/** @typedef {{ refUpdates: (() => void)[], renderedHooks: HookState[] }} Commit */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const NO_PROPS = {};

/** @type {WeakMap<Element, Instance>} */
const rootInstances = new WeakMap();
/** @type {Set<Instance>} */
const staleInstances = new Set();

/**
 * Makes `content` the content of `container`, reusing the nodes of the previous call.
 * @param {ComponentChildren} content
 * @param {Element} container
 */
export function render(content, container) {
  const vnode = createPortal(content, container);
  const root = rootInstances.get(container) ?? createInstance(vnode, null, 0);
  if (!rootInstances.has(container)) container.replaceChildren();
  rootInstances.set(container, root);
  runCommit((commit) => updateInstance(root, vnode.props, commit));
}

/** @param {(commit: Commit) => void} updateDom */
function runCommit(updateDom) {
  /** @type {Commit} */
  const commit = { refUpdates: [], renderedHooks: [] };
  updateDom(commit);
  for (const updateRef of commit.refUpdates) updateRef();
  for (const hooks of commit.renderedHooks) hooks.runEffects(true);
  if (commit.renderedHooks.length === 0) return;
  setTimeout(() => {
    for (const hooks of commit.renderedHooks) hooks.runEffects(false);
  });
}

/** @param {Instance} instance */
function requestRender(instance) {
  if (instance.isUnmounted) return;
  staleInstances.add(instance);
  queueMicrotask(renderStaleInstances);
}

function renderStaleInstances() {
  // Ancestors go first, because rendering one renders its descendants too.
  for (const instance of [...staleInstances].sort((a, b) => a.depth - b.depth)) {
    if (!staleInstances.has(instance)) continue;
    runCommit((commit) => {
      updateInstance(instance, instance.props, commit);
      if (instance.host) arrangeNodes(instance.host);
    });
  }
}

/**
 * @param {VNode} vnode
 * @param {Instance | null} host
 * @param {number} depth
 */
function createInstance({ type, props }, host, depth) {
  /** @type {Instance} */
  const instance = { type, props: NO_PROPS, host, depth, children: new Map() };
  if (typeof type === "function") instance.hooks = new HookState(() => requestRender(instance));
  else if (type === PORTAL_TYPE) instance.node = props.container;
  else if (type === TEXT_TYPE) instance.node = document.createTextNode("");
  else if (type === "svg" || host?.node instanceof SVGElement) {
    instance.node = document.createElementNS(SVG_NAMESPACE, type);
  } else instance.node = document.createElement(type);
  return instance;
}

/**
 * @param {Instance} instance
 * @param {Record<string, any>} props
 * @param {Commit} commit
 */
function updateInstance(instance, props, commit) {
  const { type, node, hooks, props: previous } = instance;
  instance.props = props;
  if (hooks && typeof type === "function") {
    staleInstances.delete(instance);
    updateChildren(
      instance,
      hooks.callComponent(() => type(props)),
      commit,
    );
    if (hooks.slots.length > 0) commit.renderedHooks.push(hooks);
  } else if (type === TEXT_TYPE) {
    if (previous.text !== props.text) node.data = props.text;
  } else {
    if (type !== PORTAL_TYPE) updateProperties(node, previous, props);
    updateChildren(instance, props.children, commit);
    arrangeNodes(instance);
    updateLiveProperties(node, props);
    if (previous.ref !== props.ref) {
      assignRef(previous.ref, null);
      commit.refUpdates.push(() => assignRef(props.ref, node));
    }
  }
}

/**
 * @param {Instance} parent
 * @param {ComponentChildren} content
 * @param {Commit} commit
 */
function updateChildren(parent, content, commit) {
  /** @type {Map<unknown, VNode>} */
  const vnodes = new Map();
  for (const [index, child] of (Array.isArray(content) ? content : [content]).entries()) {
    const vnode = normalizeChild(child);
    const hasUniqueKey = (vnode?.key ?? null) !== null && !vnodes.has(vnode?.key);
    if (vnode) vnodes.set(hasUniqueKey ? vnode.key : `\0${index}`, vnode);
  }
  const previous = parent.children;
  for (const [key, child] of previous) {
    if (vnodes.get(key)?.type !== child.type) unmountInstance(child, true);
  }
  const host = parent.hooks ? parent.host : parent;
  parent.children = new Map();
  for (const [key, vnode] of vnodes) {
    let child = previous.get(key);
    if (!child || child.isUnmounted) child = createInstance(vnode, host, parent.depth + 1);
    parent.children.set(key, child);
    if (child.props !== vnode.props) updateInstance(child, vnode.props, commit);
  }
}

/**
 * @param {Instance} instance
 * @param {boolean} shouldDetach False if an ancestor's element is being detached anyway.
 */
function unmountInstance(instance, shouldDetach) {
  const { type, node, hooks, props } = instance;
  instance.isUnmounted = true;
  staleInstances.delete(instance);
  if (!hooks && props.ref && (typeof props.ref === "function" || props.ref.current === node)) {
    assignRef(props.ref, null);
  }
  hooks?.dispose();
  const isPortal = type === PORTAL_TYPE;
  for (const child of instance.children.values()) {
    unmountInstance(child, isPortal || (shouldDetach && !node));
  }
  if (shouldDetach && !isPortal) node?.remove();
}

/**
 * Returns the top-level DOM nodes below `instance`, in order.
 * @param {Instance} instance
 * @returns {Node[]}
 */
function collectNodes(instance) {
  return [...instance.children.values()].flatMap((child) => {
    if (child.hooks) return collectNodes(child);
    return child.type === PORTAL_TYPE ? [] : [child.node];
  });
}

/**
 * Inserts and reorders the child nodes of `host`. Nodes that other code added stay in place.
 * @param {Instance} host
 */
function arrangeNodes(host) {
  const nodes = new Set(collectNodes(host));
  let cursor = host.node.firstChild;
  for (const node of nodes) {
    while (cursor && !nodes.has(cursor)) cursor = cursor.nextSibling;
    if (node === cursor) cursor = cursor.nextSibling;
    else host.node.insertBefore(node, cursor);
  }
}
