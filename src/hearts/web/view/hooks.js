/** State and effects of function components. Each hook is identified by its order of call. */

import { assignRef } from "./virtual-node.js";

/** @import { Ref } from "./virtual-node.js" */

/** @typedef {readonly unknown[] | undefined} Dependencies */
/** @typedef {() => unknown} EffectCallback It may return a function that undoes it. */
/**
 * @typedef {object} HookSlot
 * @property {any} [value]
 * @property {Dependencies} [dependencies]
 * @property {EffectCallback} [pendingEffect]
 * @property {boolean} [isLayoutEffect]
 * @property {unknown} [cleanup]
 */

/** @type {HookState | undefined} */
let currentState;
let slotIndex = 0;

/** The hooks of one mounted component. */
export class HookState {
  /** @type {HookSlot[]} */
  slots = [];

  /** @param {() => void} requestRender */
  constructor(requestRender) {
    this.requestRender = requestRender;
  }

  /**
   * Calls `component`, whose hook calls use this state.
   * @template Result
   * @param {() => Result} component
   */
  callComponent(component) {
    this.runEffects(false);
    currentState = this;
    slotIndex = 0;
    try {
      return component();
    } finally {
      currentState = undefined;
    }
  }

  /** @param {boolean} isLayoutPhase Whether to run the pending layout effects or the others. */
  runEffects(isLayoutPhase) {
    const slots = this.slots.filter(
      (slot) => slot.pendingEffect && slot.isLayoutEffect === isLayoutPhase,
    );
    slots.forEach(runCleanup);
    for (const slot of slots) {
      const effect = slot.pendingEffect;
      slot.pendingEffect = undefined;
      slot.cleanup = effect?.();
    }
  }

  /** Undoes the effects that have run, and drops the pending ones. */
  dispose() {
    for (const slot of this.slots) {
      slot.pendingEffect = undefined;
      runCleanup(slot);
    }
  }
}

/** @param {HookSlot} slot */
function runCleanup(slot) {
  const { cleanup } = slot;
  slot.cleanup = undefined;
  if (typeof cleanup === "function") cleanup();
}

function getCurrentState() {
  if (!currentState) throw new Error("A hook was called outside a component's render");
  return currentState;
}

/**
 * Returns the next slot, and whether `dependencies` differ from those of its previous render.
 * @param {Dependencies} dependencies
 * @returns {[HookSlot, boolean]}
 */
function acquireSlot(dependencies) {
  const { slots } = getCurrentState();
  slots[slotIndex] ??= {};
  const slot = slots[slotIndex++];
  const previous = slot.dependencies;
  slot.dependencies = dependencies;
  const isUnchanged =
    dependencies &&
    previous?.length === dependencies.length &&
    dependencies.every((value, index) => Object.is(value, previous[index]));
  return [slot, !isUnchanged];
}

/**
 * Returns the result of `compute`, which is called again only when `dependencies` change.
 * @template Value
 * @param {() => Value} compute
 * @param {Dependencies} dependencies
 * @returns {Value}
 */
export function useMemo(compute, dependencies) {
  const [slot, hasChanged] = acquireSlot(dependencies);
  if (hasChanged) slot.value = compute();
  return slot.value;
}

/**
 * Returns one mutable object for the component's lifetime.
 * @template Value
 * @param {Value} initialValue
 * @returns {{ current: Value }}
 */
export function useRef(initialValue) {
  return useMemo(() => ({ current: initialValue }), []);
}

/**
 * Returns the state and its setter, which renders the component again if the state changes.
 * @template Value
 * @param {Value | (() => Value)} initial
 * @returns {[Value, (update: Value | ((previous: Value) => Value)) => void]}
 */
export function useState(initial) {
  const { requestRender } = getCurrentState();
  const cell = useMemo(
    () => ({
      value: initial instanceof Function ? initial() : initial,
      /** @param {Value | ((previous: Value) => Value)} update */
      setValue: (update) => {
        const value = update instanceof Function ? update(cell.value) : update;
        if (Object.is(value, cell.value)) return;
        cell.value = value;
        requestRender();
      },
    }),
    [],
  );
  return [cell.value, cell.setValue];
}

/** @type {(effect: EffectCallback, dependencies: Dependencies, isLayoutEffect: boolean) => void} */
function scheduleEffect(effect, dependencies, isLayoutEffect) {
  const [slot, hasChanged] = acquireSlot(dependencies);
  if (hasChanged) Object.assign(slot, { pendingEffect: effect, isLayoutEffect });
}

/**
 * Runs `effect` in a later task, after each render in which `dependencies` changed.
 * @param {EffectCallback} effect
 * @param {Dependencies} [dependencies]
 */
export function useEffect(effect, dependencies) {
  scheduleEffect(effect, dependencies, false);
}

/**
 * As `useEffect`, but `effect` runs as soon as the DOM is updated, before any paint or event.
 * @param {EffectCallback} effect
 * @param {Dependencies} [dependencies]
 */
export function useLayoutEffect(effect, dependencies) {
  scheduleEffect(effect, dependencies, true);
}

/**
 * Points `ref` at the result of `createHandle` while the component is mounted.
 * @template Value
 * @param {Ref<Value> | undefined} ref
 * @param {() => Value} createHandle
 * @param {Dependencies} [dependencies]
 */
export function useImperativeHandle(ref, createHandle, dependencies) {
  const assignHandle = () => {
    assignRef(ref, createHandle());
    return () => assignRef(ref, null);
  };
  useLayoutEffect(assignHandle, dependencies && [...dependencies, ref]);
}
