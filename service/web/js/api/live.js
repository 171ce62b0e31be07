// Following games and moving in them: on the socket, or over HTTP for an API key, for a server
// with no key, and behind a proxy that lets no socket through.

import { randomUuid } from "../page/bytes.js";
import { readFeed } from "./feed.js";
import { mayPass, Refusal, requestOnce } from "./http.js";
import { persist, sleep } from "./retry.js";
import { NoSocket, Socket } from "./socket.js";

const POLL_MS = 10_000;
const SOCKET_RETRY_MS = 60_000;

/**
 * Runs until it is aborted, or refused for good.
 * @param {string} id
 * @param {string | undefined} token
 * @param {GameListener} listener
 * @param {AbortSignal} signal
 */
export function followGame(id, token, listener, signal) {
  return stayConnected(token, signal,
    (socket, recovered) => readSocket(socket, id, listener, recovered, signal),
    (recovered, until) => readFeed(id, token, listener, recovered, until));
}

/**
 * Follows a player's list of games, until it is aborted or refused for good.
 * @param {string} token
 * @param {PlayerListener} listener
 * @param {AbortSignal} signal
 */
export function followMe(token, { list, hear }, signal) {
  return stayConnected(token, signal, async (socket, recovered) => {
    const listing = new AbortController();
    const stop = () => listing.abort(signal.reason);
    signal.addEventListener("abort", stop, { signal: listing.signal });
    socket.send({ type: "follow_me" });
    socket.ping(() => list().then(recovered, (error) => listing.abort(error)));
    await socket.listen((message) => {
      if (message.type === "game" || message.type === "game_gone") hear(message);
    }, listing.signal).finally(stop);
  }, async (recovered, until) => {
    await list();
    recovered();
    await sleep(POLL_MS, [document, "visibilitychange"], [until, "abort"]);
  });
}

/**
 * Sends a move until it is answered. Every try has the same key, so it is played once.
 * @param {string} id
 * @param {string | undefined} token
 * @param {Move & {expected_version?: number}} move
 * @param {AbortSignal} signal
 * @returns {Promise<{entry?: Entry, view: View}>} With no entry, the listener has had it.
 */
export function sendMove(id, token, move, signal) {
  const key = randomUuid();
  let tries = 0;
  return persist(() => {
    // A repeat goes over HTTP, which need not wait for a new socket.
    const socket = tries++ ? undefined : Socket.working(token);
    if (!socket) return requestOnce(`games/${id}/moves`, { token, body: move, key });
    socket.send({ type: "move", game_id: id, key, move });
    return socket.listen((message) => {
      if (!("key" in message) || message.key !== key) return undefined;
      if (message.type === "refused") throw new Refusal(message.problem, message.retry_after);
      return { entry: message.entries.find(({ seq }) => seq === message.seq), view: message.view };
    }, signal);
  }, mayPass, signal);
}

/**
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 * @param {(socket: Socket, recovered: () => void) => Promise<unknown>} onSocket
 * @param {(recovered: () => void, until: AbortSignal) => Promise<unknown>} overHttp
 *   It also learns what is wrong.
 */
function stayConnected(token, signal, onSocket, overHttp) {
  // Nobody is there to try again by hand, so even a 500 is waited out.
  const mayRetry = (/** @type {unknown} */ error) =>
    mayPass(error) || (error instanceof Refusal && error.status >= 500);
  return persist(async (recovered) => {
    while (!signal.aborted) {
      try {
        await onSocket(Socket.of(token), recovered);
      } catch (error) {
        if (!(error instanceof NoSocket) || signal.aborted) throw error;
        const detour = new AbortController();
        const end = () => detour.abort();
        signal.addEventListener("abort", end, { signal: detour.signal });
        // A socket that has refused this credential, as it does an API key, always will.
        if (mayPass(error.cause)) awaitSocket(token, detour.signal).then(end);
        try {
          while (!detour.signal.aborted) await overHttp(recovered, detour.signal);
        } finally {
          end();
        }
      }
    }
  }, mayRetry, signal);
}

/**
 * Tries now and then, until one gets through.
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 */
async function awaitSocket(token, signal) {
  while (!signal.aborted) {
    await sleep(SOCKET_RETRY_MS, [document, "visibilitychange"], [signal, "abort"]);
    try {
      signal.throwIfAborted();
      const socket = Socket.of(token);
      socket.ping();
      await socket.listen(({ type }) => type === "pong" || undefined, signal);
      return;
    } catch {
      // HTTP carries on meanwhile, and says what is wrong.
    }
  }
}

/**
 * Returns if the listener has to start again.
 * @param {Socket} socket
 * @param {string} id
 * @param {GameListener} listener
 * @param {() => void} recovered
 * @param {AbortSignal} signal
 */
function readSocket(socket, id, listener, recovered, signal) {
  // What comes before the pong is left over from an earlier follow.
  let hasBegun = false;
  socket.ping(() => (hasBegun = true));
  socket.send({ type: "follow", game_id: id, ...listener.place() });
  return socket.listen((message) => {
    if (!hasBegun || !("game_id" in message) || message.game_id !== id) return undefined;
    if (message.type === "reset") listener.reset();
    if (message.type === "refused" && !message.key) {
      throw new Refusal(message.problem, message.retry_after);
    }
    if (message.type !== "update") return undefined;
    recovered();
    const agrees = listener.hear(message.entries, message.more ? undefined : message.view);
    return agrees ? undefined : message;
  }, signal).finally(() => socket.send({ type: "unfollow", game_id: id }));
}
