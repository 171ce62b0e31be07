// One WebSocket, shared by all that use its token. It closes when the last of them has left.

import { Refusal } from "./http.js";

// A browser doesn't show the server's pings, so a quiet socket sends its own.
const QUIET_MS = 15_000;
const PATIENCE_MS = 10_000;

/** The socket ended before its `welcome`. A browser never says why a handshake failed. */
export class NoSocket extends Error {}

export class Socket {
  /** @type {Map<string | undefined, Socket>} */
  static #byToken = new Map();

  /** @type {Set<{hear(message: ServerMessage): void, fail(error: unknown): void}>} */
  #listeners = new Set();
  /** What waits for the connection to open. @type {string[]} */
  #unsent = [];
  /** What to do at each `pong` to come. @type {(() => void)[]} */
  #atPongs = [];
  #life = new AbortController();
  #isWelcome = false;
  #isOwedAnswer = false;
  #timer = 0;
  #token;
  #wire;

  /** The token's socket, opened if there is none. @param {string | undefined} token */
  static of(token) {
    if (!token) throw new NoSocket();
    return Socket.#byToken.get(token) ?? new Socket(token);
  }

  /** The token's socket, if it is up. @param {string | undefined} token */
  static working(token) {
    const socket = Socket.#byToken.get(token);
    return socket && socket.#isWelcome ? socket : undefined;
  }

  /** @param {string} token */
  constructor(token) {
    // Relative to the page, which a proxy may serve under a prefix.
    const address = new URL("v1/socket", document.baseURI).href.replace(/^http/, "ws");
    try {
      this.#wire = new WebSocket(address);
    } catch {
      // Some browsers refuse at once what a proxy's security policy forbids.
      throw new NoSocket();
    }
    this.#token = token;
    Socket.#byToken.set(token, this);
    const until = { signal: this.#life.signal };
    const wire = this.#wire;
    wire.addEventListener("open", () => this.#unsent.splice(0).forEach((it) => wire.send(it)));
    wire.addEventListener("message", ({ data }) => this.#hear(JSON.parse(data)), until);
    // A close that calls for more than resuming comes after a `refused`, so no code is needed.
    wire.addEventListener("close", () => this.#end(), until);
    addEventListener("offline", () => this.#end(), until);
    // A phone that wakes may have lost its connection without being told.
    document.addEventListener("visibilitychange", () => document.hidden || this.ping(), until);
    this.send({ type: "hello", token });
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.#life.signal.aborted) return;
    if (this.#wire.readyState === WebSocket.CONNECTING) this.#unsent.push(JSON.stringify(message));
    else this.#wire.send(JSON.stringify(message));
    if (this.#isOwedAnswer || message.type === "unfollow") return;
    this.#isOwedAnswer = true;
    this.#after(PATIENCE_MS, () => this.#end());
  }

  /** @param {() => void} atPong By then, all that was sent before has been dealt with. */
  ping(atPong = () => {}) {
    this.#atPongs.push(atPong);
    this.send({ type: "ping" });
  }

  /**
   * Hears every message, until `hear` returns something or throws, or the socket ends.
   * @template T
   * @param {(message: ServerMessage) => T | undefined} hear
   * @param {AbortSignal} signal
   * @returns {Promise<T>}
   */
  listen(hear, signal) {
    return new Promise((resolve, reject) => {
      const abort = () => listener.fail(signal.reason);
      const leave = () => {
        signal.removeEventListener("abort", abort);
        this.#listeners.delete(listener);
        if (!this.#listeners.size) this.#end();
      };
      const listener = {
        hear(/** @type {ServerMessage} */ message) {
          const outcome = hear(message);
          if (outcome === undefined) return;
          resolve(outcome);
          leave();
        },
        fail(/** @type {unknown} */ error) {
          reject(error);
          leave();
        },
      };
      this.#listeners.add(listener);
      signal.addEventListener("abort", abort);
    });
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    this.#isOwedAnswer = false;
    this.#after(QUIET_MS, () => this.ping());
    if (message.type === "welcome") this.#isWelcome = true;
    if (message.type === "pong") this.#atPongs.shift()?.();
    if (message.type === "refused" && !message.game_id && !message.key) {
      this.#end(new Refusal(message.problem, message.retry_after));
    }
    for (const listener of [...this.#listeners]) {
      try {
        listener.hear(message);
      } catch (error) {
        listener.fail(error);
      }
    }
  }

  /** @param {number} ms @param {() => void} act */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #end(cause = new Error("The socket closed.")) {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    Socket.#byToken.delete(this.#token);
    clearTimeout(this.#timer);
    this.#wire.close(1000);
    const error = this.#isWelcome ? cause : new NoSocket(cause.message, { cause });
    for (const listener of this.#listeners) listener.fail(error);
  }
}
