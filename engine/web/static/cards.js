// A card for each fighter, in turn order. Whatever the viewer may not know never arrives, and is left out.

import { fill, h, keeper, signed, spaced } from "./dom.js";
import { badge, lookOf } from "./sides.js";

const HANDS = { main: "Main", off: "Off", both: "Both" };
const SCORES = { move: "Move", dodge: "Dodge", parry: "Parry", block: "Block" };
const kept = keeper();

// The rules say when HP and FP are low. For any other pool it is only a hint.
function meter(label, points, low, kind = label.toLowerCase()) {
  if (!points) return null;
  const share = Math.min(1, Math.max(0, points.now / (points.full || 1)));
  return h(
    "span",
    { class: ["meter", kind, (low ?? share < 1 / 3) && "low"] },
    h("span", { class: "label" }, label),
    h("b", {}, points.now, h("small", {}, `/${points.full}`)),
    h("span", { class: "bar", style: { "--share": share } }),
  );
}

function tags(moment, fighter) {
  const lasting = fighter.lasting.map(({ name, ends }) => `${spaced(name)} ${ends}`);
  if (fighter.status === "unconscious") return lasting.map((text) => h("span", { class: "tag bad" }, text));
  if (fighter.status !== "fighting") return [];
  const shock = fighter.next_shock || (moment.turn === fighter.name && fighter.shock);
  const holds = moment.holds.filter((hold) => hold.victim === fighter.name);
  const troubles = [
    ...fighter.conditions.filter((name) => !fighter.lasting.some((each) => each.name === name)).map(spaced),
    ...lasting,
    shock && `shock −${shock}`,
    ...fighter.crippled.map((part) => `${spaced(part)} crippled`),
    ...holds.map((hold) => {
      const how = hold.pinned ? "pinned" : hold.item ? `${hold.item} held` : "grappled";
      return `${how} by ${hold.holder}${hold.technique ? ` (${spaced(hold.technique)})` : ""}`;
    }),
    holds.some((hold) => hold.choking) && "losing breath",
  ];
  const { wait } = fighter;
  const plain = [
    fighter.posture !== "standing" && spaced(fighter.posture),
    ...fighter.notes,
    ...[...new Set(Object.values(fighter.apart))].map((yards) => {
      const names = Object.keys(fighter.apart).filter((name) => fighter.apart[name] === yards);
      return `${yards} yd from ${names.join(", ")}`;
    }),
    fighter.standing_defense?.length > 0 && `always: ${fighter.standing_defense.join(", ")}`,
    wait && `waits: ${[wait.watch, wait.text, wait.foe].filter(Boolean).join(", ")}`,
  ];
  return [
    ...troubles.filter(Boolean).map((text) => h("span", { class: "tag bad" }, text)),
    ...plain.filter(Boolean).map((text) => h("span", { class: "tag" }, text)),
  ];
}

function held(item) {
  const notes = [
    item.grip !== "regular" && `${item.grip} grip`,
    item.half_sword && "half-sword",
    item.reaches.length > 0 && `reach ${item.reaches.map((yards) => yards || "C")}`,
    item.shots !== null && (item.shots ? `${item.shots} loaded` : "not loaded"),
  ];
  return h(
    "span",
    { class: "held" },
    h("span", { class: "label" }, HANDS[item.hands] ?? ""),
    h(
      "span",
      {},
      item.title,
      " ",
      item.state !== "ready" && [h("span", { class: "tag warn" }, item.state), " "],
      item.sheathing && [h("span", { class: "tag warn" }, "half sheathed"), " "],
      h("small", {}, notes.filter(Boolean).join(", ")),
    ),
  );
}

function details(fighter) {
  const scores = Object.entries(SCORES).filter(([name]) => name in fighter.scores);
  const stowed = (fighter.stowed ?? []).map(
    (item) => item.title + (item.count > 1 ? ` × ${item.count}` : ""),
  );
  return [
    scores.length > 0 &&
      h(
        "span",
        { class: "scores more" },
        scores.map(([name, label]) => h("span", {}, label, " ", h("b", {}, fighter.scores[name]))),
      ),
    stowed.length > 0 &&
      h(
        "span",
        { class: "held more" },
        h("span", { class: "label" }, "Has"),
        h("small", {}, stowed.join(", ")),
      ),
  ];
}

