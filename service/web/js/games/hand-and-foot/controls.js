// A turn of Hand and Foot: draw or take the train, meld, and discard.

import { Hand } from "../../cards/hand.js";
import { rankOf } from "../../cards/names.js";
import { button } from "../../page/widgets.js";
import { board } from "./board.js";
import { gathered, inOrder, intendedRanks, isWild, pointsOf } from "./melds.js";
import { Opening } from "./opening.js";
import { advice, whyUndo } from "./sentences.js";

/** @typedef {View<HandAndFootTable>} TableView */

/** @implements {Controls<HandAndFootTable>} */
export class Melding {
  #hand = new Hand();
  #round = 0;
  #opening;
  #dealer;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.#dealer = dealer;
    this.#opening = new Opening(dealer);
  }

  /** @param {Scene<HandAndFootTable>} scene */
  draw(scene) {
    const { view } = scene;
    this.#follow(view);
    const selected = this.#hand.selection.map(({ card }) => card);
    const drawing = isPhase(view, "draw");
    const mayAdd = selected.length > 0 && (!hasOpened(view) || isPhase(view, "play"));
    const addTo = mayAdd ? (/** @type {string} */ rank) => this.#meld(view, rank) : undefined;
    return {
      board: board(scene, {
        draw: drawing ? () => this.#dealer.play({ type: "draw" }) : undefined,
        train: drawing ? (place) => this.#trainTap(view, place) : undefined,
        addTo: addTo && (({ rank, book }) =>
          (book && view.options.closed_books ? undefined : () => addTo(rank))),
        opening: this.#opening.draw(view, selected, addTo),
      }),
      prompt: promptFor(view),
      actions: this.#buttons(view, selected),
      hand: this.#hand.draw(({ key }) => {
        if (!this.#hand.picked.delete(key)) this.#hand.picked.add(key);
        this.#dealer.say("");
      }, new Set(this.#opening.placings.map(({ key }) => key))),
    };
  }

  /** @param {Api<"Hint">} hint */
  suggest(hint) {
    const { move } = hint;
    const melded = "melds" in move ? move.melds?.flatMap(({ cards }) => cards) : undefined;
    this.#opening.placings = [];
    this.#hand.pickOnly(move.type === "discard" ? [move.card] : melded ?? []);
    return advice(hint);
  }

  clear() {
    this.#hand.picked.clear();
  }

  /** An opening may be built up over several turns. @param {TableView} view */
  #follow(view) {
    this.#hand.hold(inOrder(view.table.hand ?? []));
    const newRound = view.table.round !== this.#round;
    this.#round = view.table.round;
    if (newRound) this.clear();
    this.#opening.keepWithin(newRound || hasOpened(view) ? [] : this.#hand.held);
  }

  /** @param {TableView} view @param {Card[]} selected */
  #buttons(view, selected) {
    if (mustUndo(view)) return this.#undoButtons();
    if (isPhase(view, "answer")) return this.#answerButtons();
    const playing = isPhase(view, "play");
    const none = !selected.length;
    const laid = this.#placings().map(({ card }) => card);
    const points = pointsOf(laid, view.options);
    const lay = () => this.#dealer.play({ type: "meld", melds: gathered(this.#placings()) });
    const melding = { key: "meld", shortcut: "M", off: !playing || !laid.length };
    return [
      button("Draw", () => this.#dealer.play({ type: "draw" }),
        { primary: true, shortcut: "D", off: !isPhase(view, "draw") }),
      !hasOpened(view) && button("Set aside", () => this.#meld(view), { off: none, shortcut: "S" }),
      hasOpened(view)
        ? button("Meld", lay, { ...melding, primary: selected.length > 1 })
        : button(laid.length ? `Open ${points}/${view.table.minimum}` : "Open", lay,
          { ...melding, primary: points >= view.table.minimum }),
      button("Discard", () => this.#dealer.play({ type: "discard", card: selected[0] }),
        { primary: true, shortcut: "X", off: !playing || selected.length !== 1 }),
      isListed(view, "ask_to_go_out")
        && button("Ask to go out", () => this.#dealer.play({ type: "ask_to_go_out" })),
      isListed(view, "undo") && this.#undoButton(),
    ];
  }

  #answerButtons() {
    return [true, false].map((yes) => button(yes ? "Yes, go out" : "No, not yet",
      () => this.#dealer.play({ type: "answer", yes }), { primary: yes }));
  }

  #undoButton(primary = false) {
    const undo = () => this.#dealer.play({ type: "undo", scope: "move" });
    return button("Undo", undo, { primary, shortcut: "U" });
  }

  #undoButtons() {
    const undoAll = () => this.#dealer.play({ type: "undo", scope: "turn" });
    return [this.#undoButton(true), button("Undo the whole turn", undoAll)];
  }

  /** The cards set aside and those selected, each with its meld. @param {string} [rank] */
  #placings(rank) {
    const { selection } = this.#hand;
    const ranks = intendedRanks(selection.map(({ card }) => card));
    const chosen = selection.map((held, place) => ({ ...held, rank: rank ?? ranks[place] }));
    return [...this.#opening.placings, ...chosen];
  }

  /**
   * Lays the selection, or sets it aside if the side has yet to open.
   * @param {TableView} view
   * @param {string} [rank]
   */
  #meld(view, rank) {
    const placings = this.#placings(rank);
    if (hasOpened(view)) return this.#dealer.play({ type: "meld", melds: gathered(placings) });
    this.#opening.placings = placings;
    this.clear();
    return this.#dealer.say("");
  }

  /**
   * A pickup lays the player's own melds, or with none, those of the listed move.
   * @param {TableView} view
   * @param {number} place
   */
  #trainTap({ table: { train }, options, legal_moves: legal }, place) {
    const topOnly = options.train_pickup === "top_card";
    if (topOnly && place < train.length - 1) return undefined;
    const count = topOnly ? undefined : train.length - place;
    const listed = legal.find((move) =>
      move.type === "take_train" && (topOnly || move.count === count));
    const take = () => {
      // Only a top card is melded as it is taken. Otherwise a selected pair stays in the hand.
      const own = topOnly ? this.#placings() : this.#opening.placings;
      const card = train[place];
      const rank = isWild(card) ? own.find((it) => isWild(it.card))?.rank ?? "WILD" : rankOf(card);
      const claimed = topOnly ? [{ card, rank }] : [];
      const melds = gathered([...own, ...claimed]);
      this.#dealer.play(listed && !own.length ? listed : { type: "take_train", count, melds });
    };
    return { take, listed: Boolean(listed) };
  }
}

