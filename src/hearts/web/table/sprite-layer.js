/**
 * The cards on the table, as one element each, animated by CSS transitions of transform and opacity.
 * It manages its elements itself, because they outlive their scene during an exit transition.
 */

import { CardBack, CardFace } from "../art/cards.js";
import { h, render } from "../view/index.js";

/** @import { Pose } from "./layout.js" */

/**
 * @typedef {object} Sprite
 * @property {string} key
 * @property {string | null} card null if face down
 * @property {Pose} pose
 * @property {Pose} [entryPose] where a new sprite starts; without it, the sprite fades in
 * @property {Pose} [exitPose] where a removed sprite goes; without it, the sprite fades out
 * @property {number} zIndex
 * @property {number} [entryZIndex] applies until `delay` has passed
 * @property {number} [delay] in multiples of --move-duration
 * @property {string} [className]
 * @property {string} [badge]
 */

export class SpriteLayer {
  /** @type {Map<string, { element: HTMLElement, sprite: Sprite }>} */
  #entries = new Map();
  #container;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
  }

  /**
   * Transitions from the current sprites to `sprites`.
   * @param {Sprite[]} sprites
   * @param {(key: string) => Pose | undefined} [getExitPose] overrides `exitPose`
   */
  update(sprites, getExitPose) {
    const previousEntries = this.#entries;
    this.#entries = new Map();
    let hasNewSprite = false;
    for (const sprite of sprites) {
      const existing = previousEntries.get(sprite.key)?.element;
      previousEntries.delete(sprite.key);
      hasNewSprite ||= !existing;
      this.#entries.set(sprite.key, { element: existing ?? this.#createElement(sprite), sprite });
    }
    if (hasNewSprite) this.#flushStyles();
    for (const { element, sprite } of this.#entries.values()) applySpriteStyle(element, sprite);
    for (const [key, { element, sprite }] of previousEntries) {
      removeAfterTransition(element, getExitPose?.(key) ?? sprite.exitPose);
    }
  }

  /** Displays `sprites` without transitions. @param {Sprite[]} sprites */
  updateInstantly(sprites) {
    this.#container.classList.add("no-transition");
    this.update(sprites);
    this.#flushStyles();
    this.#container.classList.remove("no-transition");
  }

  /** Moves each sprite from its `entryPose` to its `pose`, then removes it. @param {Sprite[]} sprites */
  animateOnce(sprites) {
    const elements = sprites.map((sprite) => this.#createElement(sprite));
    this.#flushStyles();
    for (const [index, element] of elements.entries()) {
      removeAfterTransition(element, sprites[index].pose);
    }
  }

  /** @param {string} key */
  getElement(key) {
    return this.#entries.get(key)?.element;
  }

  /** A transition starts only from a style that has been computed. */
  #flushStyles() {
    this.#container.getBoundingClientRect();
  }

  /** @param {Sprite} sprite */
  #createElement(sprite) {
    const { card, entryPose, entryZIndex: zIndex = sprite.zIndex } = sprite;
    const element = document.createElement("div");
    if (card) element.dataset.card = card;
    const art = card ? h(CardFace, { card }) : h(CardBack, null);
    render(h("div", { class: "card-surface" }, art), element);
    applySpriteStyle(element, { ...sprite, zIndex, pose: entryPose ?? sprite.pose });
    element.classList.toggle("transparent", !entryPose);
    this.#container.append(element);
    return element;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Sprite} sprite
 */
function applySpriteStyle(element, { pose, zIndex, delay = 0, className = "", badge = "" }) {
  element.className = `sprite ${className}`;
  element.style.zIndex = String(zIndex);
  element.style.transitionDelay = delay ? `calc(var(--move-duration) * ${delay})` : "";
  element.firstElementChild?.setAttribute("data-badge", badge);
  applyPose(element, pose);
}

/**
 * @param {HTMLElement} element
 * @param {Pose} pose
 */
function applyPose(element, { x, y, angle, scale }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
}

/**
 * @param {HTMLElement} element
 * @param {Pose | undefined} exitPose
 */
async function removeAfterTransition(element, exitPose) {
  element.classList.add("transparent");
  element.classList.toggle("exiting", Boolean(exitPose));
  if (exitPose) applyPose(element, exitPose);
  // After a frame, the browser has started every card's transition in one style pass.
  await new Promise(requestAnimationFrame);
  await Promise.allSettled(element.getAnimations().map((animation) => animation.finished));
  element.remove();
}
