// Who is at a table that has not been dealt.

import { h } from "../page/dom.js";
import { namesIn } from "../page/words.js";
import { nameplate } from "../table/seats.js";
import { teamsOf } from "./teams.js";

/** @param {View} view @param {(seat: number) => Child} [toolFor] */
export function seatList(view, toolFor) {
  const scene = { view, names: namesIn(view) };
  const teams = teamsOf(view.options, view.seats.length);
  return h("ul", { class: "seat-list" }, view.seats.map(({ reserved }, seat) =>
    h("li", { key: seat },
      nameplate(scene, seat),
      teams.map((team, number) =>
        team.includes(seat) && h("span", { class: "badge muted" }, `Team ${number + 1}`)),
      seat === view.host_seat && h("span", { class: "badge" }, "Host"),
      reserved && h("span", { class: "badge muted" }, "Reserved"),
      toolFor?.(seat))));
}
