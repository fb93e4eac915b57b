// What to do now. It shows one thing: the past, a die, a question, the setup, or a turn.

import { createAligning } from "./aligning.js";
import { call } from "./api.js";
import { button, byId, fill, h, spaced } from "./dom.js";
import { form, number, select, submit } from "./forms.js";
import { whenReleased } from "./gestures.js";
import { createGmTools } from "./gm.js";
import { moreButton, stanceChanges, usualForms } from "./menus.js";
import { allowedFirst, controlButton, pickers } from "./offers.js";
import { tell } from "./overlays.js";
import { createSetup } from "./setup.js";
import { badge, named } from "./sides.js";
import { fateNote, stoppedBar, waitingForReplay } from "./stopped.js";
import { explainButton, hideTip, setExplaining } from "./tips.js";

const TABS = { attack: "Attack", move: "Move", weapons: "Weapons", tactics: "Tactics", gm: "GM" };
const TOOLS = {
  "": "Play",
  place: "Place",
  wall: "Wall",
  door: "Door",
  "bad-footing": "Rough",
  clear: "Erase",
  map: "Map",
};

export function createDock(table, choosing) {
  const { viewer, act, declare } = table;
  const host = byId("dock");
  const hint = h("p", { id: "hint" });
  const hinting = h("div", { class: "hinting" }, hint, explainButton);
  const mapTools = h("div", {
    class: "floating map-tools",
    role: "group",
    "aria-label": "What a click on the map does",
  });
  const setup = createSetup(table, choosing);
  const gmTools = createGmTools(table, setup);
  let dieForm = null;
  let drawnAt = null;
  let unfolded = false;
  const guide = h("p", { class: "floating guide" });
  const aligning = createAligning(table);
  byId("field").append(mapTools, guide, aligning.element);

  const title = (name, ...text) => {
    const fighter = named(viewer.moment, name);
    return h("h2", {}, fighter && badge(viewer.moment, fighter), h("span", {}, text));
  };
  const body = (...content) => h("div", { class: "body" }, content);

  function buttons(group, kind) {
    const { controls, last } = choosing.offer;
    const chosen = controls.filter((control) => control.group === group);
    return allowedFirst(chosen).map((control) =>
      controlButton(
        control,
        (text) => fill(hint, text),
        (line) => declare(line, last),
        kind,
      ),
    );
  }

  function lookingBack() {
    const { past, record } = viewer;
    const waiting = record.die.question ?? record.moment.question;
    const branch = () => {
      let count = 1;
      while (record.branches.includes(`what-if-${count}`)) count++;
      declare(`branch what-if-${count} from=${past}`);
    };
    return [
      h(
        "header",
        {},
        title(null, past ? `Looking back at #${past}` : "Looking back at the start"),
        button("Back to now", () => viewer.goTo(null), { class: "primary" }),
      ),
      body(
        fateNote(viewer),
        h("p", {}, "The map and the cards show the fight as it stood then. Nothing has changed."),
        waiting && h("p", { class: "callout" }, `Meanwhile: ${waiting}`),
        record.seat.gm &&
          h(
            "div",
            { class: "row" },
            !viewer.moment.looked_at?.fate && button("Undo to here", () => declare(`undo to=${past}`)),
            button("Branch from here", branch),
          ),
      ),
    ];
  }

  function give(total) {
    // The total is for the die that is shown, whatever has come since.
    const version = drawnAt;
    dieForm.dataset.given = true;
    return act(() => call("roll", { total, version }));
  }

  /** A total that was being typed is not carried over to the next die. */
  function dropOvertakenTotal() {
    if (!dieForm || dieForm.dataset.since === `${viewer.record.die.since}`) return;
    const typed = dieForm.elements.total.value;
    if (typed && !dieForm.dataset.given)
      tell(`Someone else settled that roll, so your ${typed} was not used.`);
    dieForm = null;
  }

  function die() {
    const { die: asked } = viewer.record;
    if (!dieForm) {
      const total = number("Total", "total", { required: true, inputmode: "numeric" });
      dieForm = form(
        "Table die",
        (values) => give(Number(values.total)),
        total,
        submit("Enter the roll", { class: "primary" }),
      );
      dieForm.dataset.since = asked.since;
      queueMicrotask(() => total.lastChild.focus({ preventScroll: true }));
    }
    return [
      asked.rolled && h("p", { class: "rolled", role: "status" }, asked.rolled.join(" ")),
      h(
        "header",
        {},
        title(asked.who, asked.question),
        asked.withdraw && button("Withdraw", () => give(null)),
      ),
      body(asked.answer ? dieForm : h("p", {}, "Waiting for the total.")),
    ];
  }

  function question() {
    const { moment, record } = viewer;
    const asked = named(moment, moment.pending);
    const answers = buttons("answer", "large");
    const text = moment.attacker
      ? [h("bdi", {}, moment.attacker), " hits. How does ", h("bdi", {}, asked.name), " defend?"]
      : moment.question;
    const waiting = record.stopped?.holds_play ? "Play goes on with the replay." : "Waiting for the answer.";
    const confirm =
      record.seat.gm &&
      moment.unconfirmed &&
      button("Confirm the trigger", () => declare(`gm trigger ${asked.word}`));
    return [
      h(
        "header",
        {},
        title(moment.pending, text),
        confirm,
        h(
          "div",
          { class: ["row", !unfolded && "folded"] },
          pickers(choosing, "answer"),
          usualForms(table, choosing.offer, "answer"),
          foldButton(),
          moreButton(table, "answer"),
        ),
      ),
      body(answers.length ? h("div", { class: "controls" }, answers) : h("p", {}, waiting)),
      hinting,
    ];
  }

  function goalChip() {
    const { goal, offer } = choosing;
    if (!goal) return null;
    const cost = offer.route ? `: ${offer.route.cost} of ${offer.route.points} points` : "";
    return button(`To ${goal}${cost} ✕`, () => choosing.choose({ goal: null }), {
      class: "chip",
      title: "Stay here instead",
    });
  }

  /** What is picked under Move goes on every maneuver, so it shows beside them all. */
  function footworkChips(tab) {
    const carried = Object.entries(choosing.picked).filter(([, { group, word }]) => group === "move" && word);
    return (tab === "move" ? [] : carried).map(([label, { word }]) => {
      const { [label]: _, ...picked } = choosing.picked;
      return button(`${label}: ${spaced(word.split("=").at(-1))} ✕`, () => choosing.choose({ picked }), {
        class: "chip",
        title: "Picked under Move. Click to leave it out",
      });
    });
  }

  /** The rarer pickers would push the controls off the screen. The styles say how many fit. */
  function foldButton() {
    const toggle = () => {
      unfolded = !unfolded;
      viewer.draw();
    };
    const attributes = { class: "chip fold", "data-key": "fold", "aria-expanded": unfolded };
    return button(unfolded ? "Fewer options" : "Options", toggle, attributes);
  }

  function advice(tab) {
    const mapped = named(viewer.moment, choosing.offer.who).at;
    const [breach] = choosing.offer.controls.find((control) => control.group === tab)?.breaches ?? [];
    const stepping =
      tab === "attack" && mapped && !choosing.goal ? " Click a hex to step there as you attack." : "";
    if (breach && (tab === "attack" || (tab === "move" && choosing.goal))) return breach.reason + stepping;
    if (choosing.goal)
      return "Click the hex again to move there. Any other maneuver now goes there too, if it can.";
    if (tab === "move")
      return mapped
        ? "Click a hex to see the path and its cost."
        : "This fight has no map, so say how many yards.";
    return `Click a foe to aim at them${mapped ? ", or a hex to move" : ""}. Point at a control, or hold it, for its working.`;
  }

  function turn() {
    const { moment, record } = viewer;
    if (record.stopped && !record.seat.gm) return waitingForReplay();
    const { who, foe, foes } = choosing.offer;
    const names = Object.keys(TABS).filter((name) => (name === "gm" ? record.seat.gm : who));
    const tab = names.includes(choosing.tab) ? choosing.tab : names[0];
    const tabs = names.map((name) =>
      button(TABS[name], () => choosing.turnTo({ tab: name }), {
        class: "tab",
        "aria-pressed": name === tab,
        "data-key": `tab ${name}`,
      }),
    );
    const whose = who ?? moment.turn;
    const spent = named(moment, who)?.maneuver && who === moment.turn;
    const text =
      moment.finished || !whose
        ? "The fight is over"
        : [h("bdi", {}, whose), who && who !== moment.turn ? " is next" : "'s turn"];
    const header = h(
      "header",
      {},
      title(whose, text),
      tabs.length > 0 && h("nav", {}, tabs),
      stanceChanges(table),
      moreButton(table, tab, { "subject-name": tab !== "gm" && who }),
      buttons("turn", spent ? "primary" : "plain"),
    );
    if (tab === "gm") return [header, gmTools.draw()];
    if (!tab)
      return [
        header,
        body(
          h(
            "p",
            {},
            moment.finished
              ? "Step through the timeline to see it again."
              : "Your controls will be here when it is your turn, or when you must defend.",
          ),
        ),
      ];
    const aimed =
      tab !== "move" &&
      tab !== "weapons" &&
      foe &&
      select("Foe", foes, foe, (name) => choosing.choose({ foe: name }));
    const controls = buttons(tab);
    const sides = new Set(moment.fighters.flatMap((each) => (each.status === "fighting" ? each.side : [])));
    // Only the GM knows whether a foe is hidden.
    const won = record.seat.gm && sides.size < 2;
    const finish = button("Finish the fight", () => declare("finish"), { class: "primary" });
    fill(hint, spent ? "The maneuver is taken. Take any free actions, then end the turn." : advice(tab));
    return [
      header,
      body(
        won && h("div", { class: "row" }, h("b", {}, "No foe is left in the fight."), finish),
        h(
          "div",
          { class: ["row", !unfolded && "folded"] },
          aimed,
          goalChip(),
          footworkChips(tab),
          pickers(choosing, tab),
          foldButton(),
          usualForms(table, choosing.offer, tab),
        ),
        controls.length
          ? h("div", { class: "controls" }, controls)
          : !won && h("p", {}, "There is nothing of this kind to do."),
      ),
      hinting,
    ];
  }

  function guidance(tool) {
    const { moment, selected } = viewer;
    if (tool === "map") return null;
    if (tool === "door") return "Click a door to open or close it, or another hex to make one.";
    if (tool !== "place") return tool && `Click a hex to make it ${spaced(tool)}.`;
    if (!moment.fighters.length) return "Add fighters below, then place them here.";
    const mapless = moment.fighters.some((fighter) => fighter.at)
      ? ""
      : " Place nobody to play without a map.";
    return (
      (named(moment, selected) ? `Click a hex to place ${selected}.` : "Pick a fighter, then a hex.") +
      mapless
    );
  }

  function drawMapTools() {
    const { record, past, moment } = viewer;
    const tools = Object.entries(TOOLS).filter(([tool]) => moment.round || tool);
    const current = choosing.tool || (moment.round ? "" : "place");
    mapTools.hidden = !record.seat.gm || past !== null;
    aligning.draw(!mapTools.hidden && current === "map");
    fill(guide, !mapTools.hidden && guidance(current));
    fill(
      mapTools,
      tools.map(([tool, label]) =>
        button(label, () => choosing.turnTo({ tool }), { class: "tab", "aria-pressed": tool === current }),
      ),
    );
  }

  function draw() {
    const { past, record, moment } = viewer;
    if (drawnAt !== record.version) {
      hideTip();
      setExplaining(false);
      dropOvertakenTotal();
    }
    drawnAt = record.version;
    const asking = past === null && (record.die.question ? die : moment.question && question);
    const mine = record.die.question ? record.die.answer : choosing.offer.who;
    host.hidden = false;
    host.classList.toggle("asking", Boolean(asking));
    host.classList.toggle("mine", Boolean(asking && mine));
    hint.replaceChildren();
    fill(
      host,
      stoppedBar(table),
      past !== null ? lookingBack() : (asking || (moment.round ? turn : setup.draw))(),
    );
    drawMapTools();
  }

  return { draw: () => whenReleased(host, draw) };
}
