// A turn of Hand and Foot: draw or take the train, meld, and discard.

import { Hand } from "../../cards/hand.js";
import { rankOf } from "../../cards/names.js";
import { button } from "../../page/widgets.js";
import { arrangeAround, placingsIn } from "./arranging.js";
import { board } from "./board.js";
import { isClosed } from "./layouts.js";
import { inOrder, isWild, pointsOf } from "./melds.js";
import { Opening } from "./opening.js";
import { isListed, isPhase, mustUndo, ourSide, spreadOf } from "./position.js";
import { showPreview } from "./preview.js";
import { promptFor } from "./prompts.js";
import { listedPickup, moveOf, proposeMelds, proposePickup } from "./proposals.js";
import { advice } from "./sentences.js";

/** @typedef {View<HandAndFootTable>} TableView */

// The key of the train's top card, beside those of the hand.
const CLAIMED = "claimed";

/** @implements {Controls<HandAndFootTable>} */
export class Melding {
  #hand = new Hand();
  /** The melds that a hint meant for its cards, by their keys. @type {Map<string, string>} */
  #hinted = new Map();
  #round = 0;
  #position = "";
  /** @type {HTMLDialogElement | undefined} */
  #preview;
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
    const claiming = drawing && view.options.pickup_needs !== "never";
    const addTo = (/** @type {Meld} */ meld) => this.#meldTap(view, meld);
    return {
      board: board(scene, {
        draw: drawing ? () => this.#dealer.play({ type: "draw" }) : undefined,
        train: claiming ? (place) => this.#trainTap(view, place) : undefined,
        addTo,
        opening: this.#opening.draw(view, selected, addTo),
      }),
      prompt: promptFor(scene, selected),
      actions: this.#buttons(view, selected),
      hand: this.#hand.draw(({ key }) => {
        if (!this.#hand.picked.delete(key)) this.#hand.picked.add(key);
        this.#hinted.clear();
        this.#dealer.say("");
      }, this.#opening.keys),
    };
  }

  /** @param {Api<"Hint">} hint @param {Scene<HandAndFootTable>} scene */
  suggest(hint, { view: { table, options } }) {
    const { move } = hint;
    const setAside = this.#opening.keys;
    const claims = move.type === "take_train" && options.train_pickup === "top_card";
    const claimed = claims ? table.train.slice(-1).map((card) => ({ key: CLAIMED, card })) : [];
    // What is set aside comes first among its copies, and is the last to be discarded.
    const free = [...claimed, ...this.#hand.held];
    this.clear();
    for (const { card, rank } of placingsIn(("melds" in move && move.melds) || [])) {
      const [copy] = free.splice(free.findIndex((held) => held.card === card), 1);
      this.#hinted.set(copy.key, rank);
    }
    const discarded = move.type === "discard" && free.findLast(({ card }) => card === move.card);
    const keys = discarded ? [discarded.key] : [...this.#hinted.keys()];
    this.#hand.picked = new Set(keys.filter((key) => key !== CLAIMED && !setAside.has(key)));
    return advice(hint);
  }

  /** @param {Move} [played] */
  clear(played) {
    if (played?.type === "draw" || (played?.type === "take_train" && !played.melds?.length)) return;
    this.#hand.picked.clear();
    this.#hinted.clear();
  }

  /** @param {TableView} view */
  #follow(view) {
    this.#hand.hold(inOrder(view.table.hand ?? []));
    if (view.table.round !== this.#round) this.clear();
    this.#round = view.table.round;
    this.#opening.follow(view);
    const position = JSON.stringify([view.turn, view.table]);
    if (position !== this.#position) this.#preview?.close();
    this.#position = position;
  }

  /** @param {TableView} view @param {Card[]} selected */
  #buttons(view, selected) {
    if (mustUndo(view)) return this.#undoButtons();
    if (isPhase(view, "answer")) return this.#answerButtons();
    const playing = isPhase(view, "play");
    const mayAsk = isListed(view, "ask_to_go_out");
    const { opened, minimum } = ourSide(view);
    const laid = this.#placings().map(({ card }) => card);
    const points = pointsOf(laid, view.options);
    const lay = () => this.#send(proposeMelds(view, this.#placings()));
    const melding = { key: "meld", shortcut: "M", off: !playing || !laid.length };
    return [
      // Once it has been used, it makes room on a phone for the question.
      !mayAsk && button("Draw", () => this.#dealer.play({ type: "draw" }),
        { primary: true, shortcut: "D", off: !isPhase(view, "draw") }),
      !opened && button("Set aside", () => this.#setAside(view),
        { off: !selected.length, shortcut: "S" }),
      opened
        ? button("Meld", lay, { ...melding, primary: selected.length > 1 })
        : button(laid.length ? `Open ${points}/${minimum}` : "Open", lay,
          { ...melding, primary: points >= minimum }),
      button("Discard", () => this.#dealer.play({ type: "discard", card: selected[0] }),
        { primary: true, shortcut: "X", off: !playing || selected.length !== 1 }),
      mayAsk && button("Ask to go out", () => this.#dealer.play({ type: "ask_to_go_out" }),
        { shortcut: "A" }),
      isListed(view, "undo") && this.#undoButton(),
    ];
  }

  #answerButtons() {
    return [true, false].map((yes) => button(yes ? "Yes, go out" : "No, not yet",
      () => this.#dealer.play({ type: "answer", yes }),
      { primary: yes, shortcut: yes ? "Y" : "N" }));
  }

  #undoButton(primary = false) {
    const undo = () => this.#dealer.play({ type: "undo", scope: "move" });
    return button("Undo", undo, { primary, shortcut: "U" });
  }

  #undoButtons() {
    const undoAll = () => this.#dealer.play({ type: "undo", scope: "turn" });
    return [this.#undoButton(true), button("Undo the whole turn", undoAll)];
  }

  /** @param {string} [rank] The meld that was tapped. */
  #selection(rank) {
    return this.#hand.selection.map(({ key, card }) =>
      ({ card, rank: rank ?? this.#hinted.get(key) }));
  }

  #placings() {
    return [...this.#opening.placings, ...this.#selection()];
  }

  /** @param {TableView} view @param {string} [rank] */
  #setAside(view, rank) {
    this.#opening.add(view, this.#selection(rank));
    this.clear();
    this.#dealer.say("");
  }

  /** Only for one that takes the selection. @param {TableView} view @param {Meld} meld */
  #meldTap(view, meld) {
    const own = this.#selection(meld.rank);
    const belong = own.every(({ card }) => isWild(card) || rankOf(card) === meld.rank);
    if (!own.length || !belong || isClosed(meld, view.options)) return undefined;
    if (!ourSide(view).opened) return () => this.#setAside(view, meld.rank);
    if (!isPhase(view, "play") || !arrangeAround(own, spreadOf(view)).legal) return undefined;
    return () => this.#send(proposeMelds(view, own));
  }

  /** @param {TableView} view @param {number} place */
  #trainTap(view, place) {
    const { table: { train }, options } = view;
    if (options.train_pickup === "top_card" && place < train.length - 1) return undefined;
    const take = () =>
      this.#send(proposePickup(view, place, this.#placings(), this.#hinted.get(CLAIMED)));
    return { take, listed: Boolean(listedPickup(view, place)) };
  }

  /**
   * One that looks illegal is only tried, so that the server explains it and can't play it unseen.
   * @param {import("./proposals.js").Proposal} proposal
   */
  async #send(proposal) {
    const position = this.#position;
    if (proposal.legal && proposal.obvious) return this.#dealer.play(moveOf(proposal));
    const objection = proposal.legal ? null : await this.#dealer.check(moveOf(proposal));
    if (position !== this.#position || this.#preview?.open) return undefined;
    if (objection !== null) return this.#dealer.say(objection || "The server can't be reached.");
    this.#preview = showPreview(proposal, (melds) =>
      this.#dealer.play(moveOf({ ...proposal, melds })));
    return undefined;
  }
}
