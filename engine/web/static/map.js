// The hex map. It draws a moment and reports clicks, and knows nothing of what either means.

import { backdrop, cornersOf } from "./backdrop.js";
import { createCamera } from "./camera.js";
import { fill, h, iconButton, keeper, spaced, svg } from "./dom.js";
import { ANGLES, center, HEIGHT, hexAt, outline, SIZE, same, stepped } from "./hexes.js";
import { emblem, lookOf, named } from "./sides.js";

const shift = ([x, y]) => `translate(${x} ${y})`;
const onMap = (moment) => moment.fighters.filter((fighter) => fighter.at && fighter.status !== "fled");

function patterns() {
  const tile = (id, width, height, d, more) =>
    svg("pattern", { id, width, height, patternUnits: "userSpaceOnUse", ...more }, svg("path", { d }));
  const grid = [
    [0, 0],
    [0, 1],
    [1, 0],
    [2, -1],
    [2, 0],
  ]
    .map((at) => outline(at))
    .join("");
  return svg(
    "defs",
    {},
    tile("grid", 3 * SIZE, HEIGHT, grid),
    tile("ruling", 3 * SIZE, HEIGHT, grid),
    tile("planks", 8, 8, "M4 0v8"),
    tile("hatch", 7, 7, "M3.5 0v7", { patternTransform: "rotate(45)" }),
    tile("rubble", 12, 12, "M3 3h.1M9 9h.1"),
    svg(
      "marker",
      { id: "tip", viewBox: "0 0 6 6", refX: 4, refY: 3, orient: "auto" },
      svg("path", { d: "M0 0 6 3 0 6z" }),
    ),
  );
}

function terrain(moment) {
  return ["bad-footing", "wall", "open-door", "door"].map((kind) => {
    const d = moment.terrain
      .filter((ground) => ground.terrain === kind)
      .map((ground) => outline(ground.at))
      .join("");
    return d && [svg("path", { class: kind, d }), svg("path", { class: `${kind} texture`, d })];
  });
}

function zones(moment, fighter) {
  if (!fighter) return null;
  return svg(
    "g",
    { style: lookOf(moment, fighter.side).style },
    fighter.zones.map(([q, r, arc, reached]) => [
      svg("path", { class: ["zone", arc, reached && "reached"], d: outline([q, r], 0.93) }),
      arc !== "front" && svg("text", { class: "arc", transform: shift(center([q, r])), y: 3 }, arc),
    ]),
  );
}

function lying(item) {
  const [x, y] = center(item.at);
  return svg(
    "g",
    { class: "lying", transform: `${shift([x + 11, y + 18])} scale(0.8)` },
    svg(
      "title",
      {},
      `${item.broken ? "Broken " : ""}${item.title}${item.count > 1 ? ` × ${item.count}` : ""}`,
    ),
    svg("circle", { r: 9 }),
    svg("path", { d: item.broken ? "M-5 5-1 1M2-2 5-5M-5 1l4 4" : "M-5 5 5-5M-5 1l4 4" }),
  );
}

/** Those who share a hex stand side by side in it. */
function placeOf(moment, fighter) {
  const crowd = onMap(moment).filter((other) => same(other.at, fighter.at));
  const [x, y] = center(fighter.at);
  const upright = crowd.filter((other) => other.status === "fighting");
  if (upright.length === 1 && upright[0] === fighter) return { point: [x, y], scale: 1 };
  if (crowd.length === 1) return { point: [x, y], scale: 0.8 };
  const angle = Math.PI * (1 + (2 * crowd.indexOf(fighter)) / crowd.length);
  return { point: [x + 14 * Math.cos(angle), y + 14 * Math.sin(angle)], scale: 0.7 };
}

function body(moment, fighter) {
  const [from, to] = [placeOf(moment, fighter).point, center(fighter.sprawl)];
  const { style } = lookOf(moment, fighter.side);
  return svg("path", {
    class: ["sprawl", fighter.status !== "fighting" && "out"],
    style,
    d: `M${from}L${to}`,
  });
}

function token(moment, fighter, marks) {
  const { point, scale } = placeOf(moment, fighter);
  const fighting = fighter.status === "fighting";
  const hidden = fighter.notes.includes("hidden") && "hidden";
  const note =
    hidden || (fighting && (fighter.conditions[0] ?? (fighter.posture !== "standing" && fighter.posture)));
  const ring = ["pending", "turn"].find((role) => moment[role] === fighter.name);
  return svg(
    "g",
    {
      class: ["token", hidden && "unseen"],
      "data-fighter": fighter.name,
      style: lookOf(moment, fighter.side).style,
      transform: `${shift(point)} scale(${scale})`,
    },
    svg(
      "title",
      {},
      `${fighter.name} (${fighter.side}), ${fighting ? fighter.posture : fighter.status} at ${fighter.at}`,
    ),
    svg("circle", { class: ["ring", ring ?? (marks.foe === fighter.name && "foe")], r: 25 }),
    emblem(moment, fighter),
    fighting &&
      fighter.facing &&
      svg("path", {
        class: "facing",
        d: "M0-28 8-15 0-17-8-15z",
        transform: `rotate(${ANGLES[fighter.facing]})`,
      }),
    note && svg("text", { class: "note", y: 28 }, spaced(note)),
  );
}

