// Under a ruling: a player's dispute, or the GM's verdict with a preview of what it would change.

import { call } from "./api.js";
import { button, fill, h } from "./dom.js";
import { choice, field, form, number, submit } from "./forms.js";
import { line, quote } from "./notation.js";
import { closeSheet, hush, tellError } from "./overlays.js";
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

  function decide({ reason, roll, before, ...changes }, deed) {
    if (deed === "Uphold") settle(line(`uphold ${ruling.number}`, { reason }));
    else if (deed === "Dispute") settle(line(`dispute ${ruling.number}`, { reason }));
    else if (deed === "Preview an omission") preview(line(`omit ${ruling.number}`, { reason }), "Omit");
    else if (deed === "Preview an insertion")
      preview(line(`insert ${ruling.number} ${quote(before)}`, { reason }), "Insert");
    else
      preview(
        line(`overrule ${ruling.number}`, { ...changes, roll: roll.match(/\d+/g), reason }),
        "Overrule",
      );
  }

  const fields = form(
    "Verdict",
    decide,
    number("Modifier", "modifier", { placeholder: "±0" }),
    field("Dice", "roll", { placeholder: "9, 4", size: 6, pattern: "[0-9, ]*[0-9]" }),
    choice("Waive", "waive", [
      ["", "no rule"],
      ...Object.keys(ruling.rules).filter((id) => ruling.rules[id].waivable),
    ]),
    field("Instead", "instead", { placeholder: "another declaration", class: "long" }),
    field("Line to go before it", "before", { placeholder: "a forgotten declaration", class: "long" }),
    field("Reason", "reason", { class: "long whole" }),
    submit("Preview an overrule"),
    submit("Preview an insertion"),
    submit("Preview an omission"),
    submit("Uphold"),
    submit("Dispute", { class: "quiet", title: "Note a dispute that was raised aloud, and play on" }),
  );
  // A preview holds only for the fields that it was made from.
  fields.addEventListener("input", () => fill(outcome));
  return h("section", {}, h("h3", {}, "Your verdict"), fields, outcome);
}
