// The ways in to the generated forms: every verb of the seat's, the usual ones by name, and the settings.

import { call } from "./api.js";
import { compose, verbTitle } from "./composer.js";
import { button, fill, h, spaced } from "./dom.js";
import { options } from "./forms.js";
import { quote } from "./notation.js";
import { openSheet, tellError } from "./overlays.js";
import { choosePortrait } from "./portraits.js";
import { named } from "./sides.js";
import { chooseFiles } from "./uploads.js";

const GROUPS = {
  answer: "Answers",
  attack: "Attacks",
  move: "Movement",
  weapons: "Weapons",
  tactics: "Tactics",
  anytime: "At any time",
  gm: "The GM's",
  setup: "Fighters, gear and the field",
  record: "The record",
};
const USUAL = {
  attack: { attack: "Attack with…" },
  move: { jump: "Jump…" },
  weapons: { ready: "Ready with…", "fast-draw": "Fast-draw with…", give: "Give…" },
  tactics: { wait: "Wait for…", concentrate: "Concentrate…", stance: "Stance…" },
  answer: { dodge: "Dodge with…", parry: "Parry with…", act: "Act with…" },
};

/** A box that hides whatever in the sections does not have its text. */
function finder(label, sections) {
  function narrow(event) {
    const wanted = spaced(event.target.value.trim().toLowerCase());
    for (const section of sections) {
      const found = [...section.querySelectorAll("[data-find]")];
      for (const each of found) each.hidden = !spaced(each.dataset.find.toLowerCase()).includes(wanted);
      section.hidden = found.every((each) => each.hidden);
    }
  }
  return h("input", { type: "search", "aria-label": label, placeholder: label, oninput: narrow });
}

/** `first` is the group to list first. `given` is as for `compose`. */
export async function openVerbs(table, first, given) {
  const { verbs } = await call("verbs").catch((error) => tellError(error) ?? {});
  if (!verbs) return;
  const groups = new Set([first, ...Object.keys(GROUPS), ...verbs.map(({ group }) => group)]);
  const { selected, moment } = table.viewer;
  const subject = selected ?? moment.turn ?? moment.fighters[0]?.name;
  const choose = (verb) => (verb === "portrait" ? choosePortrait(table, subject) : chooseFiles(table));
  const entry = ({ verb, summary, upload }) =>
    button(verbTitle(verb), () => (upload ? choose(verb) : compose(table, verb, given)), {
      title: summary,
      "data-verb": verb,
      "data-find": `${verb} ${summary}`,
    });
  const sections = [...groups]
    .map((group) => [group, verbs.filter((each) => each.group === group)])
    .filter(([, listed]) => listed.length)
    .map(([group, listed]) =>
      h("section", {}, h("h3", {}, GROUPS[group] ?? group), h("p", { class: "row" }, listed.map(entry))),
    );
  openSheet("Everything you can declare", finder("Find an action", sections), sections);
}

export const moreButton = (table, first, given) =>
  button("More…", () => openVerbs(table, first, given), { title: "Everything you can declare" });

/** The forms that a group of controls most often needs, for whoever is to act. */
export function usualForms(table, { who, foe, controls }, group) {
  const offered = (verb) => controls.some((control) => control.verb === verb);
  const inStances = Boolean(named(table.viewer.moment, who)?.stamina);
  const fits = (verb) => (verb === "stance" ? inStances : group !== "answer" || offered(verb));
  const given = { "subject-name": who };
  return Object.entries(USUAL[group] ?? {})
    .filter(([verb]) => who && fits(verb))
    .map(([verb, label]) =>
      button(label, () => compose(table, verb, { ...given, target: verb === "attack" && foe }), {
        class: "chip",
      }),
    );
}

/** For each of the seat's fighters whom an attack has just given a free change of stance. */
export function stanceChanges(table) {
  const { moment, record } = table.viewer;
  return moment.fighters
    .filter(
      ({ name, may_change_stance }) => may_change_stance && (record.seat.gm || record.seat.fighter === name),
    )
    .map(({ name }) =>
      button(`${name}: change stance…`, () => compose(table, "stance", { "subject-name": name }), {
        class: "chip",
      }),
    );
}

export async function openSettings(table) {
  const { settings } = await call("settings").catch((error) => tellError(error) ?? {});
  if (!settings) return;
  const kinds = { Campaign: [], "Combat options": [] };
  for (const each of settings)
    kinds[each.name.startsWith("option.") ? "Combat options" : "Campaign"].push(each);
  const row = (setting) => {
    const element = h("label", { class: "setting", "data-find": `${setting.name} ${setting.summary}` });
    const name = spaced(setting.name.replace("option.", ""));
    async function onchange({ target }) {
      if (await table.declare(`set ${setting.name} ${quote(target.value)}`)) setting.value = target.value;
      draw();
    }
    function draw() {
      const common = { "aria-label": name, "data-key": setting.name, onchange };
      const changed = setting.value !== setting.default && h("span", { class: "tag warn" }, "changed");
      const about = setting.summary.toLowerCase() !== name && h("small", {}, setting.summary);
      fill(
        element,
        h("span", {}, h("b", {}, verbTitle(name)), " ", changed, about),
        setting.choices.length
          ? h("select", common, options(setting.choices, setting.value))
          : h("input", { ...common, type: "number", value: setting.value }),
      );
    }
    draw();
    return element;
  };
  const sections = Object.entries(kinds).map(([title, listed]) =>
    h("section", {}, h("h3", {}, title), listed.map(row)),
  );
  const others = h(
    "div",
    { class: "row" },
    button("House rule…", () => compose(table, "house")),
    button("Turn on a pack…", () => compose(table, "pack")),
  );
  openSheet("Settings", finder("Find a setting", sections), others, sections);
}