function line(moment, from, to, kind) {
  const ends = [from, to].map((name) => named(moment, name)).filter((fighter) => fighter?.at);
  if (ends.length < 2) return null;
  const [[x1, y1], [x2, y2]] = ends.map((fighter) => placeOf(moment, fighter).point);
  const gap = Math.min(0.4, 20 / Math.hypot(x2 - x1, y2 - y1));
  const along = (part) => [x1 + (x2 - x1) * part, y1 + (y2 - y1) * part];
  return svg("path", { class: kind, d: `M${along(gap)}L${along(1 - gap)}` });
}

function route({ goal, route: found, refused }) {
  if (!goal) return null;
  return svg(
    "g",
    { class: ["route", refused && "refused"] },
    svg("path", { class: "goal", d: outline(goal, 0.9) }),
    found && svg("path", { class: "way", d: `M${found.hexes.map(center).join("L")}` }),
    svg(
      "g",
      { transform: shift(center(goal)) },
      svg("rect", { x: -22, y: -10, width: 44, height: 20, rx: 10 }),
      svg("text", { y: 4 }, found ? `${found.cost} of ${found.points}` : "no way"),
    ),
  );
}

/** `onPick` gets the hex that was clicked, and the name of whoever is there. */
export function createMap(host, onPick) {
  const floor = svg("rect", { class: "floor" });
  const under = svg("g");
  const scene = svg("g");
  const pointer = svg("path", { class: "pointer" });
  const label = "Hex map. Arrow keys move the pointer, and Enter picks the hex.";
  const surface = svg("svg", { class: "map", tabindex: 0, role: "application", "aria-label": label });
  const where = h("span", { class: "where", "aria-live": "polite" });
  const kept = keeper();
  let moment = null;
  let cursor = null;

  const standingAt = (at) => onMap(moment).find((fighter) => same(fighter.at, at))?.name;
  const camera = createCamera(surface, floor, (event) => {
    const at = hexAt(...camera.pointOf(event));
    onPick(at, event.target.closest(".token")?.dataset.fighter ?? standingAt(at));
  });

  function point(at) {
    if (same(at, cursor)) return;
    cursor = at;
    pointer.setAttribute("d", at ? outline(at, 0.95) : "");
    where.textContent = at ? [standingAt(at), at].filter(Boolean).join(" · ") : "";
  }

  surface.addEventListener("pointermove", (event) => point(hexAt(...camera.pointOf(event))));
  surface.addEventListener("pointerleave", () => point(null));
  surface.addEventListener("keydown", (event) => {
    const from = cursor ?? named(moment, moment.turn)?.at ?? [0, 0];
    const to = stepped(from, event.key);
    if (to) {
      point(to);
      camera.reveal(to);
    } else if (event.key === "Enter" || event.key === " ") onPick(from, standingAt(from));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  surface.append(patterns(), floor, under, scene, pointer);
  const zoom = [
    iconButton("plus", "Zoom in", () => camera.zoom(1.3)),
    iconButton("minus", "Zoom out", () => camera.zoom(1 / 1.3)),
    iconButton("fit", "Fit the fight", camera.fit),
  ];
  host.append(surface, h("div", { class: "floating zoom" }, zoom), where);

  return {
    /** `marks` has who is `selected`, the `foe` aimed at, and the `goal` of a move with its `route`. */
    draw(shown, marks) {
      const begins = Boolean(shown.round) !== Boolean(moment?.round);
      const laid = shown.map?.picture !== moment?.map?.picture;
      moment = shown;
      surface.classList.toggle("pictured", Boolean(moment.map));
      fill(
        under,
        kept(" picture", moment.map, () => backdrop(moment.map)),
      );
      const fighters = onMap(moment).sort((a, b) => (a.status === "fighting") - (b.status === "fighting"));
      fill(
        scene,
        zones(moment, named(moment, marks.selected ?? moment.turn)),
        kept("", moment.terrain, () => terrain(moment)),
        fighters.filter((fighter) => fighter.sprawl).map((fighter) => body(moment, fighter)),
        route(marks),
        fighters.map((fighter) => {
          const roles = [moment.turn, moment.pending, marks.foe].map((name) => name === fighter.name);
          const facts = [fighter, roles, moment.sides, placeOf(moment, fighter)];
          return kept(fighter.name, facts, () => token(moment, fighter, marks));
        }),
        moment.lying.filter((item) => item.at).map(lying),
        moment.holds.map((hold) => line(moment, hold.holder, hold.victim, "hold")),
        line(moment, moment.attacker, moment.pending, "blow"),
      );
      const scenery = moment.terrain.length < 200 ? moment.terrain.map((ground) => ground.at) : [];
      camera.follow(
        fighters.map((fighter) => fighter.at),
        moment.map ? cornersOf(moment.map, fighters.length) : scenery,
      );
      if (begins || laid) camera.fit();
    },
  };
}
