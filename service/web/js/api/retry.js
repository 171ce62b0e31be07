// Trying again, and the banner that says so for as long as anything is.

const LONGEST_PAUSE_MS = 8000;

/** Each piece of work that has failed and will try again, with why. @type {Map<symbol, string>} */
const troubles = new Map();
const network = new EventTarget();

/**
 * @template T
 * @param {(recovered: () => void) => Promise<T>} attempt One that lasts says when it is working.
 * @param {(error: unknown, failures: number) => boolean} mayRetry
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function persist(attempt, mayRetry, signal) {
  const work = Symbol();
  let failures = 0;
  const forget = () => report(work, "");
  const recovered = () => {
    failures = 0;
    forget();
    network.dispatchEvent(new Event("working"));
  };
  signal?.addEventListener("abort", forget);
  try {
    for (;;) {
      signal?.throwIfAborted();
      try {
        const outcome = await attempt(recovered);
        signal?.throwIfAborted();
        recovered();
        return outcome;
      } catch (error) {
        signal?.throwIfAborted();
        if (!mayRetry(error, ++failures)) throw error;
        const { code, message, retryAfterMs } = Object(error);
        // A DOMException has a code too, which is a number.
        const isRefusal = typeof code === "string";
        report(work, isRefusal ? `${message} Retrying…` : "Connection lost. Reconnecting…");
        await (retryAfterMs ? sleep(retryAfterMs) : backOff(failures));
      }
    }
  } finally {
    signal?.removeEventListener("abort", forget);
    forget();
  }
}

/** @param {number} ms @param {[EventTarget, string][]} alarms Events that cut it short. */
export function sleep(ms, ...alarms) {
  const asleep = new AbortController();
  return new Promise((wake) => {
    setTimeout(wake, ms);
    for (const [target, type] of alarms) {
      target.addEventListener(type, wake, { signal: asleep.signal });
    }
  }).then(() => asleep.abort());
}

/** @param {number} failures In a row. */
function backOff(failures) {
  // Spread out, so that a server which comes back is not met by everyone at once.
  const spread = Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return sleep(spread, [network, "working"], [window, "online"]);
}

/** @param {symbol} work @param {string} sentence Empty once its trouble is over. */
function report(work, sentence) {
  if (sentence) troubles.set(work, sentence);
  else troubles.delete(work);
  const [oldest = ""] = troubles.values();
  const banner = document.getElementById("trouble");
  if (banner && banner.textContent !== oldest) banner.textContent = oldest;
}
