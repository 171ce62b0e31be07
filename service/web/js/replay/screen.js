// The replay viewer.

import { request } from "../api/http.js";
import { addressOf } from "../api/tickets.js";
import { lookOf } from "../games/index.js";
import { h, patch } from "../page/dom.js";
import { reasonFor, select, topBar } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { pace, PACES } from "../table/follower.js";
import {
  logLine, scroller, standInMark, tell, undoneBy, voiceAt, voiceFor,
} from "../table/log.js";
import { feltOf, revealTurn } from "../table/seats.js";
import { auditPanel } from "./audit.js";
import { scoreChart } from "./chart.js";
import { Positions } from "./positions.js";
import { transport } from "./transport.js";

/** @param {HTMLElement} root @param {Admission} admission @param {AbortSignal} signal */
export async function showReplay(root, admission, signal) {
  const { view, token, ticket } = admission;
  /** @type {AuditRecord} */
  const record = await request(`games/${view.id}/record`, { token, signal });
  const { entries } = record;
  const [look, names] = [lookOf(view.game), namesIn(view)];
  const undone = new Set(undoneBy(entries));
  const positions = new Positions(admission, entries, signal);
  const controls = transport(entries.length, catchUp);
  const lines = view.table ? look.scoreLines(entries, view) : [];
  const chart = scoreChart(look.scoreTitle, lines, names, controls.goTo);
  const felt = feltOf();
  const caption = h("p", { class: "telling", role: "status" });
  const story = h("ol");
  const storyBox = scroller(story);
  /** Whose view it is, or null with all hands open. @type {number | null} */
  let viewer = null;
  let loading = false;
  let nextStep = 0;

  /** @param {Entry} entry */
  function told(entry) {
    const voice = voiceFor(view, null, (seat) => viewer === null || seat === viewer);
    const words = [tell(entry, look, voiceAt(voice, entry, entries)), standInMark(entry, view)];
    return undone.has(entry.seq)
      ? [h("span", { class: "badge" }, "Undone"), " ", h("s", {}, words)]
      : words;
  }

  /** @param {number | null} seat */
  function lookAs(seat) {
    viewer = seat;
    story.replaceChildren(...entries.map((entry) =>
      Object.assign(logLine(entry, told(entry)), { onclick: () => controls.goTo(entry.seq) })));
  }

  /** Scrubbing outruns the server, so only the newest wish is fetched, one at a time. */
  async function catchUp() {
    clearTimeout(nextStep);
    chart.mark(controls.seq);
    if (loading) return;
    const [seq, seat] = [controls.seq, viewer];
    loading = true;
    try {
      show(await positions.scene(seq, seat), seq);
    } catch (error) {
      patch(caption, reasonFor(error));
      return;
    } finally {
      loading = false;
    }
    if (seq !== controls.seq || seat !== viewer) catchUp();
    else if (controls.playing && !signal.aborted) {
      nextStep = setTimeout(() => controls.goTo(seq + 1, true), PACES[pace()] || PACES.fast);
    }
  }

  /** @param {Scene} scene @param {number} seq */
  function show(scene, seq) {
    patch(felt, scene.view.table
      ? look.board(scene)
      : h("p", { class: "paper" }, "No cards have been dealt yet."));
    revealTurn(felt);
    patch(caption, h("strong", {}, `${seq} of ${entries.length}`), " ", told(entries[seq - 1]));
    story.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = /** @type {HTMLElement} */ (story.children[seq - 1]);
    line.setAttribute("aria-current", "step");
    storyBox.scrollTop = line.offsetTop - storyBox.clientHeight / 2;
  }

  /** @type {[number | null, string][]} */
  const viewpoints = names.map((name, seat) => [seat, `As ${name} saw it`]);
  const viewpoint = select([[null, "All hands open"], ...viewpoints], null, (seat) => {
    lookAs(seat);
    catchUp();
  });
  viewpoint.setAttribute("aria-label", "Point of view");

  document.title = `Replay · ${look.title}`;
  patch(root,
    topBar(`${look.title} replay`,
      h("a", { class: "button", href: addressOf("game", ticket ?? view) }, "Result")),
    h("div", { class: "layout replay" },
      h("main", { class: `play ${view.game}` }, felt,
        h("div", { class: "dock" }, caption, controls.slider,
          h("div", { class: "actions" }, controls.buttons, viewpoint))),
      h("aside", { class: "dossier", "aria-label": "About this game" },
        auditPanel(record, ticket?.receipt ?? {}, look),
        chart.element,
        h("section", { class: "story" }, h("h2", {}, "Log"), storyBox))));
  lookAs(null);
  const deal = entries.find(({ events }) => events.some(({ type }) => type === "dealt"));
  controls.goTo(deal?.seq ?? 1);
}
