// The record: sheets that only read. None of them moves the table or declares anything.

import { call } from "./api.js";
import { diceChart, hpCharts } from "./charts.js";
import { button, byId, h, icon, latest, spaced } from "./dom.js";
import { downloads } from "./downloads.js";
import { choice, field, form, select, submit } from "./forms.js";
import { quote } from "./notation.js";
import { openSheet, tellError } from "./overlays.js";

const TABS = {
  hp: "HP",
  dice: "Dice",
  trace: "Why",
  audit: "Audit",
  diff: "Compare",
  downloads: "Download",
  help: "Help",
};
const MOST_LINES = 3;
const GMS_OWN = ["audit", "diff"];

const cells = (...content) =>
  h(
    "tr",
    {},
    content.map((cell) => h("td", {}, cell)),
  );
const valueName = (name) => (/^[hf]p$/.test(name) ? name.toUpperCase() : spaced(name).replace(".", " "));

/** A ruling's report is long, and would push the rest of the audit out of sight. */
function smallPrint(lines) {
  const shown = lines.map((line) => h("p", {}, h("small", {}, line)));
  const rest = shown.splice(lines.length > MOST_LINES + 1 ? MOST_LINES : lines.length);
  return [
    shown,
    rest.length > 0 && h("details", {}, h("summary", {}, h("small", {}, `${rest.length} more lines`)), rest),
  ];
}

