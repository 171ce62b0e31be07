// Hand and Foot in words.

import { ofRank, plural, theCards } from "../../cards/names.js";
import { counted, figure, listed, spelled } from "../../page/words.js";
import { drawn } from "../../table/sentences.js";
import { isWild, merged } from "./melds.js";

/** @param {GameEvent} event @param {Voice} voice */
export function sentence(event, voice) {
  const who = "seat" in event ? voice.subject(event.seat) : "";
  switch (event.type) {
    case "card_turned_up":
      return event.buried
        ? `The stock turned up ${theCards([event.card])}, which went under it.`
        : `The train began with ${theCards([event.card])}.`;
    case "partner_asked":
      return `${who} asked ${voice.object(event.partner)} for permission to go out.`;
    case "partner_answered":
      return `${who} said ${event.yes ? "yes" : "no"}, for this turn.`;
    case "train_taken":
      return `${who} took ${counted(event.count, "card")} from the train, `
        + `claiming ${theCards([event.claimed])}.`;
    case "melded":
      return `${who} melded ${inWords(event)}.`;
    case "opened":
      return `${who} opened with ${event.points} points.`;
    case "book_completed":
      return event.book === "wild"
        ? "That made a wild book."
        : `That made ${event.book === "unnatural" ? "an" : "a"} ${event.book} book `
          + `of ${plural(event.rank)}.`;
    case "book_spoiled":
      return `The book of ${plural(event.rank)} is now ${event.book}.`;
    case "discarded":
      return `${who} discarded ${theCards([event.card])}.`;
    case "foot_picked_up":
      return `${who} picked up the foot.`;
    case "red_three_laid":
      return `${who} laid out ${theCards([event.card])}.`;
    case "replacements_drawn":
      return `${who} drew ${drawn(event, voice)} in exchange.`;
    case "undo_required":
      return `${who} had nothing left to discard, and must undo.`;
    case "went_out":
      return `${who} went out!`;
    case "round_scored":
      return `Round ${event.round} scored ${listed(event.sides.map(({ seats, total }) =>
        `${figure(total)} for ${seats.map(voice.object).join(" & ")}`))}.`;
    default:
      return undefined;
  }
}

/**
 * A reason leaves out what a pickup lays, and which of several ranks get the wilds.
 * @param {Api<"Hint">} hint
 */
export function advice({ move, reason }) {
  const melds = merged(("melds" in move && move.melds) || []);
  const withWilds = melds.filter(({ rank, cards }) => rank !== "WILD" && cards.some(isWild));
  if (move.type === "take_train" && melds.length) {
    return `${reason} You meld ${listed(melds.map(inWords))}.`;
  }
  if (melds.length < 2 || !withWilds.length) return reason ?? "";
  const wilds = withWilds.map(({ rank, cards }) =>
    `the ${plural(rank)} get ${ofRank(cards.filter(isWild).length, "WILD")}`);
  return `${reason} ${spelled(listed(wilds))}.`;
}

/** @param {MeldItem} meld */
function inWords({ rank, cards }) {
  const wilds = cards.filter(isWild).length;
  const naturals = cards.length - wilds;
  const wild = ofRank(wilds, "WILD");
  if (!naturals) return rank === "WILD" ? wild : `${wild} onto the ${plural(rank)}`;
  const natural = ofRank(naturals, rank);
  return wilds ? `${natural} with ${wild}` : natural;
}
