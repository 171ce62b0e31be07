// A table before its deal. Each control is shown only to those whom the server would obey.

import { request } from "../api/http.js";
import { join } from "../api/seating.js";
import { leaveSeat } from "../api/standing.js";
import { addressOf, forgetTicket } from "../api/tickets.js";
import { confirmThen } from "../page/confirm.js";
import { h } from "../page/dom.js";
import { button, dialog, field, form, select, submit } from "../page/widgets.js";
import { namesIn, spelled } from "../page/words.js";
import { InviteLink } from "./invite-link.js";
import { seatList } from "./seat-list.js";

export class WaitingRoom {
  /** @type {View | undefined} */
  #view;
  /** @type {string[]} */
  #levels = [];
  #level = "normal";
  #link;
  #sitting;
  #signal;

  /** @param {import("../table/sitting.js").Sitting} sitting @param {AbortSignal} signal */
  constructor(sitting, signal) {
    this.#sitting = sitting;
    this.#signal = signal;
    this.#link = new InviteLink(sitting.admission, sitting, signal);
  }

  /** @param {View} view */
  draw(view) {
    // The table works without either, and its follower reports whatever is wrong.
    if (!this.#view && mayStart(view)) this.#fetchLevels(view).catch(() => {});
    // A new code comes as a view with no entry.
    if (view !== this.#view) this.#link.refresh().catch(() => {});
    this.#view = view;
    const isHost = isInCharge(view);
    const levels = this.#levels.map((level) => /** @type {[string, string]} */ (
      [level, spelled(level)]));
    const board = h("section", { class: "paper waiting" },
      h("h2", {}, "Waiting for players"),
      this.#link.draw([
        isHost && button("New link", () => this.#renewLink()),
        takesGuests(view) && button("Add a player here", () => this.#seatAnother(view)),
      ]),
      h("div", { class: "stack" },
        seatList(view, (seat) => isHost && this.#removeButton(view, seat)),
        levels.length > 1 && field("Level of bots for the empty seats",
          select(levels, this.#level, (level) => (this.#level = level)))));
    const actions = [
      mayStart(view)
        && button("Fill the seats with bots", () => this.#sitting.startWithBots(this.#level)),
      isHost && button("Call it off", () => this.#callOff()),
      !isHost && view.you !== null && this.#leaveButton(view, view.you),
    ];
    return { board, actions, title: "Waiting", prompt: whenDealt(view) };
  }

  /** @param {View} view */
  async #fetchLevels(view) {
    /** @type {Rules} */
    const { games } = await request("rules", { signal: this.#signal });
    this.#levels = games.find(({ game }) => game === view.game)?.bot_levels ?? [];
    this.#sitting.redraw();
  }

  /** @param {View} view @param {number} seat */
  #removeButton(view, seat) {
    const { kind, reserved, name } = view.seats[seat];
    if (seat === view.you || (kind !== "human" && !reserved)) return false;
    const who = namesIn(view)[seat];
    const unless = this.#link.code ? ", unless you make a new link" : "";
    const [yes, outcome] = reserved
      ? ["Release", "Anyone with the invite link may then take the seat."]
      : ["Remove", `They can sit down again${unless}.`];
    const question = reserved ? `Release seat ${seat + 1}?` : `Remove ${who}?`;
    const remove = button(yes, () => confirmThen({ question, outcome, no: "Cancel", yes }, () => {
      const now = this.#view?.seats[seat];
      if (now?.kind !== kind || now.name !== name) throw new Error("That seat has changed hands.");
      return this.#ask(`seats/${seat}`, { method: "DELETE" });
    }));
    remove.setAttribute("aria-label", question.slice(0, -1));
    return remove;
  }

  /** @param {View} view @param {number} seat */
  #leaveButton({ id }, seat) {
    const { token, ticket } = this.#sitting.admission;
    const [yes, question, outcome] = this.#link.code === null
      ? ["Withdraw", "Withdraw from this rematch?", "You can ask again from the last game."]
      : ["Leave", "Leave this table?", "Your seat will be open again."];
    return button(yes, () => confirmThen({ question, outcome, no: "Stay", yes }, async () => {
      await leaveSeat(id, seat, token);
      if (ticket) forgetTicket(ticket);
      location.replace("#/");
    }));
  }

  #callOff() {
    confirmThen({
      question: "Call this game off?",
      outcome: "It ends for everyone, with no winner.",
      no: "Keep waiting",
      yes: "Yes, call it off",
    }, () => this.#ask("abort", { body: {} }));
  }

  #renewLink() {
    confirmThen({
      question: "Make a new invite link?",
      outcome: "The old link and its QR code will let nobody in. Those who are here stay.",
      no: "Keep this one",
      yes: "Make a new link",
    }, async () => {
      await this.#ask("invite", { body: {} });
      await this.#link.refresh();
    });
  }

  /** For a second person at this browser, who sits down as a guest. @param {View} view */
  #seatAnother(view) {
    const input = h("input", { maxlength: 64, autocomplete: "off" });
    const help = "This tab moves to their seat. Yours is still on the first screen.";
    dialog("Another player on this device", (close) => form(async () => {
      if (!input.value.trim()) throw new Error("Enter their name.");
      const wish = { inviteCode: this.#link.code ?? undefined, name: input.value.trim() };
      location.hash = addressOf("game", await join(view, wish, this.#signal));
    }, field("Their name", input, help), [submit("Take another seat"), button("Cancel", close)]));
  }

  /** @param {string} path @param {{method?: string, body?: object}} how */
  #ask(path, how) {
    const { view, token } = this.#sitting.admission;
    return request(`games/${view.id}/${path}`, { ...how, token, signal: this.#signal });
  }
}

/** The end of a game that was never dealt. @param {View} view */
export function calledOff({ result }) {
  const [title, cause] = result?.reason === "abandoned"
    ? ["Nobody came", "This game waited too long for its players."]
    : ["This game was called off", "It ended before the cards were dealt, so nobody won or lost."];
  return {
    board: h("section", { class: "paper stack called-off" }, h("h2", {}, title), h("p", {}, cause)),
    actions: h("a", { class: "button primary", href: "#/" }, "New game"),
    title: "Called off",
  };
}

/** The host, or the operator, who alone is shown `metadata`. @param {View} view */
function isInCharge(view) {
  return view.you === view.host_seat || "metadata" in view;
}

/** @param {View} view */
function mayStart(view) {
  return !view.rated && (isInCharge(view) || (view.you !== null && view.host_seat === undefined));
}

/** @param {View} view */
function takesGuests({ seats, rated, join_policy: policy }) {
  return !rated && policy !== "players" && seats.some((it) => it.kind === "open" && !it.reserved);
}

/** @param {View} view */
function whenDealt({ created_at: createdAt, fill_with_bots_after: seconds }) {
  const dealt = "The cards are dealt once every seat is taken";
  if (!seconds) return `${dealt}.`;
  const due = new Date(Date.parse(createdAt) + 1000 * seconds);
  const time = due.toLocaleTimeString("en-GB", { timeStyle: "short" });
  const isToday = due.toDateString() === new Date().toDateString();
  const day = isToday ? "" : ` on ${due.toLocaleDateString("en-GB", { dateStyle: "long" })}`;
  return `${dealt}, or with bots at ${time}${day}.`;
}
