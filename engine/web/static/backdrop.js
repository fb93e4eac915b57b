// The battle map's picture, which lies under the hexes.

import { svg } from "./dom.js";
import { HEIGHT, hexAt } from "./hexes.js";
import { withPicture } from "./pictures.js";

const WHOLE_YARDS = 24;

/** A hex is a yard from side to side. */
const boxOf = ({ x, y, yards, depth }) => ({
  x: x * HEIGHT,
  y: y * HEIGHT,
  width: yards * HEIGHT,
  height: depth * HEIGHT,
});

export function backdrop(map) {
  if (!map) return null;
  const image = svg("image", { class: "backdrop", preserveAspectRatio: "none", ...boxOf(map) });
  withPicture(map.picture, (address) => image.setAttribute("href", address));
  return [image, svg("rect", { class: "ruled", ...boxOf(map) })];
}

/** The hexes that bring the whole picture into view, unless that would make the fighters too small. */
export function cornersOf(map, anyFighters) {
  if (anyFighters && Math.max(map.yards, map.depth) > WHOLE_YARDS) return [];
  const { x, y, width, height } = boxOf(map);
  return [hexAt(x, y), hexAt(x + width, y + height)];
}
