// The whole log beside a replay, undone moves included.

import { h } from "../page/dom.js";
import {
  logLine, scroller, standInMark, tell, undoneBy, voiceAt, voiceFor,
} from "../table/log.js";

/** @param {Source} source @param {GameLook} look @param {(seq: number) => void} goTo */
export function storyOf({ view, record: { entries } }, look, goTo) {
  const undone = new Set(undoneBy(entries));
  const list = h("ol");
  const box = scroller(list);
  /** Whom the list was written for. @type {number | undefined | null} */
  let writtenFor = null;

  /** @param {Entry} entry @param {number | undefined} viewer @returns {Child} */
  function told(entry, viewer) {
    const voice = voiceFor(view, null, (seat) => viewer === undefined || seat === viewer);
    const words = [tell(entry, look, voiceAt(voice, entry, entries)), standInMark(entry, view)];
    return undone.has(entry.seq)
      ? [h("span", { class: "badge" }, "Undone"), " ", h("s", {}, words)]
      : words;
  }

  /** @param {number} seq @param {number | undefined} viewer */
  function mark(seq, viewer) {
    if (viewer !== writtenFor) {
      list.replaceChildren(...entries.map((entry) =>
        Object.assign(logLine(entry, told(entry, viewer)), { onclick: () => goTo(entry.seq) })));
    }
    writtenFor = viewer;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = /** @type {HTMLElement} */ (list.children[seq - 1]);
    line.setAttribute("aria-current", "step");
    box.scrollTop = line.offsetTop - (box.clientHeight - line.offsetHeight) / 2;
  }

  return { element: h("section", { class: "story" }, h("h2", {}, "Log"), box), told, mark };
}
