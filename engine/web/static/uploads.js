// Bringing files in. Each is tried, whatever became of the one before.

import { upload } from "./api.js";
import { h } from "./dom.js";
import { tell } from "./overlays.js";

export const MAPS = ".dd2vtt,.df2vtt,.uvtt,.png,.jpg,.jpeg,.webp";
export const ACCEPTED = `.gcs,.json,.gca5,.eqp,.fight,.txt,${MAPS}`;

/** `fields` has the side and the hex that a character joins at. */
export async function bringIn({ viewer, act }, files, fields = {}) {
  const before = viewer.moment.fighters.length;
  const failures = [];
  await act(async () => {
    let after = viewer.record.last;
    for (const file of files) {
      try {
        after = (await upload(file, { ...fields, after })).last;
      } catch (error) {
        failures.push(h("p", {}, h("b", {}, `${file.name} was left out. `), error.message));
      }
    }
    return {};
  });
  const sideless = !fields.side && viewer.moment.fighters.length - before > 1;
  const advice = "No side was given, so each is a foe of the others. Pick a card to change its side.";
  if (failures.length || sideless) tell(failures, sideless && h("p", {}, advice));
}

export function chooseFiles(table, accept = ACCEPTED) {
  const picker = h("input", { type: "file", multiple: true, accept });
  picker.addEventListener("change", () => bringIn(table, [...picker.files]));
  picker.click();
}
