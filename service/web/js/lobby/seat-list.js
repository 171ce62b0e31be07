// Who is at a table that has not been dealt.

import { h } from "../page/dom.js";
import { namesIn } from "../page/words.js";
import { nameplate } from "../table/seats.js";
import { teamsLine } from "./teams.js";

/** @param {View} view @param {(seat: number) => Child} [toolFor] */
export function seatList(view, toolFor) {
  const scene = { view, names: namesIn(view) };
  return [
    h("ul", { class: "seat-list" }, view.seats.map(({ reserved }, seat) =>
      h("li", { key: seat },
        nameplate(scene, seat),
        seat === view.host_seat && h("span", { class: "badge" }, "Host"),
        reserved && h("span", { class: "badge" }, "Reserved"),
        toolFor?.(seat)))),
    teamsLine(view.options, scene.names),
  ];
}
