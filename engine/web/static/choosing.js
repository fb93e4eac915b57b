// What has been chosen on the way to a declaration (a foe, a hex, options), and the server's offer for it.

import { call } from "./api.js";
import { latest } from "./dom.js";
import { same } from "./hexes.js";
import { tell, tellError } from "./overlays.js";
import { named } from "./sides.js";

const NO_OFFER = { last: -1, who: null, controls: [], pickers: [], foes: [] };

export function createChoosing({ viewer, declare }) {
  // `picked` is by the picker's label. `tool` is what the GM's click on the map does, if not play.
  const choosing = { offer: NO_OFFER, foe: "", goal: null, picked: {}, tab: "attack", tool: "" };
  const lastFoes = new Map();
  let placing = Promise.resolve();
  const ask = latest((fields) => call("controls", fields));

  async function fetchOffer() {
    const picked = {};
    for (const { group, word } of Object.values(choosing.picked)) {
      if (word) picked[group] = [...(picked[group] ?? []), word];
    }
    const offer = await ask({ foe: choosing.foe, to: choosing.goal?.join(), picked });
    if (offer) choosing.offer = offer;
  }

  async function choose(changes) {
    Object.assign(choosing, changes);
    if (changes.foe) lastFoes.set(choosing.offer.who, changes.foe);
    await fetchOffer().catch(tellError);
    viewer.draw();
  }

  const arrived = () => same(choosing.offer.to, choosing.goal);
  const move = () => arrived() && choosing.offer.controls.find((control) => control.title === "Move");

  function useTool(at, name) {
    if (choosing.tool === "map") return false;
    const ground = viewer.moment.terrain.find((each) => same(each.at, at))?.terrain;
    const way = choosing.tool === "door" && { door: "open", "open-door": "close" }[ground];
    if (way) declare(`door ${way} ${at}`);
    else if (choosing.tool && choosing.tool !== "place") declare(`terrain ${choosing.tool} ${at}`);
    else if (name) return false;
    // Who is placed next depends on how the last placing went.
    else placing = placing.then(() => place(at));
    return true;
  }

  async function place(at) {
    const chosen = named(viewer.moment, viewer.selected);
    if (!chosen)
      tell(viewer.moment.fighters.length ? "Pick a fighter first, then the hex." : "Add a fighter first.");
    else if (await declare(`gm set ${chosen.word}.at ${at}`)) selectUnplaced();
  }

  /** The GM's tools are for the fighter picked, who stays picked whoever's turn it becomes. */
  const editing = () => choosing.tab === "gm" || choosing.tool === "place";

  function selectUnplaced() {
    viewer.selected = viewer.moment.fighters.find((fighter) => !fighter.at)?.name ?? viewer.selected;
    viewer.draw();
  }

  /** Whether the click was taken as part of a declaration. Otherwise it only selects. */
  function pick(at, name) {
    const { moment, record } = viewer;
    const { who, foe, last } = choosing.offer;
    if (at && record.seat.gm && (choosing.tool || !moment.round)) return useTool(at, name);
    if (editing()) return !name;
    if (!who || moment.pending) return false;
    const other = named(moment, name);
    const isFoe = other && other.side !== named(moment, who).side && other.status === "fighting";
    // A second click on a foe is for going into their hex.
    if (isFoe && !(at && name === foe && name === viewer.selected)) {
      viewer.selected = name;
      choose({ foe: name, tab: "attack" });
    } else if (!at || (other?.status === "fighting" && !isFoe)) return false;
    else if (same(at, choosing.goal) && move()) declare(move().line, last);
    else {
      // With a foe picked out, the hex is most likely the attack's step.
      const attacking = choosing.tab === "attack" && viewer.selected === foe;
      if (!attacking) viewer.selected = null;
      choose({ goal: at, tab: attacking ? "attack" : "move" });
    }
    return true;
  }

  return Object.assign(choosing, {
    choose,
    pick,
    selectUnplaced,
    /** A tab or a tool, which the offer does not depend on. */
    turnTo(changes) {
      Object.assign(choosing, changes);
      if (changes.tab === "gm") viewer.selected ??= viewer.moment.turn;
      viewer.draw();
    },
    clear() {
      if (choosing.tab !== "gm") viewer.selected = null;
      return choose({ goal: null, picked: {}, tool: "" });
    },
    marks() {
      const { route, foe } = choosing.offer;
      const aiming = choosing.tab === "attack" && !viewer.moment.pending;
      return {
        goal: arrived() && choosing.goal,
        route,
        refused: move()?.breaches?.length > 0,
        foe: aiming && foe,
      };
    },
    /** Choices are for one declaration. A dispute or a note from someone else leaves them be. */
    async renew(own) {
      const before = choosing.offer.who;
      if (own) Object.assign(choosing, { goal: null, picked: {} });
      await fetchOffer();
      const { who, foes } = choosing.offer;
      if (who === before) return;
      const foe = foes.includes(lastFoes.get(who)) ? lastFoes.get(who) : "";
      const stale =
        choosing.goal || Object.keys(choosing.picked).length || (foe || foes[0]) !== choosing.offer.foe;
      Object.assign(choosing, { foe, goal: null, picked: {}, tab: choosing.tab === "gm" ? "gm" : "attack" });
      if (viewer.moment?.round && !editing()) viewer.selected = null;
      if (stale) await fetchOffer();
    },
  });
}
