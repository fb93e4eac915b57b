// The exports, saved as files. The server holds a player to their own side's view.

import { call } from "./api.js";
import { button, h } from "./dom.js";
import { select } from "./forms.js";
import { tell, tellError } from "./overlays.js";

const TOLD = [
  ["html", "Replay", "html", "This page, read-only, as one file"],
  ["markdown", "Story", "md", "Round by round, in Markdown"],
  ["discord", "Discord", "txt", "The story as messages"],
  ["jsonl", "JSON lines", "jsonl", "An object for each entry"],
];
const WHOLE = [
  ["log", "Log", "fightlog", "A copy of everything"],
  ["script", "Script", "fight", "Lines that play the fight again"],
  ["fixture", "Fixture", "fight", "The script, with what to expect"],
];
const KEPT_MS = 60000;

async function save(format, ending, side) {
  const { data, warning } = await call("export", { format, side });
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const name = ["fight", format === "fixture" && format, side].filter(Boolean).join("-");
  h("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  if (warning) tell(warning);
}

export function downloads({ seat, moment }) {
  let side = seat.side;
  const list = (formats, sideOf) =>
    h(
      "ul",
      { class: "downloads" },
      formats.map(([format, label, ending, about]) =>
        h(
          "li",
          {},
          button(label, () => save(format, ending, sideOf()).catch(tellError)),
          h("small", {}, about),
        ),
      ),
    );
  if (!seat.gm) return [h("p", {}, `Each holds what ${side} may know.`), list(TOLD, () => side)];
  const sides = [["", "the GM"], ...moment.sides];
  return [
    h(
      "div",
      {},
      select("As seen by", sides, "", (chosen) => {
        side = chosen || null;
      }),
    ),
    list(TOLD, () => side),
    h(
      "p",
      { class: "callout" },
      "These hold every secret, and the seed that foretells the dice. Keep them from players.",
    ),
    list(WHOLE, () => null),
  ];
}
