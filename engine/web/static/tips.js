// A few words beside the finger: why a control is refused, or the working of one that is not.

import { button, byId, fill, h } from "./dom.js";

const HOLD_MS = 450;
const GAP = 8;

const tip = h("div", { id: "beside", popover: "manual", role: "status" });
let explaining = false;
let holding = null;
let held = false;
document.body.append(tip);

/** Above the box if there is room, since the hand covers what is below. */
export function sayAt(box, ...content) {
  fill(tip, content);
  tip.showPopover();
  const { width, height } = tip.getBoundingClientRect();
  const left = Math.max(GAP, Math.min(box.x + (box.width - width) / 2, innerWidth - width - GAP));
  const top = box.top > height + 2 * GAP ? box.top - height - GAP : box.bottom + GAP;
  Object.assign(tip.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
}

export const hideTip = () => tip.hidePopover();

/** It says what the hint says under a mouse. */
function explain(control) {
  control.dispatchEvent(new Event("pointerenter"));
  sayAt(control.getBoundingClientRect(), [...byId("hint").cloneNode(true).childNodes]);
}

/** While it is on, a tap on a control only explains it. Any change to the fight turns it off. */
export const explainButton = button("Explain", () => setExplaining(!explaining), {
  class: "tab explain",
  title: "Tap a control to read its working, without declaring it",
  "aria-pressed": false,
});

export function setExplaining(wanted) {
  explaining = wanted;
  explainButton.ariaPressed = wanted;
  explainButton.textContent = wanted ? "Stop explaining" : "Explain";
  if (wanted) sayAt(explainButton.getBoundingClientRect(), "Tap a control to read it. Nothing is declared.");
}

const on = (type, listener) => document.addEventListener(type, listener, { capture: true, passive: false });
const controlOf = (event) => event.target.closest("#dock:has(#hint) .control");

for (const type of ["pointerdown", "keydown"])
  on(type, () => {
    held = false;
    hideTip();
  });
on("pointerdown", (event) => {
  const control = event.pointerType !== "mouse" && controlOf(event);
  clearTimeout(holding);
  if (!control) return;
  holding = setTimeout(() => {
    held = true;
    explain(control);
  }, HOLD_MS);
});
for (const type of ["pointerup", "pointercancel"]) on(type, () => clearTimeout(holding));
on("contextmenu", (event) => event.pointerType === "touch" && controlOf(event) && event.preventDefault());
on("click", (event) => {
  const control = controlOf(event);
  if (!control || !(held || explaining || control.ariaDisabled === "true")) return;
  event.stopPropagation();
  explain(control);
});
