// The slider and steps that go to any entry, with that entry's story as a caption.

import { h, iconButton, typing } from "./dom.js";
import { sheetIsOpen } from "./overlays.js";

export function createScrubber(host, onGo) {
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Entry",
    oninput: () => onGo(slider.valueAsNumber),
  });
  const counter = h("span", { class: "counter" });
  const caption = h("p", { class: "caption", "aria-live": "polite" });
  const step = (by) => onGo(Math.min(slider.max, Math.max(0, slider.valueAsNumber + by)));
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
    place(position, count) {
      slider.max = count;
      slider.value = position;
      counter.textContent = `${position} of ${count}`;
    },
    caption(row) {
      const text = row ? row.story.join(" ") || row.line : "";
      if (caption.textContent !== text) caption.textContent = text;
    },
  };
}
