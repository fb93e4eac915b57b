// One line, above the table, that says when the page is cut off or kept waiting.

import { h } from "./dom.js";

const SLOW_MS = 1000;

const line = h("p", { id: "connection", role: "status" });
document.body.append(line);
let trouble = "";
let slow = 0;

function draw() {
  const text = trouble || (slow ? "Waiting for the server…" : "");
  // A screen reader would say it again at each try.
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("bad", trouble !== "");
}

export function showConnection(problem) {
  trouble = problem;
  draw();
}

/** Gives what to call once the request is over. */
export function watchForSlowness() {
  let late = 0;
  const timer = setTimeout(() => {
    late = 1;
    slow += late;
    draw();
  }, SLOW_MS);
  return () => {
    clearTimeout(timer);
    slow -= late;
    draw();
  };
}
