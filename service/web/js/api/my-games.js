// A player's games, kept fresh: all that are unfinished, and as many finished ones as are wanted.

import { followMe } from "./live.js";
import { Pages } from "./pages.js";

// Few at first, as on a phone the rest of home lies below them.
const FIRST_PAGE = 5;
const PAGE = 10;

export class MyGames {
  /** @type {MyGame[] | undefined} */
  #unfinished;
  /** @type {Pages<MyGame> | undefined} */
  #finished;
  /** News since the latest listing began, which that may lack. @type {Map<string, MyGame?>} */
  #news = new Map();
  #wanted = FIRST_PAGE;
  #listings = 0;
  #how;

  /** @param {Player} player @param {AbortSignal} signal */
  constructor({ token }, signal) {
    this.#how = { token, signal };
  }

  /**
   * Runs until the visit ends, or the token does.
   * @param {() => void} changed
   * @param {() => void} ended Called when any game has.
   */
  follow(changed, ended) {
    return followMe(this.#how.token, {
      list: () => this.#list(changed),
      hear: (message) => {
        if (message.type === "game") this.#news.set(message.game.id, message.game);
        else this.#news.set(message.game_id, null);
        if (this.#unfinished) changed();
        if (message.type === "game" && message.game.result) ended();
      },
    }, this.#how.signal);
  }

  /** Those that wait for the player come first. */
  get shown() {
    return this.#all().sort(byUrgency).slice(0, this.#wanted);
  }

  get hasMore() {
    return Boolean(this.#finished?.hasMore) || this.#all().length > this.#wanted;
  }

  get onTurn() {
    return this.#all().filter(isOnTurn).length;
  }

  async showMore() {
    await this.#finished?.readTo(this.#wanted + PAGE);
    this.#wanted += PAGE;
  }

  /** @param {() => void} changed */
  async #list(changed) {
    const turn = ++this.#listings;
    const outdated = new Map(this.#news);
    /** @param {string} status @returns {Pages<MyGame>} */
    const pages = (status) => new Pages("me/games", { status }, this.#how);
    // In the order of a game's life, so that one which moves on meanwhile is not missed.
    const unfinished = [...await pages("waiting").readTo(), ...await pages("playing").readTo()];
    if (turn !== this.#listings) return;
    this.#unfinished = unfinished;
    for (const [id, game] of outdated) if (this.#news.get(id) === game) this.#news.delete(id);
    // The rest may need the archive, and a turn shouldn't wait for that.
    if (unfinished.length) changed();
    const finished = pages("finished");
    await finished.readTo(this.#wanted);
    if (turn !== this.#listings) return;
    this.#finished = finished;
    changed();
  }

  #all() {
    const listed = [...this.#unfinished ?? [], ...this.#finished?.items ?? []];
    /** @type {Map<string, MyGame?>} */
    const games = new Map(listed.map((game) => [game.id, game]));
    for (const [id, game] of this.#news) games.set(id, game);
    return [...games.values()].flatMap((game) => game ?? []);
  }
}

/** @param {MyGame} game */
export function isOnTurn({ turn, you }) {
  return turn === you;
}

/** Whether a seat is kept for the player, who has yet to take it. @param {MyGame} game */
export function isOffered({ invite_code: code, rematch_of: parent }) {
  return Boolean(code ?? parent);
}

/** @param {MyGame} one @param {MyGame} other */
function byUrgency(one, other) {
  /** @param {MyGame} game */
  const group = (game) => [isOnTurn(game), isOffered(game), !game.result, true].indexOf(true);
  /** @param {MyGame} game */
  const due = (game) =>
    (isOnTurn(game) && game.deadline ? Date.parse(game.deadline) : Number.MAX_SAFE_INTEGER);
  return group(one) - group(other)
    || due(one) - due(other)
    || Date.parse(other.updated_at) - Date.parse(one.updated_at);
}
