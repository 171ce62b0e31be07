// The replay viewer.

import { addressOf } from "../api/tickets.js";
import { evidenceOf } from "../api/witness.js";
import { lookOf } from "../games/index.js";
import { h, patch } from "../page/dom.js";
import { button, reasonFor, select, topBar } from "../page/widgets.js";
import { namesIn } from "../page/words.js";
import { pace, PACES } from "../table/follower.js";
import { showSheets } from "../table/menu.js";
import { feltOf, fit } from "../table/seats.js";
import { Bookmark, spotInAddress } from "./address.js";
import { auditPanel } from "./audit.js";
import { scoreChart } from "./chart.js";
import { revealMover } from "./mover.js";
import { partAt, sceneAt, stopsIn } from "./positions.js";
import { Review } from "./review.js";
import { linkedSheets, roundsIn } from "./rounds.js";
import { storyOf } from "./story.js";
import { transport } from "./transport.js";

/** @param {HTMLElement} root @param {Source} source @param {AbortSignal} signal */
export function showViewer(root, source, signal) {
  const { record, view, ticket, admission } = source;
  const { entries } = record;
  const [look, names, stops] = [lookOf(view.game), namesIn(view), stopsIn(entries)];
  const rounds = roundsIn(source, look);
  const controls = transport(stops.length, catchUp);
  const bookmark = new Bookmark((spot) => {
    document.querySelector("dialog")?.close();
    goTo(spot);
    // On a phone, whatever led here lies below the table.
    play.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, signal);
  /** @param {number} at */
  const jumpTo = (at) => bookmark.jumpTo({ ...here(), at, beforeDeal: true });
  const story = storyOf(source, look, jumpTo);
  const lines = view.table ? look.scoreLines(entries, view) : [];
  const chart = scoreChart(look.scoreTitle, lines, names, jumpTo);
  const review = new Review(source,
    { look, told: story.told, link: bookmark.link.bind(bookmark), changed: catchUp });
  /** @type {[number | undefined, string][]} */
  const viewpoints = names.map((name, seat) => [seat, `As ${name} saw it`]);
  const viewpoint = select([[undefined, "All hands open"], ...viewpoints], undefined, catchUp);
  viewpoint.setAttribute("aria-label", "Point of view");
  const felt = feltOf();
  const caption = h("p", { class: "telling", role: "status" });
  const remark = h("p", { class: "remark", role: "status" });
  const play = h("main", { class: `play ${view.game}`, tabindex: -1 }, felt,
    h("div", { class: "dock" }, caption, remark, controls.slider,
      h("div", { class: "actions" }, controls.buttons, viewpoint)));
  let loading = false;
  let nextStep = 0;

  /** @returns {Spot & Stop} */
  function here() {
    const as = viewpoint.selectedIndex ? viewpoint.selectedIndex - 1 : undefined;
    return { ...stops[controls.step - 1], as, review: review.seat };
  }

  /**
   * An address may be anyone's typing, so whatever it has wrong is passed over.
   * @param {Spot} spot
   */
  function goTo({ at, beforeDeal, as = -1, review: seat = -1 }) {
    const deal = entries.find(({ events }) => events.some(({ type }) => type === "dealt"));
    const seq = Math.min(Math.max(at ?? deal?.seq ?? 1, 1), entries.length);
    const step = beforeDeal
      ? stops.findIndex((stop) => stop.at === seq)
      : stops.findLastIndex((stop) => stop.at === seq);
    viewpoint.selectedIndex = as in names ? as + 1 : 0;
    controls.goTo(step + 1);
    if (seat in names && seat !== review.seat) review.show(seat);
  }

  /** Scrubbing outruns the server, so only the newest wish is fetched, one at a time. */
  async function catchUp() {
    clearTimeout(nextStep);
    if (signal.aborted) return;
    const [step, spot] = [controls.step, here()];
    bookmark.moveTo(spot);
    chart.mark(spot.at);
    controls.slider.setAttribute("aria-valuetext", `${spot.at} of ${entries.length}`);
    if (loading) return;
    loading = true;
    try {
      // It waits out a lost connection, so Play goes on by itself afterwards.
      show(await sceneAt(source, spot, spot.as), spot);
    } catch (error) {
      controls.pause();
      patch(caption, `Entry ${spot.at} can't be shown. ${reasonFor(error)}`);
    }
    loading = false;
    if (step !== controls.step || spot.as !== here().as) catchUp();
    else if (controls.playing) {
      nextStep = setTimeout(() => controls.goTo(step + 1, true), PACES[pace()] || PACES.fast);
    }
  }

  /** @param {Scene} scene @param {Spot & Stop} spot */
  function show(scene, spot) {
    const entry = partAt(entries[spot.at - 1], spot);
    const said = review.remarkAt(spot);
    const round = rounds.find(({ end }) =>
      end.at === spot.at && end.beforeDeal === spot.beforeDeal);
    patch(felt, scene.view.table
      ? look.board(scene)
      : h("p", { class: "paper" }, "No cards have been dealt yet."));
    patch(caption,
      h("strong", {}, `${spot.at} of ${entries.length}`), " ", story.told(entry, spot.as),
      round && [" ", button("Score sheet", () => showSheets([round.sheet]))]);
    patch(remark, said?.words);
    fit(felt);
    revealMover(felt, said?.seat ?? entry.seat ?? scene.view.turn);
    story.mark(spot.at, spot.as);
  }

  function showScores() {
    controls.pause();
    clearTimeout(nextStep);
    showSheets(linkedSheets(rounds, (end, label) => bookmark.link({ ...here(), ...end }, label)));
  }

  document.title = `Replay · ${look.title}`;
  root.replaceChildren();
  patch(root,
    topBar(`${look.title} replay`,
      rounds.length > 0 && button("Scores", showScores),
      admission && h("a",
        { class: "button", href: addressOf("game", admission.ticket ?? view) }, "Result")),
    h("div", { class: "layout replay" }, play,
      h("aside", { class: "dossier", "aria-label": "About this game" },
        h("div", { class: "papers" },
          auditPanel(record, evidenceOf(ticket), look), review.element, chart.element),
        story.element)));
  const first = spotInAddress();
  goTo(first);
  if (first.review !== undefined && first.at === undefined) review.reveal();
}
