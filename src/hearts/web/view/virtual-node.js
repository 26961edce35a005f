/** Descriptions of elements and components, which `render` turns into DOM nodes. */

/**
 * @typedef {object} VNode
 * @property {string | FunctionComponent<any>} type
 * @property {Record<string, any>} props
 * @property {unknown} key
 */
/** @typedef {VNode | string | number | boolean | null | undefined} ComponentChild */
/** @typedef {ComponentChild | readonly any[]} ComponentChildren */
/**
 * @template [Props={}]
 * @typedef {(props: Props & { children?: ComponentChildren }) => ComponentChildren} FunctionComponent
 */
/**
 * @template Value
 * @typedef {{ current: Value | null } | ((value: Value | null) => void) | null} Ref
 */

/**
 * Describes an element with the tag name `type`, or an instance of the component `type`.
 * The prop `key` identifies the node among its siblings.
 * @type {{
 *   (type: string, props?: Record<string, any> | null, ...children: ComponentChildren[]): VNode,
 *   <Props>(type: FunctionComponent<Props>, props?: (Props & { key?: unknown }) | null,
 *     ...children: ComponentChildren[]): VNode,
 * }}
 */
export const h = createVirtualNode;

/**
 * @param {VNode["type"]} type
 * @param {any} [properties]
 * @param {...ComponentChildren} children
 * @returns {VNode}
 */
function createVirtualNode(type, properties, ...children) {
  const { key, ...props } = properties ?? {};
  if (children.length > 0) props.children = children.length === 1 ? children[0] : children;
  return { type, props, key };
}

/**
 * Groups its children without an element.
 * @param {{ children?: ComponentChildren }} props
 */
export function Fragment({ children }) {
  return children;
}

export const PORTAL_TYPE = "#portal";
export const TEXT_TYPE = "#text";

/**
 * Describes `children` that are appended to `container` instead of to their parent.
 * @param {ComponentChildren} children
 * @param {Element} container
 * @returns {VNode}
 */
export function createPortal(children, container) {
  return { type: PORTAL_TYPE, props: { children, container }, key: container };
}

/**
 * Returns `child` as a node, or null if it renders nothing.
 * @param {ComponentChildren} child
 * @returns {VNode | null}
 */
export function normalizeChild(child) {
  if (child === null || child === undefined || typeof child === "boolean") return null;
  if (Array.isArray(child)) return { type: Fragment, props: { children: child }, key: undefined };
  if (typeof child === "object") return /** @type {VNode} */ (child);
  return { type: TEXT_TYPE, props: { text: String(child) }, key: undefined };
}

/**
 * @template Value
 * @param {Ref<Value> | undefined} ref
 * @param {Value | null} value
 */
export function assignRef(ref, value) {
  if (typeof ref === "function") ref(value);
  else if (ref) ref.current = value;
}
