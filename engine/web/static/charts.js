// Drawings of the record: each fighter's HP through the fight, and dice against fair dice.

import { fill, h, svg } from "./dom.js";
import { select } from "./forms.js";
import { lookOf } from "./sides.js";

// How many of the 216 throws of three dice give 3, 4 and so on.
const WAYS = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1];
const MOST_TICKS = 10;
const REMARKABLE = 0.01;

// Widths are percentages, so that a chart fills a desk or a phone and its text stays one size.
const percent = (share) => `${(100 * share).toFixed(2)}%`;
const segment = (x1, y1, x2, y2, kind) => svg("line", { x1, y1, x2, y2, class: kind });

function hpChart({ steps, rounds }, { name, side, full, points, until }, viewer, onEntry) {
  const values = points.map((point) => point.hp);
  const [least, most] = [Math.min(0, ...values), Math.max(1, full, ...values)];
  const x = (step) => percent(step / steps);
  const y = (hp) => 18 + (52 * (most - hp)) / (most - least);
  const ticks = rounds.filter((_, index) => index % Math.ceil(rounds.length / MOST_TICKS) === 0);
  return h(
    "figure",
    { class: "chart", style: lookOf(viewer.record.moment, side).style },
    h("figcaption", {}, h("b", {}, name), " ", h("small", {}, `${values.at(-1)} of ${full} HP`)),
    svg(
      "svg",
      { height: 92, role: "img", "aria-label": `${name}'s HP: ${values.join(", ")}` },
      ticks.map(([round, step]) => [
        segment(x(step), 14, x(step), 88, "grid"),
        step / steps < 0.94 && svg("text", { x: x(step), dx: 4, y: 88 }, `R${round}`),
      ]),
      segment(0, y(0), "100%", y(0), "zero"),
      values.at(-1) !== 0 && svg("text", { x: "100%", y: y(0) - 4, "text-anchor": "end" }, "0"),
      points.map(({ step, hp }, index) => [
        index > 0 && segment(x(step), y(values[index - 1]), x(step), y(hp), "hp"),
        segment(x(step), y(hp), x(points[index + 1]?.step ?? until), y(hp), "hp"),
      ]),
      points.map(({ step, entry, hp }, index) =>
        svg(
          "g",
          { class: "point", onclick: () => onEntry(entry) },
          svg("title", {}, `#${entry}: ${hp} HP. Click for the working.`),
          svg("circle", { cx: x(step), cy: y(hp), r: 3.5 }),
          // A figure that the next would cover is left to the tooltip.
          ((points[index + 1]?.step ?? Infinity) - step) / steps > 0.04 &&
            svg("text", { x: x(step), dx: 5, y: y(hp) - 5 }, hp),
        ),
      ),
    ),
  );
}

export function hpCharts(data, viewer, onEntry) {
  if (!data.fighters.length) return h("p", { class: "empty" }, "HP are drawn here once the fight has begun.");
  return data.fighters.map((fighter) => hpChart(data, fighter, viewer, onEntry));
}

function histogram(tallies) {
  const counts = WAYS.map((_, index) => tallies.reduce((sum, tally) => sum + (tally[index + 3] ?? 0), 0));
  const rolls = counts.reduce((sum, count) => sum + count);
  const fair = WAYS.map((ways) => (rolls * ways) / 216);
  const y = (count) => 130 - (112 * count) / Math.max(...counts, ...fair);
  const x = (index) => percent(index / WAYS.length);
  return [
    svg(
      "svg",
      { height: 148, role: "img", "aria-label": `Rolls of 3 to 18: ${counts.join(", ")}` },
      counts.map((count, index) => [
        svg(
          "rect",
          { x: x(index + 0.12), width: x(0.76), y: y(count), height: 130 - y(count), rx: 2 },
          svg("title", {}, `${index + 3}: rolled ${count}, where fair dice give ${fair[index].toFixed(1)}`),
        ),
        count > 0 && svg("text", { x: x(index + 0.5), y: y(count) - 4, "text-anchor": "middle" }, count),
        svg("text", { x: x(index + 0.5), y: 145, "text-anchor": "middle" }, index + 3),
      ]),
      fair
        .slice(1)
        .map((count, index) => segment(x(index + 0.5), y(fair[index]), x(index + 1.5), y(count), "fair")),
    ),
    h(
      "figcaption",
      {},
      h(
        "small",
        {},
        `Success rolls by total, ${rolls} in all. The line is what fair dice give. Low is good.`,
      ),
    ),
  ];
}

function straying(chance) {
  if (chance === null) return "too few to say";
  return chance < REMARKABLE ? h("span", { class: "tag warn" }, "under 1%") : `${Math.round(100 * chance)}%`;
}

export function diceChart({ totals, luck }) {
  if (!luck.length) return h("p", { class: "empty" }, "Nothing has been rolled yet.");
  const figure = h("figure", { class: "chart" });
  const draw = (who) =>
    fill(figure, histogram(totals.filter(([name]) => !who || name === who).map(([, tally]) => tally)));
  const titles = ["Dice", "Rolls", "Mean", "Fair", "Fair dice stray as far"];
  if (totals.length) draw("");
  return [
    totals.length > 1 &&
      h("div", {}, select("Rolls of", [["", "everyone"], ...totals.map(([name]) => name)], "", draw)),
    figure,
    h(
      "table",
      { class: "listing luck" },
      h(
        "tr",
        {},
        titles.map((title) => h("th", { scope: "col" }, title)),
      ),
      luck.map(({ who, kind, source, rolls, mean, fair, chance }) =>
        h(
          "tr",
          {},
          [
            [who, " ", h("small", {}, `${kind}, ${source}`)],
            rolls,
            mean.toFixed(1),
            fair.toFixed(1),
            straying(chance),
          ].map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  ];
}
