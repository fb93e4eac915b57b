// Why an entry came out as it did, laid out as a referee's working.

import { button, h, signed, spaced } from "./dom.js";

const STANDINGS = { reading: "our reading", house: "house rule" };

function citation(ruling, { id, standing, house }) {
  if (!id) return null;
  const mark = house ? `house rule: ${house}` : STANDINGS[standing];
  const rule = ruling.rules[id];
  return h(
    "details",
    {},
    h("summary", {}, h("code", {}, id), mark && h("small", {}, ` ${mark}`)),
    rule && h("small", {}, rule.summary, rule.page && ` (${rule.page})`),
  );
}

const line = (ruling, figure, text, rule, kind) =>
  h(
    "tr",
    { class: kind },
    h("td", { class: "figure" }, figure),
    h("td", {}, text),
    h("td", {}, rule && citation(ruling, rule)),
  );

function rollLines(ruling, roll) {
  if (roll.total === null)
    return line(ruling, "", `${roll.who}'s ${spaced(roll.purpose)} roll: ${roll.outcome || "made"}.`);
  const terms = roll.modifiers.map((term) => line(ruling, signed(term.value), term.label, term.rule));
  if (roll.target === null) {
    const rolled = `${roll.who}: ${roll.label}, rolled on ${roll.dice} (${roll.source} dice)`;
    const sum = roll.result !== roll.total && line(ruling, roll.result, "in all", null, "sum");
    return [line(ruling, roll.total, rolled, roll.rule), terms, sum];
  }
  const good = roll.outcome.endsWith("success");
  const margin = good === roll.margin >= 0 ? ` by ${Math.abs(roll.margin)}` : ", whatever the target";
  const verdict = h("span", { class: ["tag", good ? "good" : "bad"] }, roll.outcome + margin);
  return [
    line(ruling, roll.base, `${roll.who}: ${roll.label}`, roll.rule),
    terms,
    line(ruling, roll.target, [`needed; rolled ${roll.total} (${roll.source} dice) `, verdict], null, "sum"),
  ];
}

function consequenceLines(ruling, { text, rule, wound }) {
  if (!wound) return line(ruling, "", text, rule);
  return [
    line(ruling, wound.basic, `basic damage, ${wound.type} to the ${spaced(wound.location)}`),
    line(ruling, signed(-wound.dr).replace("+", "−"), "DR"),
    line(ruling, `×${wound.multiplier}`, "wounding multiplier", rule),
    line(ruling, wound.injury, `injury. ${text}`, null, "sum"),
  ];
}

export function working(ruling, onRuling) {
  const after = (made) =>
    ruling.consequences.filter((each) => each.after === made).map((each) => consequenceLines(ruling, each));
  const parts = [
    after(0),
    ...ruling.rolls.flatMap((roll, index) => [[rollLines(ruling, roll)], after(index + 1)]),
    [
      ...ruling.house.map((rule) => line(ruling, "", "It would have gone otherwise but for", rule)),
      ...ruling.waived.map((rule) => line(ruling, "GM", "waived this rule", rule)),
      ruling.modifier !== 0 && line(ruling, "GM", `gave a modifier of ${signed(ruling.modifier)}`),
      ruling.reason && line(ruling, "GM", `gave the reason “${ruling.reason}”`),
    ].filter(Boolean),
  ];
  return [
    ruling.line && h("p", {}, h("code", { class: "line" }, ruling.line)),
    ruling.fate &&
      h(
        "p",
        { class: "callout row" },
        h("span", {}, `This is no part of the fight as it stands: it is ${ruling.fate}.`),
        ruling.stands && button(`See #${ruling.stands}`, () => onRuling(ruling.stands)),
      ),
    ruling.report
      ? beforeAndAfter(ruling.report)
      : h(
          "table",
          { class: "working" },
          parts.filter((part) => part.length).map((part) => h("tbody", {}, part)),
        ),
  ];
}

export function beforeAndAfter(report) {
  const value = (each) => [`${each.who || "The fight"}: ${each.path}`, each.before, each.after];
  const changes = [
    ...report.rolls.map((roll) => [
      `#${roll.entry} ${roll.who}: ${roll.label}`,
      roll.before || "not rolled",
      roll.after || "not rolled",
    ]),
    ...report.differences.map(value),
  ];
  const quoted = (heading, lines) =>
    lines.map((each) => h("p", {}, `${heading} #${each.entry} `, h("code", {}, each.line)));
  return h(
    "div",
    { class: "report" },
    changes.length === 0
      ? h("p", {}, `No roll or fighter is any different${report.stopped ? " so far" : ""}.`)
      : h(
          "table",
          { class: "changes" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              ["What", "Before", report.stopped ? "Where it stops" : "After"].map((title) =>
                h("th", { scope: "col" }, title),
              ),
            ),
          ),
          h(
            "tbody",
            {},
            changes.map(([what, before, after]) =>
              h("tr", {}, h("th", { scope: "row" }, what), h("td", {}, before), h("td", {}, after)),
            ),
          ),
        ),
    quoted("Skipped:", report.skipped),
    report.stopped && h("p", { class: "callout" }, `The replay stops: ${report.stopped}`),
    quoted("Queued:", report.queued),
    report.drift
      .map(value)
      .map(([what, before, after]) =>
        h("p", {}, `From today's rules alone, ${what} is ${after}, not ${before}.`),
      ),
  );
}
