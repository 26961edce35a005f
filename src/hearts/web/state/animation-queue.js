/** Runs presentation tasks one at a time, with delays scaled by the player's speed setting. */

/** By speed setting. @type {Record<string, number>} */
const DURATION_SCALES = { relaxed: 1.5, normal: 1, quick: 0.55, instant: 0 };
/** With more tasks waiting than this, delays are shortened. */
const BACKLOG_THRESHOLD = 12;
const BACKLOG_DURATION_SCALE = 0.25;
/** A delay for reading is never scaled below this by the speed setting. */
const MIN_READING_DURATION_SCALE = 0.45;

const CANCELLED = Symbol("cancelled");

export class AnimationQueue {
  /** @type {(() => unknown)[]} */
  #tasks = [];
  #isRunning = false;
  #isCancelled = false;
  /** @type {{ isSkippable: boolean, resolve(value?: unknown): void } | undefined} */
  #currentDelay;
  #getSpeed;

  /** @param {() => string} getSpeed returns a speed setting, or "hidden" to omit every delay */
  constructor(getSpeed) {
    this.#getSpeed = getSpeed;
  }

  get durationScale() {
    const speedScale = DURATION_SCALES[this.#getSpeed()] ?? 0;
    return this.#hasBacklog ? speedScale * BACKLOG_DURATION_SCALE : speedScale;
  }

  get #hasBacklog() {
    return this.#tasks.length > BACKLOG_THRESHOLD;
  }

  /** Runs `task` after those already queued; at once if there are none. @param {() => unknown} task */
  async enqueue(task) {
    this.#tasks.push(task);
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let next = this.#tasks.shift(); next; next = this.#tasks.shift()) {
      this.#isCancelled = false;
      try {
        await next();
      } catch (error) {
        if (error !== CANCELLED) reportError(error);
      }
    }
    this.#isRunning = false;
  }

  /** Discards the waiting tasks, and cancels the running one at its current or next delay. */
  clear() {
    this.#tasks = [];
    this.#isCancelled = true;
    this.#currentDelay?.resolve();
  }

  /** Waits for an animation. @param {number} durationMs at normal speed */
  wait(durationMs) {
    return this.#sleep(durationMs * this.durationScale, false);
  }

  /** Waits for the player to read, or to call `skip`. @param {number} durationMs at normal speed */
  waitSkippable(durationMs) {
    const minScale =
      this.#hasBacklog || this.#getSpeed() === "hidden" ? 0 : MIN_READING_DURATION_SCALE;
    return this.#sleep(durationMs * Math.max(this.durationScale, minScale), true);
  }

  /** Waits for `promise`, without a timeout. @param {Promise<unknown>} promise */
  waitFor(promise) {
    return this.#delayUntil(promise, false);
  }

  /** Ends a `waitSkippable` delay, and returns whether one was running. */
  skip() {
    if (!this.#currentDelay?.isSkippable) return false;
    this.#currentDelay.resolve();
    return true;
  }

  /**
   * @param {number} durationMs
   * @param {boolean} isSkippable
   */
  #sleep(durationMs, isSkippable) {
    if (durationMs <= 0) return this.#delayUntil(Promise.resolve(), false);
    const timeout = new Promise((resolve) => setTimeout(resolve, durationMs));
    return this.#delayUntil(timeout, isSkippable);
  }

  /**
   * @param {Promise<unknown>} promise
   * @param {boolean} isSkippable
   */
  async #delayUntil(promise, isSkippable) {
    if (!this.#isCancelled) {
      await new Promise((resolve, reject) => {
        this.#currentDelay = { isSkippable, resolve };
        promise.then(resolve, reject);
      });
      this.#currentDelay = undefined;
    }
    if (this.#isCancelled) throw CANCELLED;
  }
}
