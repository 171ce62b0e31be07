// Hand and Foot on the felt.

import { back, face, fan } from "../../cards/faces.js";
import { cardName, plural } from "../../cards/names.js";
import { classes, h } from "../../page/dom.js";
import { counted, figure, spelled } from "../../page/words.js";
import { aroundTheTable, heldCards, nameplate, rivals, stock } from "../../table/seats.js";
import { byRank, inOrder, isWild } from "./melds.js";

/**
 * What the player can do on the felt just now.
 * @typedef {object} Taps
 * @property {() => void} [draw]
 * @property {(place: number) => {take(): void, listed: boolean} | undefined} [train]
 * @property {(meld: Meld) => (() => void) | undefined} [addTo]
 * @property {Child} [opening]
 */

/** @param {Scene<HandAndFootTable>} scene @param {Taps} taps */
export function board(scene, taps = {}) {
  const { table, options } = scene.view;
  const nearest = scene.view.you ?? 0;
  const sides = new Set(aroundTheTable(scene.view).flatMap((seat) =>
    table.sides.filter(({ seats }) => seats.includes(seat))));
  const ours = table.sides.filter(({ seats }) => seats.includes(nearest));
  const target = options.target_score;
  return [
    rivals([...sides].filter((side) => !ours.includes(side)).map((side) => place(scene, side, {}))),
    h("div", { class: "middle" },
      h("p", { class: "round" },
        h("strong", {}, `Round ${table.round}`, !target && ` of ${options.minimums.length}`),
        target > 0 && h("span", {}, `Playing to ${figure(target)}`),
        !minimumsDiffer(scene) && h("span", {}, `${table.minimum} to open`)),
      stock(table.stock, taps.draw),
      train(table.train, taps.train)),
    h("div", { class: "nearest wide" }, ours.map((side) => place(scene, side, taps))),
  ];
}

/** @param {Meld} meld @param {() => void} [add] Given if it takes the picked cards. */
export function meldOf({ rank, cards, book }, add) {
  const wilds = cards.filter(isWild);
  const naturals = cards.filter((card) => !isWild(card));
  const label = `${book ? `${spelled(book)} book` : "Meld"} of ${plural(rank)}: `
    + `${counted(cards.length, "card")}, ${wilds.length} wild`;
  const caption = book
    ? [h("b", {}, spelled(book)), ` ${cards.length}`]
    : [h("b", {}, cards.length),
      wilds.length > 0 && h("span", { class: "wilds" }, ` · ${wilds.length} wild`)];
  const content = [
    book
      ? h("span", { class: "pile" }, face(naturals[0] ?? cards[0]))
      : h("span", { class: "fan" }, [...wilds, ...naturals].map(face)),
    h("span", { class: "caption" }, caption),
  ];
  const props = { key: `${rank}-${book}`, class: classes("meld", book), "data-rank": rank };
  if (!add) return h("div", { ...props, role: "img", "aria-label": label }, content);
  return h("button", { ...props, "aria-label": `Add to ${label}`, onclick: add }, content);
}

/** @param {Scene<HandAndFootTable>} scene @param {Side} side @param {Taps} taps */
function place(scene, side, { addTo, opening }) {
  const onTurn = side.seats.some((seat) => seat === scene.view.turn);
  const melds = byRank(side.melds).sort((a, b) => Number(!a.book) - Number(!b.book));
  const targets = addTo && melds.some(addTo) && { role: "toolbar", "aria-label": "Your melds" };
  const unopened = minimumsDiffer(scene) ? `${side.minimum} to open` : "not opened";
  const tally = [
    `Score ${figure(side.score)}`,
    side.opened ? `${side.melded_points} melded` : unopened,
    side.red_threes > 0 && counted(side.red_threes, "red three"),
  ];
  return h("div", { key: side.seats[0], class: classes("place", onTurn && "on-turn") },
    h("div", { class: "players" }, side.seats.map((seat) => player(scene, seat))),
    h("p", { class: "tally" }, tally.filter(Boolean).map((fact, at) =>
      h("span", {}, at > 0 && h("span", { class: "dot" }, " · "), fact))),
    opening || h("div", { class: "melds", ...targets },
      melds.map((meld) => meldOf(meld, addTo?.(meld)))));
}

/** Whether each side's minimum follows its own score. @param {Scene} scene */
function minimumsDiffer({ view }) {
  return view.options.minimum_scores?.length > 0;
}

/** @param {Scene<HandAndFootTable>} scene @param {number} seat */
function player(scene, seat) {
  const { cards, foot, in_foot: inFoot } = scene.view.table.players[seat];
  const faceUp = scene.hands?.[seat];
  const footCards = !inFoot && scene.feet?.[seat];
  return h("div", { class: "player" },
    nameplate(scene, seat, counted(cards, "card")),
    (faceUp || seat !== scene.view.you) && heldCards(cards, faceUp && inOrder(faceUp)),
    inFoot
      ? h("span", { class: "badge" }, "In foot")
      : h("span", { class: "foot" }, h("span", { class: "caption" }, `Foot ${foot}`),
        footCards ? fan(inOrder(footCards), "open") : back()));
}

/** @param {Card[]} cards Oldest first. @param {Taps["train"]} tapAt */
function train(cards, tapAt) {
  const slots = cards.map((card, at) => {
    const tap = tapAt?.(at);
    const props = { key: `${at}-${card}`, class: classes("slot", tap?.listed && "ready") };
    if (!tap) return h("span", { ...props, role: "img", "aria-label": cardName(card) }, face(card));
    const label = `Take from the ${cardName(card)}${tap.listed ? "" : ", not available"}`;
    return h("button", { ...props, "aria-label": label, onclick: tap.take }, face(card));
  });
  const role = tapAt && cards.length ? "toolbar" : "group";
  return h("div", { class: "train" },
    h("div", { class: "rails", tabindex: role === "group" ? 0 : null },
      h("div", { class: "cars", role, "aria-label": "The train, oldest first" },
        cards.length ? slots : h("span", { class: "card gap" }))),
    h("span", { class: "caption" }, `Train ${cards.length}`));
}
