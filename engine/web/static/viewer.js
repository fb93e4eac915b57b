// Everything that only looks: the map, the cards, the timeline and the rulings, kept on one moment.
// The live table and the exported file each give it a `source`, and the live one adds `hooks`.

import { drawCards } from "./cards.js";
import { button, byId, fill, h } from "./dom.js";
import { createMap } from "./map.js";
import { openSheet, tellError } from "./overlays.js";
import { working } from "./ruling.js";
import { createScrubber } from "./scrubber.js";
import { createTimeline } from "./timeline.js";

function standing(moment) {
  if (moment.finished) return [h("b", {}, "Finished"), ` in round ${moment.round}`];
  if (!moment.round) return h("b", {}, "Setting up");
  return [
    h("b", {}, `Round ${moment.round}`),
    moment.turn && [" ", h("span", {}, h("bdi", {}, moment.turn), "'s turn")],
  ];
}

/** Says so when what is shown is not the fight itself. */
function label({ what_if, branch }, fate) {
  const text = fate || (what_if && (branch ? `What-if: ${branch}` : "What-if"));
  return text && h("bdi", { class: "tag what-if", title: text }, text);
}

export function createViewer(source, hooks = {}) {
  // `past` is the position looked back at, or null to follow the latest.
  const viewer = { record: null, moment: null, past: null, selected: null, update, goTo, draw, openRuling };
  const map = createMap(byId("field"), pick);
  const scrubber = createScrubber(byId("scrubber"), goTo);
  const timeline = createTimeline(byId("timeline"), source, { onGo: goTo, onRuling: openRuling });
  viewer.readAhead = timeline.readAhead;
  let showing = Promise.resolve();
  let behind = false;
  // The row looked at. One outside play, such as a ruling, shows the moment of the entry that it is told after.
  let looking = null;
  let fate = "";
  let sent = false;
  const now = () => viewer.record.now ?? viewer.record.last;

  function pick(at, name) {
    if (viewer.past === null && hooks.pick?.(at, name)) return;
    // A second click on a fighter leaves them picked: what comes next is meant for them.
    viewer.selected = name ?? null;
    draw();
  }

  function draw() {
    const { moment, selected, past } = viewer;
    const mapped = moment.fighters.some((fighter) => fighter.at) || (!moment.round && Boolean(hooks.pick));
    byId("table").hidden = false;
    byId("table").classList.toggle("mapless", !mapped);
    byId("table").classList.toggle("past", past !== null);
    fill(byId("standing"), label(viewer.record, past === null ? "" : fate), standing(moment));
    drawCards(byId("roster"), moment, selected, (name) => pick(null, name));
    if (mapped) map.draw(moment, { selected, ...(past === null && hooks.marks?.()) });
    hooks.drawn?.();
  }

  async function showWanted() {
    behind = false;
    const { past, record } = viewer;
    const position = past === null ? now() : looking;
    const following = past === null && !sent;
    sent = false;
    byId("table").hidden = false;
    const [moment, row] = await Promise.all([
      past === null ? record.moment : source.moment(past),
      timeline.showAt(position, record.last, following),
    ]);
    viewer.moment = moment;
    fate = timeline.fateAt(position);
    scrubber.caption(row);
    draw();
    byId("table").dataset.showing = position;
  }

  /** A drag asks for far more moments than can be seen, so one is fetched at a time and the rest skipped. */
  function show() {
    scrubber.place(viewer.past === null ? null : looking, viewer.record.stops);
    if (!behind) showing = showing.then(showWanted).catch(tellError);
    behind = true;
    return showing;
  }

  function goTo(position) {
    [looking, sent] = [position, true];
    viewer.past =
      position === null || position === now() ? null : (viewer.record.asides[position] ?? position);
    return show();
  }

  function update(record) {
    viewer.record = record;
    fill(
      timeline.header,
      h("h2", {}, "Timeline"),
      record.branches.length > 1 &&
        (hooks.branches?.() ?? h("span", { class: "tag" }, `branch ${record.branch}`)),
      record.disputes.map(({ entry, by, reason }) =>
        button(`${by || "The table"} disputes #${entry}${reason && `: ${reason}`}`, () => openRuling(entry), {
          class: "disputed",
        }),
      ),
    );
    return show();
  }

  /** An entry that is `about` another leads to that one, as it now stands. `roll` is the one clicked. */
  async function openRuling(asked, { about, roll } = {}) {
    try {
      const number = about ? ((await source.ruling(asked)).stands ?? about) : asked;
      const ruling = await source.ruling(number);
      const disputes = viewer.record.disputes.filter((dispute) => dispute.entry === number);
      openSheet(
        `#${number} ${ruling.headline}`,
        working(ruling, openRuling),
        disputes.map(({ by, reason }) =>
          h("p", { class: "callout" }, `${by || "The table"} disputes this${reason ? `: ${reason}` : "."}`),
        ),
        hooks.judge?.(ruling, disputes),
      );
      const field = byId("sheet").querySelector(`[name=roll-${roll}]`);
      field?.focus();
      field?.select();
    } catch (error) {
      tellError(error);
    }
  }

  return viewer;
}
