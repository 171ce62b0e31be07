// A seat's moves that the hard bot would have played otherwise, each leading to its position.

import { mayPass, Refusal, requestOnce } from "../api/http.js";
import { h, patch } from "../page/dom.js";
import { button, select } from "../page/widgets.js";
import { namesIn } from "../page/words.js";

/** @typedef {Api<"Review">["moments"][number]} Moment */

const NO_ANSWER = "The server didn't answer in time.";

export class Review {
  element = h("section", { class: "review stack" }, h("h2", {}, "Review"));
  /** Whose moves are listed, or on their way. @type {number | undefined} */
  seat;
  /** By seat, since the server allows few reviews a minute. @type {Map<number, Moment[]>} */
  #found = new Map();
  /** @type {Set<number>} */
  #awaited = new Set();
  #body = h("div", { class: "stack" });
  #status = h("p", { role: "status" });
  #chooser;
  #source;
  #viewer;

  /**
   * @param {Source} source
   * @param {object} viewer
   * @param {GameLook} viewer.look
   * @param {(entry: Entry, seat: number) => Child} viewer.told
   * @param {(spot: Spot, ...words: Child[]) => Element} viewer.link
   * @param {() => void} viewer.changed
   */
  constructor(source, viewer) {
    this.#source = source;
    this.#viewer = viewer;
    const { view, ticket, admission } = source;
    /** @type {[number, string][]} */
    const choices = namesIn(view).map((name, seat) => [seat, `${name}'s moves`]);
    this.#chooser = select(choices, view.you ?? ticket?.seat ?? 0, () => {});
    this.#chooser.setAttribute("aria-label", "Whose moves to review");
    const start = button("Review", () => this.show(this.#chooser.selectedIndex));
    this.element.hidden = !view.table;
    this.element.append(admission
      ? h("div", { class: "chooser" }, this.#chooser, start)
      : h("p", {}, "Only a game on this server can be reviewed, and this is a file."),
    this.#status, this.#body);
  }

  /** @param {number} seat */
  async show(seat) {
    const { admission } = this.#source;
    if (!admission) return;
    this.seat = this.#chooser.selectedIndex = seat;
    if (!this.#found.has(seat)) {
      this.#say("The hard bot is going through the moves. A long game can take several seconds.");
      this.#viewer.changed();
      if (this.#awaited.has(seat)) return;
      this.#awaited.add(seat);
      try {
        // Once only, as each try counts against the limit.
        const path = `games/${admission.view.id}/review?seat=${seat}`;
        this.#found.set(seat, (await requestOnce(path, admission)).moments);
      } catch (error) {
        if (seat !== this.seat) return;
        this.#say(`No review. ${error instanceof Refusal ? error.message : NO_ANSWER}`,
          mayPass(error) && button("Try again", () => this.show(seat)));
        return;
      } finally {
        this.#awaited.delete(seat);
      }
    }
    if (seat !== this.seat) return;
    const moments = this.#found.get(seat) ?? [];
    this.#say(moments.length
      ? "Where the hard bot would have done better, by its own estimate and knowing only what "
        + "the player knew. The most important come first."
      : "The hard bot found no move that it would have played better.",
    h("ol", {}, moments.map((moment) => h("li", {},
      this.#viewer.link({ at: moment.seq - 1, as: seat, review: seat },
        this.#words(moment, seat))))));
    this.#viewer.changed();
  }

  /** For someone who came for it. First, so that the checks' findings can't push it away. */
  reveal() {
    this.element.parentElement?.prepend(this.element);
    this.element.scrollIntoView({ block: "start" });
    this.#chooser.focus({ preventScroll: true });
  }

  /** What to say of the move that comes next, if the review has it. @param {Stop} stop */
  remarkAt({ at, beforeDeal }) {
    const { seat } = this;
    if (seat === undefined || beforeDeal) return undefined;
    const moment = this.#found.get(seat)?.find(({ seq }) => seq === at + 1);
    return moment && { seat, words: ["Next: ", this.#words(moment, seat).slice(1)] };
  }

  /** @param {Moment} moment @param {number} seat */
  #words({ seq, suggested, reason, cost }, seat) {
    const { look, told } = this.#viewer;
    const loss = cost !== null && look.loss && ` · cost about ${look.loss(cost)}`;
    return [
      h("small", {}, `Entry ${seq}`, loss),
      h("span", {}, told(this.#source.record.entries[seq - 1], seat)),
      h("strong", {}, ` Instead: ${look.advice({ move: suggested, reason })}`),
    ];
  }

  /** @param {string} status @param {Child} [body] */
  #say(status, body) {
    this.#status.textContent = status;
    this.#body.replaceChildren();
    patch(this.#body, body);
  }
}
