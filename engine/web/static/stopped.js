// A replay that has stopped: why, and the control that takes it on.

import { button, h } from "./dom.js";
import { closeSheet, openSheet } from "./overlays.js";

const ADVICE = {
  die: "Give the total below.",
  answer: "Answer it below, then resume.",
  ruling: "Let it through, or declare something in its place and skip it.",
};

function askToDrop({ viewer, declare }) {
  const { queue, last } = viewer.record;
  openSheet(
    "Drop everything that is queued?",
    h("p", {}, "These will no longer be part of the fight, and play goes on from here. Undo takes it back."),
    h(
      "ol",
      {},
      queue.map(({ entry, line }) => h("li", {}, `#${entry} `, h("code", {}, line))),
    ),
    h(
      "div",
      { class: "row end" },
      button("Keep them", closeSheet),
      button("Drop them", () => declare("resume drop", last).then((done) => done && closeSheet()), {
        class: "primary",
      }),
    ),
  );
}

export function stoppedBar(table) {
  const { stopped, queue, waivable, seat, last } = table.viewer.record;
  if (!stopped) return null;
  if (!seat.gm) return h("div", { class: "row queue", role: "status" }, h("span", {}, stopped.why));
  const resume = (label, how, attributes) =>
    button(label, () => table.declare(`resume ${how}`.trim(), last), attributes);
  const [next, ...rest] = queue;
  const lifted = waivable.length > 0 || stopped.needs !== "ruling";
  return h(
    "div",
    { class: "row queue", role: "status" },
    h(
      "span",
      {},
      h("b", {}, stopped.why),
      " ",
      lifted ? ADVICE[stopped.needs] : "Declare something in its place, and skip it.",
      h("br"),
      h("small", {}, `The replay waits at #${next.entry} `),
      h("code", {}, next.line),
      rest.length > 0 && h("small", {}, `, with ${rest.length} more`),
    ),
    stopped.needs === "resume" && resume("Resume", "", { class: "primary" }),
    stopped.reordered
      ? resume("Keep the turns as played", "waive=turn.order", { class: "primary" })
      : waivable.length > 0 &&
          resume("Let it through", `waive=${waivable}`, { class: "primary", title: `Waives ${waivable}` }),
    resume("Skip it", "skip"),
    button("Drop all", () => askToDrop(table), { class: "quiet" }),
  );
}

/** In place of a player's controls, since what they declared now would come before what is queued. */
export const waitingForReplay = () => [
  h("header", {}, h("h2", {}, "Waiting for the GM")),
  h("div", { class: "body" }, h("p", {}, "Your controls come back when the replay is done.")),
];

/** When looking back at what is no longer the fight. */
export function fateNote(viewer) {
  const { entry, fate, stands } = viewer.moment.looked_at ?? {};
  if (!fate) return null;
  return h(
    "p",
    { class: "callout row" },
    h("span", {}, `#${entry} is no part of the fight as it stands: it is ${fate}.`),
    stands && button(`Go to #${stands}`, () => viewer.goTo(stands)),
  );
}
