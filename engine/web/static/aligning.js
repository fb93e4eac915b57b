// The GM's panel for the battle map: bring one in, and scale and shift it until it lines up.

import { button, fill, h } from "./dom.js";
import { form, number, submit } from "./forms.js";
import { chooseFiles, MAPS } from "./uploads.js";

const NUDGE = 0.25;
const NUDGES = [
  ["←", "west", -1, 0],
  ["↑", "north", 0, -1],
  ["↓", "south", 0, 1],
  ["→", "east", 1, 0],
];
const short = (figure) => Number(figure.toFixed(3));

export function createAligning(table) {
  const { viewer, declare } = table;
  const element = h("div", { class: "floating aligning", role: "group", "aria-label": "Battle map" });
  let drawn;
  let nudging = Promise.resolve();

  /** Each starts from where the last one left the map. */
  function nudge(east, south) {
    nudging = nudging.then(() => {
      const { x, y } = viewer.moment.map;
      return declare(`map x=${short(x + east * NUDGE)} y=${short(y + south * NUDGE)}`);
    });
  }

  function placing({ yards, squares, x, y }) {
    const [label, key, scale] = squares
      ? ["Feet a square", "feet", (3 * yards) / squares]
      : ["Yards wide", "yards", yards];
    const figure = (title, name, value) =>
      number(title, name, { value: short(value), step: "any", required: true });
    return [
      form(
        "Scale and shift the map",
        (said) => declare(`map ${key}=${said.scale} x=${said.x} y=${said.y}`),
        figure(label, "scale", scale),
        figure("Yards east", "x", x),
        figure("Yards south", "y", y),
        submit("Apply"),
      ),
      NUDGES.map(([arrow, way, east, south]) =>
        button(arrow, () => nudge(east, south), { "aria-label": `Shift ${way}` }),
      ),
      button("Remove", () => declare("map none")),
    ];
  }

  function draw(shown) {
    const { map } = viewer.moment;
    element.hidden = !shown;
    if (drawn === JSON.stringify(map ?? null)) return;
    drawn = JSON.stringify(map ?? null);
    fill(
      element,
      map && placing(map),
      button("Upload a map…", () => chooseFiles(table, MAPS), { title: "A picture or a Universal VTT file" }),
    );
  }

  return { element, draw };
}
