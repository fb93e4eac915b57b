// Giving a fighter a portrait.

import { upload } from "./api.js";
import { button, h } from "./dom.js";

export function choosePortrait({ viewer, act }, name) {
  const picker = h("input", { type: "file", accept: "image/png,image/jpeg,image/webp,image/gif" });
  picker.addEventListener("change", () =>
    act(() => upload(picker.files[0], { portrait: name, after: viewer.record.last })),
  );
  picker.click();
}

export const portraitButtons = (table, fighter) => [
  button("Portrait…", () => choosePortrait(table, fighter.name)),
  fighter.portrait && button("No portrait", () => table.declare(`${fighter.word} portrait none`)),
];
