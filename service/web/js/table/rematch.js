// What has become of a finished game's rematch. That game names it, but doesn't say how it stands.

import { request } from "../api/http.js";
import { followGame } from "../api/live.js";
import { button } from "../page/widgets.js";
import { namesIn, sideName } from "../page/words.js";

export class RematchWatch {
  /** Undefined until it is known, and if it is gone. @type {View | undefined} */
  #rematch;
  /** @type {string?} */
  #id = null;
  #watching = new AbortController();
  #admission;
  #redraw;

  /** @param {Admission} admission @param {() => void} redraw @param {AbortSignal} signal */
  constructor(admission, redraw, signal) {
    this.#admission = admission;
    this.#redraw = redraw;
    signal.addEventListener("abort", () => this.#watching.abort());
  }

  /** @param {View} view The finished game's. An offer that is called off may be made anew. */
  see({ rematch_id: id }) {
    if (id === this.#id) return;
    this.#watching.abort();
    [this.#id, this.#rematch, this.#watching] = [id, undefined, new AbortController()];
    const { signal } = this.#watching;
    if (id) this.#watch(id, signal).catch(() => signal.aborted || this.#show(undefined));
  }

  /** @param {number | null} you @param {() => void} ask Takes the seat, or leads back to it. */
  draw(you, ask) {
    const [prompt, label] = this.#rematch ? standing(this.#rematch, you) : ["", "Rematch"];
    const action = you !== null && label && button(label, ask, { primary: true, key: "rematch" });
    return { prompt, action };
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #watch(id, signal) {
    const { view: { id: finished }, token: ours } = this.#admission;
    /** @type {Api<"Links">} */
    const links = await request(`games/${finished}/links`, { token: ours, signal });
    const token = links.rematch_spectator_token;
    if (!token) return;
    this.#show(await request(`games/${id}`, { token, signal }));
    if (this.#rematch?.result) return;
    await followGame(id, token, {
      place: () => ({ after: this.#rematch?.version ?? 0 }),
      hear: (_, view) => {
        if (view) this.#show(view);
        if (view?.result) this.#watching.abort();
        return true;
      },
      reset() {},
    }, signal);
  }

  /** @param {View | undefined} rematch */
  #show(rematch) {
    this.#rematch = rematch;
    this.#redraw();
  }
}

/** A sentence, and the button's label if there is one. @param {View} view @param {number?} you */
function standing(view, you) {
  const { seats, status, table } = view;
  const isSeated = you !== null && seats[you].kind === "human";
  if (status === "waiting") {
    if (you !== null && !isSeated) return ["A rematch is waiting for you.", "Rematch"];
    const missing = [...seats.keys()].filter((seat) => seats[seat].kind === "open");
    return [`A rematch is waiting for ${sideName(missing, namesIn(view))}.`, "Go to the rematch"];
  }
  if (!table) return ["The rematch was called off.", "Rematch"];
  if (status === "finished") return ["The rematch is over.", isSeated ? "See the rematch" : ""];
  if (you !== null && !isSeated) return ["The rematch began without you.", ""];
  return ["The rematch has begun.", "Go to the rematch"];
}
