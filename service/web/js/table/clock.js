// The time left in a turn, by the server's clock.

import { serverNow } from "../api/http.js";
import { classes, h } from "../page/dom.js";

const URGENT_SECONDS = 10;

/** @param {string} deadline */
export function clock(deadline) {
  const left = Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
  return h("span", { class: classes("clock", left <= URGENT_SECONDS && "urgent"), role: "timer" },
    `${duration(left)} left`);
}

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
