// Go Fish on the felt.

import { plural, sorted } from "../../cards/names.js";
import { classes, h } from "../../page/dom.js";
import { counted } from "../../page/words.js";
import { aroundTheTable, heldCards, nameplate, rivals, stock } from "../../table/seats.js";

/**
 * @param {Scene<GoFishTable>} scene
 * @param {Map<number, () => void>} [asks] What a tap does, for each seat that can be asked.
 */
export function board(scene, asks) {
  const places = aroundTheTable(scene.view).map((seat) => place(scene, seat, asks?.get(seat)));
  return [
    rivals(places.slice(0, -1)),
    h("div", { class: "middle" }, stock(scene.view.table.stock)),
    h("div", { class: "nearest wide" }, places.at(-1)),
  ];
}

/** @param {Scene<GoFishTable>} scene @param {number} seat @param {() => void} [ask] */
function place(scene, seat, ask) {
  const { view, hands } = scene;
  const { cards, books } = view.table.players[seat];
  const faceUp = hands?.[seat];
  const words = spoken(scene, seat);
  const kind = classes("place", seat === view.turn && "on-turn", ask && "askable");
  return h("div", { key: seat, class: kind, onclick: ask },
    h("div", { class: "player" },
      nameplate(scene, seat, `${counted(cards, "card")} · ${counted(books.length, "book")}`),
      (faceUp || seat !== view.you) && heldCards(cards, faceUp && sorted(faceUp))),
    booksOf(scene, seat),
    words && h("span", { key: scene.entry?.seq, class: "speech", "aria-hidden": true }, words));
}

/** A view gives only their ranks. @param {Scene<GoFishTable>} scene @param {number} seat */
export function booksOf({ view }, seat) {
  return h("div", { class: "melds books" }, view.table.players[seat].books.map((rank) =>
    h("span", { class: "card book", role: "img", "aria-label": `Book of ${plural(rank)}` }, rank)));
}

/** What a seat said in the latest ask. @param {Scene} scene @param {number} seat */
function spoken({ entry }, seat) {
  for (const event of entry?.events ?? []) {
    if (event.type === "asked" && event.seat === seat) return `Any ${plural(event.rank)}?`;
    if (event.type === "missed" && event.target === seat) return "Go fish!";
    if (event.type === "cards_given" && event.seat === seat) return `Yes, ${event.count}.`;
  }
  return undefined;
}
