// A listing that comes a page at a time.

import { request } from "./http.js";

const LONGEST_PAGE = 200;

/** @template Item */
export class Pages {
  /** @type {Item[]} */
  items = [];
  hasMore = true;
  #route;
  #query;
  #how;

  /**
   * @param {"games" | "me/games" | "leaderboard"} route
   * @param {Record<string, string>} query
   * @param {Caller} how
   */
  constructor(route, query, how) {
    this.#route = route;
    this.#query = new URLSearchParams(query);
    this.#how = how;
  }

  /** Reads on until it has so many, as a page may be short and not the last. */
  async readTo(count = Infinity) {
    while (this.hasMore && this.items.length < count) {
      const cursor = this.#query.get("cursor");
      this.#query.set("limit", String(Math.min(count - this.items.length, LONGEST_PAGE)));
      const page = await request(`${this.#route}?${this.#query}`, this.#how);
      // Another call has read this page meanwhile.
      if (!this.hasMore || cursor !== this.#query.get("cursor")) continue;
      this.items.push(...(page.games ?? page.players));
      this.hasMore = page.next_cursor !== null;
      this.#query.set("cursor", page.next_cursor);
    }
    return this.items;
  }
}
