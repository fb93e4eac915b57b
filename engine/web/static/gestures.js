// One gesture is one declaration. The second half of a double tap would land on whatever the first drew there.

import { h } from "./dom.js";
import { sayAt } from "./tips.js";

const DOUBLE_MS = 450;
const NEAR = { mouse: 8, finger: 22 };
const CHANGES_A_LIST = /^(.|Arrow(Up|Down)|Home|End|Page(Up|Down))$/;

// The latest tap or press of Enter, until something else is done. It is `spent` while its declaration is fresh.
let gesture = null;
let echoing = false;
let pressed = null;

const on = (type, listener) => addEventListener(type, listener, { capture: true });

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function forget() {
  gesture?.ring?.remove();
  gesture = null;
}

/** Whatever caused this `work` causes nothing more until it is done, and a double tap's time has passed. */
export async function spendGesture(work) {
  const mine = gesture;
  if (!mine) return;
  mine.spent++;
  if (mine.ring) (document.querySelector("dialog[open]") ?? document.body).append(mine.ring);
  const rest = mine.time + DOUBLE_MS - performance.now();
  await Promise.all([work, new Promise((done) => setTimeout(done, rest))]);
  if (!--mine.spent) mine.ring?.remove();
}

/** A button that is drawn again between press and release gets no click, so drawing waits for the release. */
export function whenReleased(host, draw) {
  if (pressed && host.contains(pressed.button)) pressed.draw = draw;
  else draw();
}

function release() {
  const draw = pressed?.draw;
  pressed = null;
  draw?.();
}

on("pointerdown", (event) => {
  release();
  const { spent, x, y, near } = gesture ?? {};
  echoing = spent > 0 && Math.hypot(event.clientX - x, event.clientY - y) <= near;
  if (echoing) return stop(event);
  const button = !event.button && event.target.closest("button");
  pressed = button ? { button } : null;
});
on("mousedown", (event) => echoing && stop(event));
on("pointercancel", release);
on("contextmenu", release);
on("pointerup", () => {
  const mine = pressed;
  // A release that slid off the button brings no click.
  setTimeout(() => pressed === mine && release(), 100);
});

on("click", (event) => {
  // A click that a key or a script made has no count.
  if (!event.detail) return;
  const { clientX: x, clientY: y } = event;
  if (echoing) {
    echoing = false;
    sayAt(new DOMRect(x, y - 12, 0, 24), "A double tap counts once.");
    return stop(event);
  }
  if (pressed?.draw) setTimeout(pressed.draw);
  pressed = null;
  forget();
  // Hexes can be smaller than a fingertip, and the next one along is a new choice.
  const near = event.pointerType === "touch" && !event.target.closest(".map") ? NEAR.finger : NEAR.mouse;
  const style = { left: `${x}px`, top: `${y}px`, width: `${2 * near}px` };
  gesture = { x, y, near, time: performance.now(), spent: 0, ring: h("span", { class: "tapped", style }) };
});

on("input", forget);

on("keydown", (event) => {
  const { key, target } = event;
  echoing = false;
  if (key === "Enter" || (key === " " && !target.matches("input, textarea"))) {
    if (event.repeat || (gesture?.spent && gesture.key === key)) return stop(event);
    forget();
    gesture = { key, time: performance.now(), spent: 0 };
    return;
  }
  forget();
  // A picker acts as soon as it changes, so no key may change it while its list is shut.
  if (!target.matches(".picker select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "ArrowLeft" || key === "ArrowRight" || key === "/") event.preventDefault();
  else if (CHANGES_A_LIST.test(key)) {
    event.preventDefault();
    target.showPicker?.();
  }
});
