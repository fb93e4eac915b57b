// Calls a seat back to the dock when play waits for them and they are looking at something else.

import { button, byId, fill } from "./dom.js";
import { closeSheet, sheetIsOpen, summons } from "./overlays.js";

/** The GM has every turn, so is called only to a question. */
function duty({ seat, die, moment }, offer) {
  if (die.question) return die.answer ? "Your roll" : "";
  if (moment.pending && (seat.gm || moment.pending === seat.fighter))
    return moment.attacker && !seat.gm ? "Your defense" : "Your answer";
  if (seat.gm || offer.who !== seat.fighter) return "";
  return moment.turn === seat.fighter ? "Your turn" : "You are next";
}

export function createSummons(viewer, choosing) {
  const dock = byId("dock");
  let [due, inView] = ["", true];
  // A form that was opened since the call is most likely the answer to it.
  let earlierForm = null;

  async function answer() {
    closeSheet();
    await viewer.goTo(null);
    dock.scrollIntoView({ block: "center" });
  }

  function draw() {
    const before = due;
    due = viewer.record ? duty(viewer.record, choosing.offer) : "";
    document.title = due ? `● ${due} · fightlog` : "fightlog";
    dock.classList.toggle("due", due !== "");
    if (due && !before && navigator.userActivation.hasBeenActive) navigator.vibrate?.(120);
    const form = sheetIsOpen() ? byId("sheet").querySelector(".composer") : null;
    if (due !== before) earlierForm = form;
    const away = (!form || form === earlierForm) && (viewer.past !== null || !inView || sheetIsOpen());
    const text = due && away ? `${due}: go to it` : "";
    if (summons.textContent !== text) fill(summons, text && button(text, answer));
  }

  const seen = (changes) => {
    inView = changes.at(-1).intersectionRatio >= 0.5;
    draw();
  };
  new IntersectionObserver(seen, { threshold: 0.5 }).observe(dock);
  new MutationObserver(draw).observe(byId("sheet"), { attributeFilter: ["open"], childList: true });
  return { draw };
}
