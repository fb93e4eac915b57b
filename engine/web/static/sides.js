// How a side looks: a shape first, and a color besides.

import { svg } from "./dom.js";
import { withPicture } from "./pictures.js";

const SHAPES = [
  "M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0Z",
  "M-11-15h22q4 0 4 4v22q0 4-4 4h-22q-4 0-4-4v-22q0-4 4-4Z",
  "M-2-19q2-2 4 0l17 17q2 2 0 4l-17 17q-2 2-4 0l-17-17q-2-2 0-4Z",
  "M-15-15h30v16q0 12-15 18q-15-6-15-18Z",
  "M0-19 18-6 11 16h-22L-18-6Z",
  "M-8-18h16v10h10v16h-10v10h-16v-10h-10v-16h10Z",
];
const COLORS = ["blue", "red", "green", "purple", "gold", "teal", "pink"];

/** A side that is named for a color gets it. */
export function lookOf(moment, side) {
  const free = COLORS.filter((color) => !moment.sides.includes(color));
  const unnamed = moment.sides.filter((each) => !COLORS.includes(each));
  const color = COLORS.includes(side) ? side : (free[unnamed.indexOf(side) % free.length] ?? COLORS[0]);
  return {
    shape: SHAPES[moment.sides.indexOf(side) % SHAPES.length],
    style: { "--side": `var(--${color})` },
  };
}

function initials(name) {
  const letters = [...name.replace(/[^\p{L}\p{N}]/gu, "")];
  const number = /\d{1,2}$/.exec(name)?.[0];
  if (number && letters.length > number.length) return letters[0] + number;
  return letters.slice(0, 2).join("") || [...name][0];
}

let clips = 0;

/** It is cut to the side's shape and framed in its color. A crowd shares one, so each keeps their number. */
function portrait({ portrait: sha256, name }, shape) {
  const drawn = svg("g", { class: "portrait" });
  const [id, number] = [`portrait-${++clips}`, /\d{1,3}$/.exec(name)?.[0]];
  const box = { x: -19, y: -19, width: 38, height: 38, preserveAspectRatio: "xMidYMin slice" };
  withPicture(sha256, (href) => {
    drawn.append(
      svg("clipPath", { id }, svg("path", { d: shape })),
      svg("path", { class: "halo", d: shape }),
      svg("image", { href, ...box, "clip-path": `url(#${id})` }),
      svg("path", { class: "frame", d: shape }),
    );
    if (number) drawn.append(svg("text", { y: 17 }, number));
  });
  return drawn;
}

export function emblem(moment, fighter) {
  const { shape, style } = lookOf(moment, fighter.side);
  return svg(
    "g",
    { class: ["emblem", fighter.status !== "fighting" && "out"], style },
    svg("path", { d: shape }),
    svg("text", { y: 4.8 }, initials(fighter.name)),
    fighter.portrait && portrait(fighter, shape),
    fighter.status === "dead" && svg("path", { d: "M-12-12 12 12M12-12-12 12" }),
  );
}

export const badge = (moment, fighter) =>
  svg(
    "svg",
    { class: ["badge", fighter.portrait && "pictured"], viewBox: "-21 -21 42 42", "aria-hidden": true },
    emblem(moment, fighter),
  );

export const named = (moment, name) => moment.fighters.find((fighter) => fighter.name === name);
