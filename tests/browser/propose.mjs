// Reads what players picked, and writes what the card table would make of it.

import { json } from "node:stream/consumers";

import { placesFor } from "../../service/web/js/games/hand-and-foot/arranging.js";
import { isWild, without } from "../../service/web/js/games/hand-and-foot/melds.js";
import * as page from "../../service/web/js/games/hand-and-foot/proposals.js";

const answers = (await json(process.stdin)).map(({ view, own, place }) => {
  const proposal = place === null
    ? page.proposeMelds(view, own)
    : page.proposePickup(view, place, own);
  const { legal, obvious, picked, spread } = proposal;
  const wild = picked.find(isWild);
  const places = wild ? placesFor(wild, without(picked, [wild]), spread) : [];
  return { legal, obvious, places, move: page.moveOf(proposal) };
});
process.stdout.write(JSON.stringify(answers));