export function createRecord({ viewer }) {
  const ask = latest(call);
  const lookUp = (line) => ask("look", { line, at: viewer.past });
  const why = (who, value) => ask("why", { who, value, at: viewer.past });
  const charts = (kind) => ask("charts").then((data) => data && { kind, ...data });
  const entryButton = (number) => button(`#${number}`, () => viewer.openRuling(number), { class: "roll" });

  const fetchers = {
    hp: () => charts("hp"),
    dice: () => charts("dice"),
    trace() {
      const names = viewer.moment.fighters.map((fighter) => fighter.name);
      const who = [viewer.selected, viewer.record.seat.fighter, ...names].find((name) =>
        names.includes(name),
      );
      return who ? why(who) : { kind: "trace", changes: [] };
    },
    audit: () => lookUp("audit"),
    diff() {
      const { branch, branches } = viewer.record;
      return compare(branch, branches.findLast((name) => name !== branch) ?? branch);
    },
    downloads: () => ({ kind: "downloads" }),
    help: () => lookUp("help"),
  };
  const compare = (a, b) => lookUp(`diff ${quote(a)} ${quote(b)}`);

  function trace({ who, chosen, values, path, value, changes }) {
    if (!path) return h("p", { class: "empty" }, "Nobody has joined yet.");
    const names = viewer.moment.fighters.map((fighter) => fighter.name);
    const last = changes.at(-1);
    const then = viewer.past === null ? "" : `At #${viewer.past}, `;
    return [
      who &&
        h(
          "div",
          {},
          select("Fighter", names, who, (name) => show(why(name, chosen))),
        ),
      who &&
        h(
          "div",
          { class: "row values" },
          values.map(([name, now]) =>
            button([valueName(name), " ", h("b", {}, now)], () => show(why(who, name)), {
              class: "roll",
              "data-key": name,
              "aria-pressed": name === chosen,
            }),
          ),
        ),
      h(
        "h3",
        {},
        `${then}${path} is ${value}, ${last ? `since #${last.entry}` : "and nothing has changed it"}.`,
      ),
      h(
        "table",
        { class: "listing trace" },
        changes
          .toReversed()
          .map(({ entry, before, after, story, rule }) =>
            cells(
              entryButton(entry),
              [`${before} → `, h("b", {}, after)],
              [story, " ", rule && h("code", {}, rule)],
            ),
          ),
      ),
    ];
  }

  function audit({ interventions }) {
    if (!interventions.length)
      return h("p", { class: "empty" }, "Nobody has stepped in: there is no undo, edit, waiver or ruling.");
    return h(
      "table",
      { class: "listing audit" },
      interventions.map(({ entry, kind, author, time, fate, text, details, seen }) =>
        cells(entryButton(entry), [
          h("b", {}, kind),
          h("small", {}, ` by ${author}, ${new Date(time).toLocaleString()} `),
          h("span", { class: "tag warn" }, fate),
          h("p", {}, text),
          smallPrint([...details, ...seen.map((roll) => `Seen: ${roll}`)]),
        ]),
      ),
    );
  }

  function diff({ a, b, shared, differences, marks }) {
    const title = ({ name }) => (/^\d+$/.test(name) ? `#${name}` : name);
    const ends = [...new Set([...viewer.record.branches, ...marks, a.name, b.name])];
    const end = (label, key, { name }) => {
      const made = choice(
        label,
        key,
        ends.map((each) => [each, title({ name: each })]),
      );
      made.querySelector("select").value = name;
      return made;
    };
    const picker = form(
      "Compare",
      (values) => void show(compare(values.a, values.entry || values.b)),
      end("This", "a", a),
      end("With", "b", b),
      field("Or with entry", "entry", { type: "number", min: 0 }),
      submit("Show"),
    );
    picker.addEventListener("change", ({ target }) => target.matches("select") && picker.requestSubmit());
    return [
      picker,
      h(
        "p",
        {},
        `They are the same up to ${shared ? `#${shared}` : "the start"}. The table stays on ${viewer.record.branch}.`,
      ),
      differences.length
        ? h(
            "table",
            { class: "changes" },
            h(
              "thead",
              {},
              h(
                "tr",
                {},
                ["What", title(a), title(b)].map((text) => h("th", { scope: "col" }, text)),
              ),
            ),
            differences.map(({ who, path, before, after }) =>
              h(
                "tr",
                {},
                h("th", { scope: "row" }, `${who || "The fight"}: ${path}`),
                h("td", {}, before),
                h("td", {}, after),
              ),
            ),
          )
        : h("p", {}, "No fighter is any different."),
      [a, b]
        .filter(({ own }) => own.length)
        .map((side) => [
          h("h3", {}, `Only in ${title(side)}`),
          h(
            "table",
            { class: "listing" },
            side.own.map(({ entry, line }) => cells(entryButton(entry), h("code", {}, line))),
          ),
        ]),
    ];
  }

  function help({ groups, lines }) {
    const topic = (word, label = word) =>
      button(label, () => show(lookUp(`help ${word}`)), { class: "roll" });
    const listed = Object.entries(groups).filter(([, verbs]) => verbs.length);
    return [
      listed.length > 0 &&
        h(
          "p",
          {},
          "A line is one declaration, such as ",
          h("code", {}, "Aiko attack Bram location=neck"),
          ". ",
          topic("short", "Short forms"),
        ),
      lines.map(([spelling, summary]) => h("p", {}, summary, h("code", { class: "line" }, spelling))),
      listed.map(([title, verbs]) => [
        h("h3", {}, title),
        h(
          "div",
          { class: "row" },
          verbs.map((verb) => topic(verb)),
        ),
      ]),
    ];
  }

  const drawers = {
    hp: (data) => hpCharts(data, viewer, (entry) => viewer.openRuling(entry)),
    dice: diceChart,
    downloads: () => downloads(viewer.record),
    trace,
    audit,
    diff,
    help,
  };

  /** Gives the answer; false if the line was no look-up; or null if it failed or was overtaken. */
  async function show(asking) {
    try {
      const found = await asking;
      if (!found?.kind) return found ? false : null;
      if (found.kind === "entry") await viewer.openRuling(found.entry);
      else openSheet("The record", tabs(found.kind), drawers[found.kind](found));
      return { shown: found.kind };
    } catch (error) {
      tellError(error);
      return null;
    }
  }

  function tabs(current) {
    const kinds = Object.keys(TABS).filter((kind) => viewer.record.seat.gm || !GMS_OWN.includes(kind));
    return h(
      "nav",
      { class: "row record" },
      kinds.map((kind) =>
        button(TABS[kind], () => show(fetchers[kind]()), { class: "tab", "aria-pressed": kind === current }),
      ),
    );
  }

  // Caught on the way down, so that asking about a card does not also pick it.
  function askAboutCard(event) {
    const who = event.target.dataset.why;
    if (who === undefined) return;
    event.stopPropagation();
    show(why(who));
  }
  byId("roster").addEventListener("click", askAboutCard, { capture: true });
  byId("roster").dataset.explains = "";

  return {
    look: (line) => show(lookUp(line)),
    button: button([icon("record"), h("span", { class: "wide" }, "Record")], () => show(fetchers.hp()), {
      class: "quiet",
      "aria-label": "Record",
      "data-key": "record",
    }),
  };
}
