// Adding and arming fighters. The forms are made once, so that an update never clears what was typed.

import { askForHex, compose } from "./composer.js";
import { button, fill, h, spaced } from "./dom.js";
import { checkbox, choice, field, form, number, options, select, submit } from "./forms.js";
import { ANGLES } from "./hexes.js";
import { moreButton, openSettings } from "./menus.js";
import { line, quote } from "./notation.js";
import { closeSheet, openSheet } from "./overlays.js";
import { portraitButtons } from "./portraits.js";
import { named } from "./sides.js";
import { ACCEPTED, bringIn } from "./uploads.js";

const OUTFITS = {
  skill: "a skill",
  trait: "a trait",
  carry: "gear",
  hold: "in hand",
  armor: "armor",
  leave: "remove",
};

export function createSetup(table, choosing) {
  const { viewer, declare } = table;
  const sides = h("datalist", { id: "sides" });
  const side = field("Side", "side", { list: "sides", placeholder: "their own" });
  const hex = field("Hex", "at", { placeholder: "2,-1", size: 5 });
  const stock = [choice("Weapon", "weapon", []), choice("Off hand", "off", [])];
  const arrows = number("Arrows", "arrows", { min: 0, max: 200, value: 20 });
  const onMap = button("Pick on the map", () =>
    askForHex("Where they arrive", (at) => {
      if (at) hex.lastChild.value = at.join();
      openJoining();
    }),
  );
  const isBow = (item) => /bow$/i.test(viewer.record.stock[item] ?? "");
  const files = h("input", {
    type: "file",
    multiple: true,
    accept: ACCEPTED,
    hidden: true,
    onchange: takeFiles,
  });
  const attributes = ["ST", "DX", "IQ", "HT"].map((name) => number(name, name, { min: 1, placeholder: 10 }));
  const joining = form(
    "Add a fighter",
    join,
    field("Name", "name", { required: true, maxlength: 80 }),
    side,
    sides,
    attributes,
    number("DR", "DR", { min: 0, placeholder: 0 }),
    stock[0],
    number("Skill", "skill", { min: 1, value: 12 }),
    stock[1],
    arrows,
    number("Count", "count", { min: 1, placeholder: 1 }),
    hex,
    onMap,
    checkbox("Mook", "mook", { title: "Out of the fight at 0 HP" }),
    checkbox("Hidden", "hidden", { title: "Other sides see nothing of them until they attack" }),
    submit("Add fighter"),
    files,
  );
  const showArrows = () => {
    arrows.hidden = !stock.some(({ lastChild }) => isBow(lastChild.value));
  };
  joining.addEventListener("change", showArrows);
  joining.addEventListener("reset", () => {
    arrows.hidden = true;
  });
  const uploader = () =>
    button("Upload files…", () => files.click(), {
      title: "GCS, Foundry and GCA 5 characters, libraries and campaign files",
    });
  let stocked = "";

  const place = (text) =>
    text
      ? text.split(",").map((part) => (/^ *-?\d+ *$/.test(part) ? part.trim() : quote(part.trim())))
      : null;

  /** A late arrival on a map needs a hex, so the map asks if the form has none. Gives null if cancelled. */
  function arrival() {
    const typed = hex.lastChild.value.trim();
    if (typed || hex.hidden) return typed;
    return new Promise((resolve) => askForHex("Where they arrive", (at) => resolve(at?.join() ?? null)));
  }

  async function join({ name, weapon, off, skill, count, mook, hidden, arrows: quiver, ...scores }) {
    const at = await arrival();
    if (at === null) return false;
    const before = viewer.moment.fighters.map((fighter) => fighter.name);
    const hold = [weapon, off].filter(Boolean);
    const given = {
      ...scores,
      count: count > 1 && count,
      at: place(at),
      mook: Boolean(mook),
      hidden: Boolean(hidden),
      hold: hold.length > 0 && hold.map(quote),
    };
    if (!(await declare(line(`fighter ${quote(name)}`, given)))?.entry) return false;
    // The next fighter is most likely on the same side.
    side.lastChild.defaultValue = scores.side;
    const joined = viewer.moment.fighters.filter((fighter) => !before.includes(fighter.name));
    const skills = new Set(hold.map((item) => viewer.record.stock[item]).filter(Boolean));
    for (const each of skill ? skills : [])
      await declare(`${joined.map((fighter) => fighter.word)} skill ${quote(each)} ${skill}`);
    if (hold.some(isBow) && quiver > 0)
      await declare(`${joined.map((fighter) => fighter.word)} carry arrow count=${quiver}`);
    if (viewer.moment.round) closeSheet();
    choosing.selectUnplaced();
    return true;
  }

  async function takeFiles() {
    const chosen = [...files.files];
    files.value = "";
    const at = chosen.some(({ name }) => /\.gcs$/i.test(name)) ? await arrival() : hex.lastChild.value.trim();
    if (at === null) return;
    await bringIn(table, chosen, { side: side.lastChild.value.trim(), at });
    choosing.selectUnplaced();
  }

  function joinForm() {
    const names = Object.keys(viewer.record.stock);
    if (stocked !== names.join()) {
      for (const { lastChild } of stock)
        fill(
          lastChild,
          options([["", "none"], ...names.map((name) => [name, spaced(name)])], lastChild.value),
        );
      stocked = names.join();
    }
    fill(sides, options(viewer.moment.sides));
    hex.hidden = !viewer.moment.round || !viewer.moment.fighters.some((fighter) => fighter.at);
    onMap.hidden = hex.hidden;
    showArrows();
    return joining;
  }

  function openJoining() {
    openSheet("Add a fighter", joinForm(), h("div", { class: "row" }, uploader()));
  }

  /** What can be changed about a fighter, before Begin or after. */
  function outfitting(fighter) {
    const newSide = () => compose(table, "gm set", { owner: fighter.name, subject: "side" });
    const change = (verb) => {
      viewer.draw();
      return compose(table, verb, { "subject-name": fighter.name });
    };
    const setSide = (name) => {
      viewer.draw();
      return name ? declare(`gm set ${fighter.word}.side ${quote(name)}`) : newSide();
    };
    return [
      select("Is on", [...viewer.moment.sides, ["", "a new side…"]], fighter.side, setSide),
      select("Change", [["", "—"], ...Object.entries(OUTFITS)], "", change),
      portraitButtons(table, fighter),
    ];
  }

  function arming(fighter) {
    const stowed = fighter.stowed.map((item) => [item.name, item.title]);
    const others = Object.keys(viewer.record.stock).map((name) => [name, spaced(name)]);
    const give = (verb) => (item) => declare(`${fighter.word} ${verb} ${quote(item)}`);
    return [
      h("b", {}, h("bdi", {}, fighter.name)),
      stowed.length > 0 && select("Take in hand", [["", "—"], ...stowed], "", give("hold")),
      select("Carry", [["", "—"], ...others], "", give("carry")),
      fighter.at && facing(fighter),
      dice(fighter),
      outfitting(fighter),
    ];
  }

  function facing(fighter) {
    const ways = [...(fighter.facing ? [] : [["", "a foe"]]), ...Object.keys(ANGLES)];
    return select("Facing", ways, fighter.facing ?? "", (way) =>
      declare(`gm set ${fighter.word}.facing ${way}`),
    );
  }

  function dice({ side: theirs }) {
    const rollers = ["engine", "table"];
    const set = (who) => declare(line(`set dice ${who}`, { side: theirs }));
    return select("Dice", rollers, viewer.record.dice[theirs], set, {
      title: `Who rolls for the side ${theirs}`,
    });
  }

  function draw() {
    const { moment, record, selected } = viewer;
    const heading = h("h2", {}, "Set up the fight");
    if (!record.seat.gm)
      return [h("header", {}, heading), h("p", { class: "body" }, "The GM is setting up.")];
    const begin = () => declare("begin").then((done) => done && choosing.clear());
    const fighter = named(moment, selected);
    return [
      h(
        "header",
        {},
        heading,
        uploader(),
        button("Settings…", () => openSettings(table)),
        moreButton(table, "setup", { "subject-name": fighter?.name }),
        button("Begin", begin, { class: "primary", disabled: !moment.fighters.length }),
      ),
      h("div", { class: "body" }, joinForm()),
      h(
        "div",
        { class: "row foot" },
        fighter
          ? arming(fighter)
          : h(
              "small",
              {},
              "An uploaded character joins the side typed above. Pick a card to arm that fighter.",
            ),
      ),
    ];
  }

  return { draw, openJoining, outfitting, facing, dice };
}
