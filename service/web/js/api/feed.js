// A game's feed. It is read with fetch, since EventSource would need the token in the URL.

import { showTrouble } from "../page/widgets.js";
import { backOff, mayPass, open, Refusal } from "./http.js";

// Three of the server's usual heartbeats.
const LONGEST_SILENCE_MS = 45_000;
const DOZE_MS = 10_000;

/**
 * Connects again whenever the stream ends. Throws once it is refused for good, or aborted.
 * @param {() => string} path Asked anew for each connection.
 * @param {string | undefined} token
 * @param {(name: string, data: string) => boolean} hear Returns false to connect again.
 * @param {AbortSignal} signal
 */
export async function followFeed(path, token, hear, signal) {
  for (let failures = 1; ; failures++) {
    let cause;
    try {
      for await (const { name, data } of serverEvents(path(), token, signal)) {
        if (!hear(name, data)) break;
        if (name !== "view") continue;
        if (failures) showTrouble("");
        failures = 0;
        if (document.hidden) break;
      }
    } catch (error) {
      signal.throwIfAborted();
      // Proxies have failures of their own, such as 520, and nobody is there to try again by hand.
      const serverFailed = error instanceof Refusal && error.status >= 500;
      if (!mayPass(error) && !serverFailed) throw error;
      cause = error;
    }
    await (document.hidden && !failures ? doze() : backOff(cause, failures, signal));
    signal.throwIfAborted();
  }
}

/** A browser has six connections for all its tabs, so a hidden one only looks in now and then. */
function doze() {
  return new Promise((wake) => {
    const signal = AbortSignal.timeout(DOZE_MS);
    signal.addEventListener("abort", wake);
    document.addEventListener("visibilitychange", wake, { signal });
  });
}

/** @param {string} path @param {string | undefined} token @param {AbortSignal} signal */
async function* serverEvents(path, token, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  addEventListener("offline", hangUp, { signal: connection.signal });
  document.addEventListener("visibilitychange", () => document.hidden && hangUp(),
    { signal: connection.signal });
  let watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
  try {
    const { body } = await open(path, token, { signal: connection.signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk; (chunk = await reader?.read()) && !chunk.done; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop() ?? "";
      yield* blocks.map(parse);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/** @param {string} block */
function parse(block) {
  const lines = block.split("\n");
  /** @param {string} prefix */
  const value = (prefix) => lines
    .filter((line) => line.startsWith(prefix))
    .map((line) => line.slice(prefix.length).trimStart())
    .join("\n");
  return { name: value("event:"), data: value("data:") };
}
