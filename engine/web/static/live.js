// The live table: the viewer, with a seat from which to act.

import { call, forgetSeat, hasToken, keepSeat, listen, picture } from "./api.js";
import { createChoosing } from "./choosing.js";
import { takeHex } from "./composer.js";
import { createDock } from "./dock.js";
import { byId, fill, h, icon, iconButton, typing } from "./dom.js";
import { select } from "./forms.js";
import { spendGesture } from "./gestures.js";
import { judge } from "./judging.js";
import { showLinks } from "./links.js";
import { quote } from "./notation.js";
import { hush, sheetIsOpen, tellError } from "./overlays.js";
import { picturesFrom } from "./pictures.js";
import { createPrompt } from "./prompt.js";
import { createRecord } from "./record.js";
import { createSummons } from "./summons.js";
import { themeButton } from "./theme.js";
import { createViewer } from "./viewer.js";

const source = {
  moment: (at) => call("moment", { at }),
  rows: (shown, missing) => call("rows", { shown, missing }),
  ruling: (entry) => call("ruling", { entry }),
};

const viewer = createViewer(source, {
  pick: (at, name) => takeHex(at) || choosing.pick(at, name),
  marks: () => choosing.marks(),
  drawn() {
    dock.draw();
    summons.draw();
  },
  judge: (ruling, disputes) => judge(table, ruling, disputes),
  branches,
});
picturesFrom((sha256) => picture(sha256, viewer.past ?? viewer.record.last));
const table = { viewer, act, declare };
const choosing = createChoosing(table);
const dock = createDock(table, choosing);
const summons = createSummons(viewer, choosing);
// For each of this page's own changes in the line, the last entry before it and the last after it.
const ownChanges = new Map();
let acting = Promise.resolve();
let waiting = 0;
let edited = null;
const theRecord = createRecord(table);
const prompt = createPrompt(table, theRecord);
let offline = false;
let refreshing = Promise.resolve();

/**
 * Every change passes through here. Each waits its turn, and the page has caught up before the next.
 * Gives the answer, or null if it failed.
 */
function act(request) {
  if (!waiting++) hush();
  document.body.ariaBusy = true;
  edited = null;
  acting = acting.then(() => attempt(request));
  spendGesture(acting);
  return acting;
}

async function attempt(request) {
  let answer = null;
  try {
    answer = await request();
    viewer.past = null;
  } catch (error) {
    tellError(error);
  }
  await refresh(null, answer !== null);
  if (!--waiting) ownChanges.clear();
  document.body.ariaBusy = waiting > 0;
  return answer;
}

/**
 * `after` is the last entry that whoever clicked could have seen. Without it, the line was not made from
 * an offer, so it still holds after this page's own changes, though not after anyone else's.
 */
function declare(line, after = null) {
  let seen = after ?? viewer.record.last;
  return act(async () => {
    while (after === null && ownChanges.has(seen)) seen = ownChanges.get(seen);
    const answer = await call("declare", { line, after: seen });
    if (answer.entry > seen) ownChanges.set(seen, answer.entry);
    return answer;
  });
}

/** With a `version`, only if that is news. `own` says that this page made the change. */
function refresh(version, own = false) {
  refreshing = refreshing
    .then(() => (offline || !version || version !== viewer.record?.version) && look(own))
    .catch(trouble);
  return refreshing;
}

async function look(own) {
  viewer.readAhead();
  const [record] = await Promise.all([call("overview"), choosing.renew(own)]);
  // A fighter whom the GM has moved to another side must not keep the old side's view.
  if (viewer.record && viewer.record.seat.side !== record.seat.side) location.reload();
  if (!viewer.record) keepSeat(record.seat);
  offline = false;
  byId("gate").hidden = true;
  await viewer.update(record);
  drawTools();
}

function trouble(error) {
  if (error.name !== "Error") reportError(error);
  offline = true;
  if (error.status === 401) {
    forgetSeat();
    return closeTable(
      "This link opens no seat",
      "It was revoked, or its fighter is not in the fight. Ask the GM for a new one.",
    );
  }
  return viewer.record ? drawTools() : closeTable("The table cannot be shown", error.message);
}

function closeTable(title, advice) {
  byId("table").hidden = true;
  byId("gate").hidden = false;
  fill(byId("standing"));
  fill(byId("tools"), themeButton());
  fill(byId("gate"), h("h2", {}, title), h("p", {}, advice));
}

function branches() {
  const { seat, branch, branches: names } = viewer.record;
  return seat.gm ? select("Branch", names, branch, (name) => declare(`switch ${quote(name)}`)) : null;
}

function drawTools() {
  const { seat, undo, redo } = viewer.record;
  fill(
    byId("tools"),
    offline && h("span", { class: "tag bad", role: "status" }, "Offline"),
    h("bdi", { class: "tag seat", title: "Your seat" }, seat.fighter ?? "GM"),
    theRecord.button,
    seat.gm && [
      iconButton("undo", "Undo", () => declare("undo"), { disabled: !undo, title: "Undo (Ctrl+Z)" }),
      iconButton("redo", "Redo", () => declare("redo"), { disabled: !redo, title: "Redo (Ctrl+Shift+Z)" }),
      h(
        "button",
        {
          type: "button",
          class: "quiet",
          "aria-label": "Player links",
          "data-key": "links",
          onclick: showLinks,
        },
        icon("link"),
        h("span", { class: "wide" }, "Player links"),
      ),
    ],
    themeButton(),
  );
}

document.addEventListener("input", (event) => {
  edited = event.target;
});

document.addEventListener("keydown", (event) => {
  if (!viewer.moment || sheetIsOpen()) return;
  const key = event.key.toLowerCase();
  // In a field that was typed in, undo is the field's, even once it has emptied it.
  const { target } = event;
  const editing = typing(event) && target.matches("input, textarea") && (target.value || target === edited);
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && viewer.record.seat.gm && !editing) {
    if (!event.repeat) declare(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (typing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  else if (key === "/") prompt.focus();
  else if (key === "escape") viewer.past === null ? choosing.clear() : viewer.goTo(null);
  else return;
  event.preventDefault();
});

if (hasToken) listen(refresh, trouble);
else
  closeTable(
    "This table needs a link",
    "Open the whole link that `fightlog serve` printed, or ask the GM for yours.",
  );
