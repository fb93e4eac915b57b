// The GM's own tab: the commonest edits by mouse. The rest are under More.

import { compose } from "./composer.js";
import { button, h } from "./dom.js";
import { choice, field, form, select, submit } from "./forms.js";
import { openSettings } from "./menus.js";
import { quote } from "./notation.js";
import { named } from "./sides.js";

const STATUSES = ["fighting", "unconscious", "dead", "fled"];

export function createGmTools(table, setup) {
  const { viewer, declare } = table;
  const subject = () =>
    named(viewer.moment, viewer.selected ?? viewer.moment.turn) ?? viewer.moment.fighters[0];
  const harm = form(
    "Damage or heal",
    ({ amount, type }, deed) =>
      declare(`gm ${deed.toLowerCase()} ${subject().word} ${quote(amount)} ${deed === "Damage" ? type : ""}`),
    field("Amount", "amount", { required: true, placeholder: "4 or 2d+1", size: 8 }),
    choice("Type", "type", ["cr", "cut", "imp", "pi", "burn", "tox"]),
    submit("Damage"),
    submit("Heal"),
  );
  const condition = form(
    "Bring on or end a condition",
    ({ name, rounds }, deed) =>
      declare(
        deed === "Afflict"
          ? `gm afflict ${subject().word} ${quote(name)}${rounds ? ` rounds=${quote(rounds)}` : ""}`
          : `gm end-effect ${subject().word} ${quote(name)}`,
      ),
    field("Condition", "name", { required: true, placeholder: "on-fire", size: 12 }),
    field("For rounds", "rounds", { size: 3 }),
    submit("Afflict"),
    submit("Cure"),
  );
  const note = form(
    "Add a note",
    ({ text }) => declare(`note ${quote(text)}`),
    field("Note", "text", { required: true, placeholder: "The chandelier falls.", size: 16 }),
    submit("Add note"),
  );
  const house = form(
    "Make a house rule",
    ({ change }) => declare(`house ${change}`),
    field("House rule", "change", { required: true, placeholder: "retreat.bonus dodge=2", size: 24 }),
    submit("Set"),
  );

  function choose(name) {
    viewer.selected = name;
    viewer.draw();
  }

  return {
    draw() {
      const { moment } = viewer;
      const fighter = subject();
      const hidden = fighter.notes.includes("hidden");
      return h(
        "div",
        { class: "body" },
        h(
          "div",
          { class: "row" },
          select(
            "Fighter",
            moment.fighters.map((each) => each.name),
            fighter.name,
            choose,
          ),
          select("Status", STATUSES, fighter.status, (status) =>
            declare(`gm set ${fighter.word}.status ${status}`),
          ),
          button(hidden ? "Reveal" : "Hide", () =>
            declare(`gm set ${fighter.word}.hidden ${hidden ? "no" : "yes"}`),
          ),
          fighter.at && setup.facing(fighter),
          setup.dice(fighter),
          setup.outfitting(fighter),
        ),
        h("div", { class: "row apart" }, harm, condition),
        h(
          "div",
          { class: "row" },
          button("Add a fighter…", setup.openJoining),
          button("Damage several…", () => compose(table, "gm damage")),
          button("Effect…", () => compose(table, "gm effect", { targets: fighter.name })),
          button("Set a value…", () => compose(table, "gm set", { owner: fighter.name })),
          button("Settings…", () => openSettings(table)),
          fighter.wait && button("Set off their Wait", () => declare(`gm trigger ${fighter.word}`)),
          !moment.finished && button("Finish the fight", () => declare("finish")),
        ),
        h("div", { class: "row apart" }, note, house),
      );
    },
  };
}
