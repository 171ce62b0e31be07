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

// The server's sentence gives versions, which a player never sees.
const OVERTAKEN = "The game had moved on, so that move wasn't made.";

/** @implements {Dealer} @implements {Audience} */
export class Sitting {
  log = new Log();
  /** A word to the player, and a hinted move. @type {{text: string, move?: Move} | undefined} */
  notice;
  /** The sentences of the entries that were last shown. @type {string[]} */
  news = [];
  /** @type {Scene | undefined} */
  scene;
  #sending = false;
  // The version that our last move made. Until it is shown, the position is stale.
  #awaited = 0;
  #signal;

  /** @param {Admission} admission @param {() => void} redraw @param {AbortSignal} signal */
  constructor(admission, redraw, signal) {
    this.admission = admission;
    this.redraw = redraw;
    this.#signal = signal;
    this.look = lookOf(admission.view.game);
    this.controls = this.look.controls(this);
    this.follower = new Follower(admission, this, signal);
    this.timeouts = new Timeouts(admission);
    this.rematchWatch = new RematchWatch(admission, redraw, signal);
  }

  get isBusy() {
    return this.#sending || (this.scene?.view.version ?? 0) < this.#awaited;
  }

  /** @param {View} view @param {Entry[]} entries */
  show(view, entries) {
    const before = this.scene;
    this.scene = { view, names: namesIn(view), entry: entries.at(-1) ?? before?.entry };
    const said = this.log.add(entries, this.look, voiceFor(view, view.you));
    if (said.length) this.news = before ? said : said.slice(-1);
    if (before && entries.length) this.notice = undefined;
    this.timeouts.add(entries);
    this.rematchWatch.see(view);
    this.redraw();
    if (before?.view.table && view.status === "playing") {
      const sheets = this.look.sheets(this.scene);
      if (sheets.length > this.look.sheets(before).length) showSheets(sheets.slice(0, 1));
    }
  }

  startOver() {
    this.scene = undefined;
    this.#awaited = 0;
    this.log.clear();
    this.timeouts.clear();
    this.controls.clear();
    this.notice = { text: "The server lost its latest moves. This is the game as it now stands." };
  }

  /** @param {string} text */
  say(text) {
    this.notice = text ? { text } : undefined;
    this.redraw();
  }

  /** @param {Move} move */
  play(move) {
    // Resigning means the same in any position.
    const version = move.type === "resign" ? undefined : this.scene?.view.version;
    const { view: { id }, token } = this.admission;
    return this.#send(async () => {
      const reply = await sendMove(id, token, { ...move, expected_version: version }, this.#signal);
      this.#awaited = reply.view.version;
      this.controls.clear();
      this.follower.hearReply(reply);
    });
  }

  /** @param {Move} move */
  check(move) {
    return this.#ask("moves?dry_run=true", move)
      .then(() => null, (error) => (error instanceof Refusal ? error.message : ""));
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

  /** One request at a time. @param {() => Promise<void>} work */
  async #send(work) {
    if (this.isBusy) return;
    this.#sending = true;
    this.say("");
    try {
      await work();
    } catch (error) {
      const overtaken = error instanceof Refusal && error.code === "version_conflict";
      this.notice = { text: overtaken ? OVERTAKEN : reasonFor(error) };
    }
    this.#sending = false;
    this.redraw();
  }

  /** @param {string} path @param {object} [body] */
  #ask(path, body) {
    const { view, token } = this.admission;
    return request(`games/${view.id}/${path}`, { token, body, signal: this.#signal });
  }
}
