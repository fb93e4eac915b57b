// The slider and steps that go through the fight as it stands, with each entry's story as a caption.

import { h, iconButton, typing } from "./dom.js";
import { sheetIsOpen } from "./overlays.js";

const spread = ([from, to]) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** `onGo` is given a position in the timeline, or null for the latest. */
export function createScrubber(host, onGo) {
  let stops = [0];
  // Whether the entry looked at is no part of the fight, and so lies just after the slider's stop.
  let between = false;
  const go = (stop) => onGo(stop < stops.length - 1 ? stops[Math.max(0, stop)] : null);
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Entry",
    oninput: () => go(slider.valueAsNumber),
  });
  const counter = h("span", { class: "counter" });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const step = (by) => go(slider.valueAsNumber + by + (between && by < 0 ? 1 : 0));
  host.append(
    iconButton("first", "To the start", () => step(-Infinity)),
    iconButton("back", "Step back", () => step(-1)),
    slider,
    iconButton("on", "Step on", () => step(1)),
    iconButton("last", "To the latest", () => step(Infinity)),
    counter,
    caption,
  );
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const plain = !event.altKey && !event.ctrlKey && !event.metaKey;
    if (by && plain && event.target !== slider && !typing(event) && !sheetIsOpen()) step(by);
  });
  return {
    /** `runs` are the positions to stop at, in order, as pairs of first and last. */
    place(position, runs) {
      stops = [0, ...runs.flatMap(spread)];
      const count = stops.length - 1;
      const stop = position === null ? count : stops.indexOf(position);
      between = stop < 0;
      slider.max = count;
      slider.value = between
        ? Math.max(
            0,
            stops.findLastIndex((each) => each < position),
          )
        : stop;
      counter.textContent = `${between ? "–" : stop} of ${count}`;
    },
    caption(row) {
      const text = row ? row.story.join(" ") || row.line : "";
      if (caption.textContent !== text) caption.textContent = text;
    },
  };
}
