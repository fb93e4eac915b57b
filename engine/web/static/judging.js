// Under a ruling: a player's dispute, or the GM's verdict with a preview of what it would change.

import { call } from "./api.js";
import { button, fill, h, spaced } from "./dom.js";
import { choice, field, form, number, submit } from "./forms.js";
import { line, quote } from "./notation.js";
import { closeSheet, hush, tell, tellError } from "./overlays.js";
import { beforeAndAfter } from "./ruling.js";

export function judge(table, ruling, disputes) {
  const { seat } = table.viewer.record;
  const stands = ruling.play && !ruling.fate;
  const settle = (text, after) => table.declare(text, after).then((done) => done && closeSheet());
  if (seat.gm && stands) return verdict(table, ruling, settle);
  if (seat.gm)
    return disputes.length > 0 && button("Close the dispute", () => settle(`uphold ${ruling.number}`));
  if (!stands) return null;
  return h(
    "section",
    {},
    h("h3", {}, "Does it look wrong?"),
    form(
      "Dispute",
      ({ reason }) => settle(line(`dispute ${ruling.number}`, { reason })),
      field("Reason", "reason", { required: true, class: "long" }),
      submit("Dispute", { class: "primary" }),
    ),
  );
}

const figure = (roll) => roll.result ?? roll.total;

/** A roll for an amount is shown as its dice plus `adds`, all `times` a multiplier. */
function shapeOf(roll) {
  if (roll.result === null) return { adds: 0, times: 1 };
  const adds = roll.modifiers.reduce((sum, term) => sum + term.value, 0);
  return { adds, times: roll.result / (roll.total + adds) || 1 };
}

const rollField = (roll, index) =>
  number(`${roll.who}'s ${spaced(roll.purpose)}`, `roll-${index}`, { value: figure(roll), required: true });

/** Totals of one kind are taken in order, so a changed one brings those of its kind before it. */
function calledTotals(rolls, values) {
  const given = rolls.map((roll, index) => ({
    roll,
    key: `${roll.who}.${roll.purpose}`,
    typed: Number(values[`roll-${index}`]),
  }));
  const changed = (each) => each.typed !== figure(each.roll);
  return given
    .filter(({ key }, index) => given.slice(index).some((each) => each.key === key && changed(each)))
    .map(({ roll, key, typed }) => {
      // The notation takes damage as it is called out, and anything else as the bare dice.
      const { adds, times } = shapeOf(roll);
      const total = roll.purpose === "damage" ? typed : typed / times - adds;
      return `${quote(roll.who) === roll.who ? key : quote(key)}=${total}`;
    });
}

/** Each way to mend an entry has only the fields that it uses, and makes its line from them. */
function waysToMend(ruling) {
  const dice = () => ruling.rolls.map(rollField);
  const instead = () =>
    field("Instead", "instead", { value: ruling.instead, required: true, class: "long whole" });
  const withDice = (words, values) => [words, ...calledTotals(ruling.rolls, values)].join(" ");
  const waivable = Object.keys(ruling.rules).filter((id) => ruling.rules[id].waivable);
  return [
    {
      tab: "Rule otherwise",
      noun: "an overrule",
      deed: "Overrule",
      fields: () => [
        dice(),
        number("Modifier", "modifier", { placeholder: ruling.modifier || "±0" }),
        waivable.length > 0 && choice("Waive", "waive", [["", "no rule"], ...waivable]),
        instead(),
      ],
      line({ modifier, waive, instead, ...values }) {
        const changes = { modifier, waive, instead: instead !== ruling.instead && instead };
        const bare = `overrule ${ruling.number}`;
        const text = line(withDice(bare, values), changes);
        return text !== bare && text;
      },
    },
    {
      tab: "Correct a slip",
      noun: "a correction",
      deed: "Correct",
      fields: () => [dice(), instead()],
      line: (values) => withDice(`fix ${ruling.number} ${quote(values.instead)}`, values),
    },
    {
      tab: "Insert before",
      noun: "an insertion",
      deed: "Insert",
      fields: () =>
        field("Line to go before it", "before", {
          placeholder: "a forgotten declaration",
          required: true,
          class: "long whole",
        }),
      line: ({ before }) => `insert ${ruling.number} ${quote(before)}`,
    },
    {
      tab: "Leave out",
      noun: "an omission",
      deed: "Omit",
      fields: () => h("p", {}, "It is left out, with any answers to it."),
      line: () => `omit ${ruling.number}`,
    },
  ];
}

function verdict({ viewer }, ruling, settle) {
  const outcome = h("div", { "aria-live": "polite" });

  async function preview(text, deed) {
    const after = viewer.record.last;
    hush();
    try {
      const { report } = await call("declare", { line: `${text} preview`, after });
      const overrule = button(deed, () => settle(text, after), { class: "primary" });
      fill(
        outcome,
        beforeAndAfter(report),
        h(
          "div",
          { class: "row end" },
          h("small", {}, "Later entries keep their dice. Undo takes it back."),
          overrule,
        ),
      );
      overrule.focus();
    } catch (error) {
      tellError(error);
    }
  }

  const ways = waysToMend(ruling);
  const [tabs, own] = [h("nav", { class: "row" }), h("div", { class: "fields way" })];
  const ask = submit("");
  let way;

  function turnTo(chosen) {
    way = chosen;
    fill(
      tabs,
      ways.map((each) =>
        button(each.tab, () => turnTo(each), { class: "tab", "aria-pressed": each === way }),
      ),
    );
    fill(own, way.fields());
    fill(ask, `Preview ${way.noun}`);
    fill(outcome);
  }

  function decide({ reason, ...values }, deed) {
    if (deed) return void settle(line(`${deed.toLowerCase()} ${ruling.number}`, { reason }));
    const text = way.line(values);
    return void (text
      ? preview(line(text, { reason }), way.deed)
      : tell("Change a roll or another field first."));
  }

  const fields = form(
    "Verdict",
    decide,
    own,
    field("Reason", "reason", { class: "long whole" }),
    ask,
    submit("Uphold", { formnovalidate: true }),
    submit("Dispute", {
      class: "quiet",
      formnovalidate: true,
      title: "Note a dispute that was raised aloud, and play on",
    }),
  );
  // A preview holds only for the fields that it was made from.
  fields.addEventListener("input", () => fill(outcome));
  turnTo(ways[0]);
  return h("section", {}, h("h3", {}, "Your verdict"), tabs, fields, outcome);
}
