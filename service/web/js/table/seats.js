// What both games put on the felt: players, their cards, and the stock.

import { back, fan } from "../cards/faces.js";
import { classes, h } from "../page/dom.js";
import { nameTag } from "../page/name-tag.js";
import { counted } from "../page/words.js";

const MOST_BACKS = 9;
const SQUEEZES = ["tight", "tighter"];

/** Seats in order of play, ending with the one nearest the viewer. @param {View} view */
export function aroundTheTable({ seats, you }) {
  return seats.map((_, step) => ((you ?? 0) + step + 1) % seats.length);
}

/** @param {Scene} scene @param {number} seat @param {string} [holding] */
export function nameplate({ view, names }, seat, holding) {
  const { kind, level, resigned, timed_out: timedOut, name } = view.seats[seat];
  const vacant = kind === "open";
  const facts = [
    seat === view.you && "you",
    vacant && name && "not here yet",
    resigned ? (timedOut ? "out of time" : "resigned") : level && `${level} bot`,
  ].filter(Boolean).join(" · ");
  return h("div", { class: classes("nameplate", vacant && "vacant"), "data-seat": seat },
    h("span", { class: "avatar", "aria-hidden": true },
      vacant ? "?" : /[\p{L}\p{N}]/u.exec(names[seat])?.[0] ?? seat + 1),
    h("span", { class: "who" },
      h("strong", {}, vacant && !name ? "Open seat" : nameTag(names, seat)),
      h("small", {},
        holding && h("span", {}, holding),
        facts && h("span", { class: "facts" }, facts))),
    seat === view.turn && h("span", { class: "turn-mark" }, "Turn"));
}

/** Another player's cards. @param {number} count @param {Card[] | null} [cards] If face up. */
export function heldCards(count, cards) {
  if (cards) return fan(cards, "open");
  const length = Math.min(count, MOST_BACKS);
  return h("span", { class: "fan backs" }, Array.from({ length }, back));
}

/** @param {number} count @param {() => void} [draw] Given when the player may draw. */
export function stock(count, draw) {
  const label = `Stock, ${counted(count, "card")}`;
  const pile = [
    count ? back() : h("span", { class: "card gap" }),
    h("span", { class: "caption" }, `Stock ${count}`),
  ];
  return draw
    ? h("button", { class: "stock ready", "aria-label": `${label}: draw`, onclick: draw }, pile)
    : h("div", { class: "stock", role: "img", "aria-label": label }, pile);
}

/** Other players, in a strip that may scroll. @param {Child[]} places */
export function rivals(places) {
  const strip = { role: "group", "aria-label": "Other players", tabindex: 0 };
  return h("div", { ...strip, class: classes("rivals", places.length === 1 && "wide") }, places);
}

/**
 * Where the felt can't show everything, scrolls to whoever is on turn, and to the newest discard.
 * @param {Element} felt
 */
export function revealTurn(felt) {
  felt.querySelector(".rails")?.scrollTo({ left: 0 });
  const place = felt.querySelector(".on-turn");
  const strip = place?.closest(".rivals");
  felt.scrollTo({ top: place && !strip ? felt.scrollHeight : 0 });
  if (strip && place instanceof HTMLElement) {
    strip.scrollTo({ left: place.offsetLeft - (strip.clientWidth - place.offsetWidth) / 2 });
  }
}

export function feltOf() {
  const felt = h("div", { class: "felt board", tabindex: 0, role: "group", "aria-label": "Table" });
  new ResizeObserver(() => fit(felt)).observe(felt, { box: "border-box" });
  return felt;
}

/** Draws things smaller, a step at a time, until the felt need not scroll. @param {Element} felt */
export function fit(felt) {
  felt.classList.remove(...SQUEEZES);
  for (const squeeze of SQUEEZES) {
    if (felt.scrollHeight > felt.clientHeight) felt.classList.add(squeeze);
  }
}
