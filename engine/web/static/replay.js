// The exported file: the same viewer, reading scenes that came with the page.

import { byId, fill, h } from "./dom.js";
import { themeButton } from "./theme.js";
import { createViewer } from "./viewer.js";

const { entries, opening, parts, side, ...record } = JSON.parse(byId("record").textContent);

function momentAt(position) {
  const { fighters, rest } = position ? entries[position - 1].moment : opening;
  const others = Object.entries(rest).map(([name, part]) => [name, parts[part]]);
  return { ...Object.fromEntries(others), fighters: fighters.map((part) => parts[part]) };
}

const source = {
  moment: momentAt,
  ruling(number) {
    const found = entries.find((entry) => entry.row.number === number);
    if (!found) throw new Error(`Entry #${number} is not in this file.`);
    return found.ruling;
  },
  rows(_shown, [first, last]) {
    const fates = Object.fromEntries(entries.map((entry, index) => [index + 1, entry.ruling.fate]));
    return { rows: entries.slice(first - 1, last).map((entry) => entry.row), fates };
  },
};

fill(byId("tools"), h("span", { class: "tag" }, side ? `Replay for ${side}` : "Replay"), themeButton());
createViewer(source).update({ ...record, last: entries.length, moment: momentAt(entries.length) });
