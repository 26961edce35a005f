/** A table's WebSocket, with a heartbeat and automatic reconnection. */

/** @import { Command, Message } from "../protocol.js" */

const CLOSE_CODE_NO_RECONNECT = 4000;
const PING_AFTER_IDLE_MS = 2500;
const RESPONSE_TIMEOUT_MS = 9000;
const MIN_RETRY_DELAY_MS = 250;
const MAX_RETRY_DELAY_MS = 4000;

/**
 * @typedef {object} ConnectionListener
 * @property {(message: Message) => void} onMessage
 * @property {(failureCount: number) => void} onDisconnect a reconnection is scheduled
 * @property {() => void} onClose the server has closed the connection permanently
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failureCount = 0;
  #isClosed = false;
  #createSocket;
  #listener;

  /**
   * @param {() => WebSocket} createSocket
   * @param {ConnectionListener} listener
   */
  constructor(createSocket, listener) {
    this.#createSocket = createSocket;
    this.#listener = listener;
  }

  /** Connects now, unless a socket exists or `close` was called. */
  connect() {
    if (this.#socket || this.#isClosed) return;
    const socket = this.#createSocket();
    this.#socket = socket;
    this.#setTimer(RESPONSE_TIMEOUT_MS, () => this.#scheduleReconnect());
    socket.onmessage = ({ data }) => {
      this.#failureCount = 0;
      this.#setTimer(PING_AFTER_IDLE_MS, () => this.#sendPing());
      this.#listener.onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code !== CLOSE_CODE_NO_RECONNECT) return this.#scheduleReconnect();
      this.close();
      this.#listener.onClose();
    };
  }

  /** Returns false, having sent nothing, if the socket is not open. @param {Command} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(command));
    return true;
  }

  close() {
    this.#isClosed = true;
    this.#discardSocket();
  }

  #sendPing() {
    this.send({ type: "ping" });
    this.#setTimer(RESPONSE_TIMEOUT_MS, () => this.#scheduleReconnect());
  }

  #scheduleReconnect() {
    this.#discardSocket();
    const delayMs = Math.min(MIN_RETRY_DELAY_MS * 2 ** this.#failureCount, MAX_RETRY_DELAY_MS);
    // Jitter spreads the reconnections that follow a server restart.
    this.#setTimer(delayMs * (0.5 + Math.random() / 2), () => this.connect());
    this.#listener.onDisconnect(++this.#failureCount);
  }

  #discardSocket() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * Replaces the pending timer.
   * @param {number} delayMs
   * @param {() => void} callback
   */
  #setTimer(delayMs, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, delayMs);
  }
}
