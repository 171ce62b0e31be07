// A game's feed. It is read with fetch, since EventSource would need the token in the URL.

import { open, Refusal } from "./http.js";
import { sleep } from "./retry.js";

// Three of the server's usual heartbeats.
const LONGEST_SILENCE_MS = 45_000;
const DOZE_MS = 10_000;

/**
 * One connection. Returns when it is time for the next, and throws if it was lost.
 * @param {string} id
 * @param {string | undefined} token
 * @param {GameListener} listener
 * @param {() => void} recovered
 * @param {AbortSignal} signal
 */
export async function readFeed(id, token, listener, recovered, signal) {
  const { after, head } = listener.place();
  const path = `games/${id}/feed?after=${after}${head ? `&head=${head}` : ""}`;
  try {
    for await (const { name, data } of serverEvents(path, token, signal)) {
      if (name === "reset") listener.reset();
      if (name === "entry" && !listener.hear([JSON.parse(data)])) return;
      if (name !== "view") continue;
      recovered();
      listener.hear([], JSON.parse(data));
      if (document.hidden) break;
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  if (signal.aborted) return;
  if (!document.hidden) throw new Error("The feed ended.");
  // A browser has six connections for all its tabs, so a hidden one only looks in now and then.
  await sleep(DOZE_MS, [document, "visibilitychange"], [signal, "abort"]);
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
