// Shows what a move will lay, where the page had to choose, and lets the player move its wilds.

import { fan } from "../../cards/faces.js";
import { cardName, ofRank, plural, theCards } from "../../cards/names.js";
import { classes, h, patch } from "../../page/dom.js";
import { button, dialog } from "../../page/widgets.js";
import { counted, spelled } from "../../page/words.js";
import { arrangeAround, placesFor, placingsIn, waysToLay } from "./arranging.js";
import { BOOK_SIZE, cardsToJoin, countOf } from "./layouts.js";
import { cardsIn, inOrder, isWild, merged, without } from "./melds.js";

/** @typedef {import("./proposals.js").Proposal} Proposal */

/** @param {Proposal} proposal @param {(melds: MeldItem[]) => void} lay */
export function showPreview(proposal, lay) {
  const { spread } = proposal;
  let { melds } = proposal;
  const cards = inOrder(cardsIn(melds));
  const naturals = cards.filter((card) => !isWild(card)).map((card) => ({ card }));
  const wilds = placingsIn(melds).filter(({ card }) => isWild(card)).map((wild) => ({
    ...wild,
    chosen: false,
    places: placesFor(wild.card, without(cards, [wild.card]), spread),
  }));
  const content = h("div", { class: "preview stack" });

  /** Other wilds make way if they must, those that the player has placed last of all. */
  function moveWild(/** @type {typeof wilds[number]} */ wild, /** @type {string} */ rank) {
    Object.assign(wild, { rank, chosen: true });
    for (const staying of [wilds, wilds.filter(({ chosen }) => chosen), [wild]]) {
      const placings = wilds.map((each) => (staying.includes(each) ? each : { card: each.card }));
      const arrangement = arrangeAround([...naturals, ...placings], spread);
      if (!arrangement.legal) continue;
      melds = arrangement.melds;
      const placed = placingsIn(melds);
      for (const each of new Set([...staying, ...wilds])) {
        const at = placed.findIndex((it) =>
          it.card === each.card && (it.rank === each.rank || !staying.includes(each)));
        each.rank = placed.splice(at, 1)[0].rank;
      }
      break;
    }
    redraw();
  }

  /** Which cards close a book, where the rest begin the next meld. @param {MeldItem} all */
  function closings(all) {
    const { rank } = all;
    const start = melds.findIndex((meld) => meld.rank === rank);
    const laid = melds.filter((meld) => meld.rank === rank);
    return choices(`The book of ${plural(rank)} gets`, waysToLay(all, spread).map((way) => {
      const count = countOf(way[0].cards).wilds;
      return {
        name: count ? ofRank(count, "WILD") : "no wild",
        isChosen: count === countOf(laid[0].cards).wilds,
        choose() {
          melds = [...melds.slice(0, start), ...way, ...melds.slice(start + laid.length)];
          redraw();
        },
      };
    }));
  }

  function redraw() {
    patch(content,
      remarks(proposal).map((remark) => h("p", {}, remark)),
      h("ul", { class: "to-lay", "aria-live": "polite" }, outcomes(melds, spread)),
      wilds.map((wild) => choices(`The ${cardName(wild.card)} joins the`,
        wild.places.map((rank) => ({
          name: plural(rank),
          isChosen: rank === wild.rank,
          choose: () => moveWild(wild, rank),
        })))),
      merged(melds).map(closings));
  }

  redraw();
  const element = dialog("Lay these cards?", (close) => [
    content,
    h("div", { class: "buttons" },
      button("Lay them", () => {
        close();
        lay(melds);
      }, { primary: true }),
      button("Cancel", close)),
  ]);
  /** @type {HTMLElement | null} */ (element.querySelector(".primary"))?.focus();
  return element;
}

/**
 * Nothing, unless there is a choice.
 * @param {string} label @param {{name: string, isChosen: boolean, choose(): void}[]} options
 */
function choices(label, options) {
  return options.length > 1 && h("div", { class: "choices", role: "group", "aria-label": label },
    h("span", {}, label),
    options.map(({ name, isChosen, choose }) =>
      h("button", { class: "chip", "aria-pressed": isChosen, onclick: choose }, name)));
}

/** How the move differs from what the player picked. @param {Proposal} proposal */
function remarks({ melds, picked, pickup }) {
  const added = inOrder(without(cardsIn(melds), picked));
  const kept = inOrder(without(picked, cardsIn(melds)));
  const claimedOnly = picked.length <= Number(picked.includes(pickup?.card ?? ""));
  return [
    pickup && `You take ${counted(pickup.count, "card")} from the train, `
      + `claiming ${theCards([pickup.card])}.`,
    added.length > 0 && !claimedOnly && `It also lays ${theCards(added)}, which you didn't pick.`,
    kept.length > 0 && `You keep ${theCards(kept)}.`,
  ].filter(Boolean);
}

/** @param {MeldItem[]} melds @param {Proposal["spread"]} spread */
function outcomes(melds, spread) {
  return melds.map(({ rank, cards }, place) => {
    const closed = melds.slice(0, place).some((earlier) => earlier.rank === rank);
    const before = closed ? [] : cardsToJoin(rank, spread.melds, spread.options);
    const [was, now] = [before, [...before, ...cards]].map((all) => bookOf(rank, all));
    const size = before.length + cards.length;
    const spoils = was && was !== now;
    const outcome = spoils ? "Spoils your natural book"
      : was ? `Joins your ${was} book`
      : now ? `Makes ${now === "unnatural" ? "an" : "a"} ${now} book`
      : before.length ? `Brings your meld to ${size}` : "A new meld";
    return h("li", { class: classes("outcome", spoils && "spoils") },
      fan(cards, "open"),
      h("span", {}, h("strong", {}, spelled(plural(rank))), " ", h("small", {}, outcome)));
  });
}

/** @param {string} rank @param {Card[]} cards */
function bookOf(rank, cards) {
  if (cards.length < BOOK_SIZE) return undefined;
  if (rank === "WILD") return "wild";
  return cards.some(isWild) ? "unnatural" : "natural";
}