function card(moment, fighter, selected, onPick) {
  const role = ["pending", "turn"].find((each) => moment[each] === fighter.name);
  const fighting = fighter.status === "fighting";
  const doing = fighting
    ? [fighter.maneuver, fighter.option].filter(Boolean).map(spaced).join(", ")
    : fighter.status;
  const said = tags(moment, fighter);
  return h(
    "button",
    {
      type: "button",
      class: ["card", role, !fighting && "out"],
      "data-key": fighter.name,
      "aria-pressed": selected,
      style: lookOf(moment, fighter.side).style,
      onclick: () => onPick(fighter.name),
    },
    badge(moment, fighter),
    h(
      "span",
      { class: "who" },
      h("bdi", { class: "name" }, fighter.name),
      fighter.gauges
        .filter(({ now, full }) => now !== null && full === null)
        .map(({ label, title, now }) => h("small", { title }, `${label} ${now}`)),
      role
        ? h("span", { class: `tag ${role}` }, role === "turn" ? "turn" : "to answer")
        : h("small", { class: "doing" }, doing || fighter.side),
      h(
        "span",
        { class: "ask", "data-why": fighter.name, title: "Why these values?", "aria-hidden": true },
        "?",
      ),
    ),
    fighter.hp &&
      h(
        "span",
        { class: "meters" },
        meter("HP", fighter.hp, fighter.low.hp),
        meter("FP", fighter.fp, fighter.low.fp),
        fighter.gauges
          .filter(({ now, full }) => now !== null && full !== null)
          .map((gauge) => meter(gauge.label, gauge, null, "pack")),
      ),
    said.length > 0 && h("span", { class: "tags" }, said),
    fighter.held.map(held),
    fighting &&
      !fighter.held.length &&
      fighter.stowed?.length > 0 &&
      h("span", { class: "held" }, h("span", { class: "label" }), h("small", {}, "nothing in hand")),
    details(fighter),
  );
}

function lyingAbout(moment) {
  const counts = new Map();
  for (const { broken, title, count } of moment.lying) {
    const name = broken ? `broken ${title}` : title;
    counts.set(name, count + (counts.get(name) ?? 0));
  }
  return [...counts].map(([name, count]) => (count > 1 ? `${name} × ${count}` : name));
}

export function drawCards(host, moment, selected, onPick) {
  const loose = lyingAbout(moment);
  const acting = moment.pending ?? moment.turn ?? "";
  fill(
    host,
    h("h2", {}, moment.round ? "Turn order" : "Fighters"),
    moment.effects.map(({ name, modifier, on, fighters }) =>
      h(
        "p",
        { class: "empty" },
        h("b", {}, name),
        `: ${signed(modifier)} to ${on} rolls${fighters.length ? ` of ${fighters.join(", ")}` : ""}`,
      ),
    ),
    Object.entries(moment.house).map(([id, changes]) =>
      h("p", { class: "empty" }, h("b", {}, "House rule"), `: ${id} ${changes}`),
    ),
    moment.fighters.length === 0 && h("p", { class: "empty" }, "Nobody has joined yet."),
    moment.fighters.map((fighter) => {
      const roles = [moment.turn, moment.pending, selected].map((name) => name === fighter.name);
      const facts = [fighter, roles, moment.sides, moment.holds];
      return kept(fighter.name, facts, () => card(moment, fighter, fighter.name === selected, onPick));
    }),
    loose.length > 0 && h("p", { class: "empty" }, `Lying about: ${loose.join(", ")}.`),
  );
  if (host.dataset.following !== `${acting}\n${selected}`) {
    const picked =
      host.dataset.following?.startsWith(`${acting}\n`) && host.querySelector("[aria-pressed=true]");
    keepInView(host, picked || host.querySelector(".card.pending") || host.querySelector(".card.turn"));
    host.dataset.following = `${acting}\n${selected}`;
  }
}

/** Unlike `scrollIntoView`, it never moves the page itself. */
export function keepInView(scroller, element) {
  if (!element) return;
  const [outer, inner] = [scroller, element].map((each) => each.getBoundingClientRect());
  if (inner.bottom > outer.bottom) scroller.scrollTop += inner.bottom - outer.bottom + 12;
  else if (inner.top < outer.top) scroller.scrollTop -= outer.top - inner.top + 36;
}