/** Whether the player is on turn, in this phase. @param {TableView} view @param {string} phase */
function isPhase(view, phase) {
  return view.legal_moves.length > 0 && view.table.phase === phase;
}

/** @param {TableView} view @param {Move["type"]} kind */
function isListed(view, kind) {
  return view.legal_moves.some(({ type }) => type === kind);
}

/** @param {TableView} view */
function mustUndo(view) {
  return view.legal_moves.length === 1 && isListed(view, "undo");
}

/** @param {TableView} view */
function hasOpened({ table, you }) {
  return table.sides.some(({ seats, opened }) => opened && seats.some((seat) => seat === you));
}

/** @param {TableView} view */
function promptFor(view) {
  if (mustUndo(view)) return whyUndo(view);
  if (view.table.phase === "answer") return "May your partner go out?";
  if (view.table.permission === "given") return "Your partner says that you may go out.";
  if (view.table.permission === "refused") return "Your partner says not yet. Meld, or discard.";
  if (view.table.phase === "draw") {
    if (!isListed(view, "take_train")) return "Draw from the stock.";
    return `Draw, or tap a marked train card to ${hasOpened(view) ? "" : "open and "}take it.`;
  }
  return hasOpened(view)
    ? "Pick cards to meld, then discard one."
    : `Open with ${view.table.minimum} points, or discard.`;
}
