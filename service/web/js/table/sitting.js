// One visit to a game: what the player sees of it, and what they send to the server.

import { Refusal, request } from "../api/http.js";
import { sendMove } from "../api/live.js";
import { rematch } from "../api/seating.js";
import { addressOf } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { reasonFor } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { Follower } from "./follower.js";
import { Log, voiceFor } from "./log.js";
import { showSheets } from "./menu.js";
import { RematchWatch } from "./rematch.js";
import { Timeouts } from "./timeouts.js";

/**
 * In place of sentences that give a version or a seat's number, which a player never sees.
 * @type {Record<string, string | undefined>}
 */
const REWORDED = {
  version_conflict: "The game had moved on, so that move wasn't made.",
  not_your_turn: "Your turn is over.",
  invalid_target: "Ask another player who has cards.",
};
// The moves that overtook a player's own are shown next, and must not sweep away the news of it.
const READING_MS = 5000;

/** @implements {Dealer} @implements {Audience} */
export class Sitting {
  log = new Log();
  /**
   * A word to the player, and a hinted move. The next entry ends it, but not before `until`.
   * @type {{text: string, move?: Move, until?: number} | undefined}
   */
  notice;
  /** The sentences of the entries that were last shown. @type {string[]} */
  news = [];
  /** @type {Scene | undefined} */
  scene;
  #unanswered = 0;
  // The version that our last move made. Until it is shown, the position is stale.
  #awaited = 0;
  /** @type {HTMLDialogElement | undefined} */
  #scores;
  #seat;
  #signal;

  /** @param {Admission} admission @param {() => void} redraw @param {AbortSignal} signal */
  constructor(admission, redraw, signal) {
    this.admission = admission;
    this.redraw = redraw;
    this.#signal = signal;
    // A seat that is out of the game has a spectator's view.
    this.#seat = admission.view.you ?? admission.ticket?.seat ?? null;
    this.look = lookOf(admission.view.game);
    this.controls = this.look.controls(this);
    this.follower = new Follower(admission, this, signal);
    this.timeouts = new Timeouts(this.#seat);
    this.rematchWatch = new RematchWatch(admission, redraw, signal);
  }

  get isBusy() {
    return this.#unanswered > 0 || (this.scene?.view.version ?? 0) < this.#awaited;
  }

  /** @param {View} view @param {Entry[]} entries */
  show(view, entries) {
    const before = this.scene;
    this.scene = { view, names: namesIn(view), entry: entries.at(-1) ?? before?.entry };
    const said = this.log.add(entries, this.look, voiceFor(view, this.#seat));
    if (said.length) this.news = before ? said : said.slice(-1);
    const isRead = performance.now() >= (this.notice?.until ?? -Infinity);
    if (before && entries.length && isRead) this.notice = undefined;
    this.timeouts.add(entries);
    this.rematchWatch.see(view);
    this.redraw();
    if (before?.view.table) this.#announceScores(before, this.scene);
  }

  startOver() {
    this.scene = undefined;
    this.#awaited = 0;
    this.log.clear();
    this.timeouts.clear();
    this.controls.clear();
    this.#warn("The server lost its latest moves. This is the game as it now stands.");
  }

  /** @param {string} text */
  say(text) {
    this.notice = text ? { text } : undefined;
    this.redraw();
  }

  /** @param {Move} move */
  play(move) {
    // Resigning means the same in any position, so it waits for no other request.
    if (move.type === "resign") return this.#attempt(() => this.#make(move));
    return this.#send(() => this.#make(move, this.scene?.view.version));
  }

  /** @param {Move} move */
  check(move) {
    return this.#ask("moves?dry_run=true", move)
      .then(() => null, (error) => (error instanceof Refusal ? inPlayersWords(error) : ""));
  }

  hint() {
    return this.#send(async () => {
      const { scene } = this;
      const hint = await this.#ask("hint");
      if (scene && scene.view.version === this.scene?.view.version) {
        this.notice = { text: `Hint. ${this.controls.suggest(hint, scene)}`, move: hint.move };
      }
    });
  }

  /** @param {string} level */
  startWithBots(level) {
    return this.#send(() => this.#ask("start", { level }));
  }

  rematch() {
    return this.#send(async () => {
      const ticket = await rematch(this.admission, this.#signal);
      if (!this.#signal.aborted) location.hash = addressOf("game", ticket);
    });
  }

  /** One sheet at a time, and none over the result. @param {Scene} before @param {Scene} now */
  #announceScores(before, now) {
    const sheets = now.view.result ? [] : this.look.sheets(now);
    const isScored = sheets.length > this.look.sheets(before).length;
    if (isScored || now.view.result) this.#scores?.close();
    if (isScored) this.#scores = showSheets(sheets.slice(0, 1));
  }

  /** @param {Move} move @param {number} [version] The one that it was chosen in. */
  async #make(move, version) {
    const { view: { id }, token } = this.admission;
    const reply = await sendMove(id, token, { ...move, expected_version: version }, this.#signal);
    this.#awaited = reply.view.version;
    this.controls.clear(move);
    this.follower.hearReply(reply);
  }

  /** One request at a time. @param {() => Promise<void>} work */
  async #send(work) {
    if (!this.isBusy) await this.#attempt(work);
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    this.#unanswered++;
    this.say("");
    try {
      await work();
    } catch (error) {
      this.#warn(inPlayersWords(error));
    }
    this.#unanswered--;
    this.redraw();
  }

  /** @param {string} text */
  #warn(text) {
    this.notice = { text, until: performance.now() + READING_MS };
  }

  /** @param {string} path @param {object} [body] */
  #ask(path, body) {
    const { view, token } = this.admission;
    return request(`games/${view.id}/${path}`, { token, body, signal: this.#signal });
  }
}

/** @param {unknown} error */
function inPlayersWords(error) {
  return (error instanceof Refusal && REWORDED[error.code ?? ""]) || reasonFor(error);
}
