// Past views. They come from the server, since the page can't play a game forward itself.

import { asPlayer, withApiKey } from "../api/credentials.js";
import { request } from "../api/http.js";
import { signedIn } from "../api/player.js";

const MOST_VIEWS_KEPT = 600;

/** @param {Admission} admission @param {AbortSignal} signal @returns {ViewsAt} */
export function gameViews({ view: { id }, token }, signal) {
  /** @type {Map<string, View>} */
  const kept = new Map();
  return ({ at, beforeDeal }, seats) => Promise.all(seats.map(async (seat) => {
    const path = `games/${id}?at=${at}&seat=${seat}${beforeDeal ? "&before_deal=true" : ""}`;
    const view = kept.get(path) ?? await request(path, { token, signal });
    if (kept.size === MOST_VIEWS_KEPT) kept.clear();
    kept.set(path, view);
    return view;
  }));
}

/**
 * The server keeps nothing of a file, so each request brings the record with it.
 * @param {AuditRecord} record
 * @param {AbortSignal} signal
 * @returns {Promise<{view: View, viewsAt: ViewsAt}>}
 */
export async function fileViews(record, signal) {
  /** @param {number} after @returns {Promise<Api<"Replay">>} */
  function fetchPage(after) {
    /** @param {string | undefined} token */
    const send = (token) => request("replays", { token, body: { record, after }, signal });
    return signedIn() ? asPlayer(send) : withApiKey(send, "This server needs one to open a file.");
  }
  const first = await fetchPage(0);
  const pages = new Map([[0, first]]);
  const pageLength = first.positions.filter((it) => !it.before_deal).length;

  /** @type {ViewsAt} */
  async function viewsAt({ at, beforeDeal }, seats) {
    const after = at - 1 - ((at - 1) % pageLength);
    const page = pages.get(after) ?? await fetchPage(after);
    pages.set(after, page);
    const [{ view, private: own }] = page.positions
      .filter((it) => it.view.version === at && it.before_deal === beforeDeal);
    return seats.map((seat) => ({ ...view, table: view.table && { ...view.table, ...own[seat] } }));
  }
  return { view: first.view, viewsAt };
}
