// The exported file: the same viewer, reading scenes that came with the page.

import { byId, fill, h } from "./dom.js";
import { picturesFrom } from "./pictures.js";
import { themeButton } from "./theme.js";
import { createViewer } from "./viewer.js";

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const { stories, scenes, side, pictures, ...record } = JSON.parse(byId("record").textContent);
picturesFrom((sha256) => pictures[sha256]);
const { entries, opening, cards } = await unpack(scenes);
entries.forEach((entry, index) => {
  entry.row.story = stories[index];
});
if (entries[record.now]) entries[record.now].row.heading = "Not in the fight as it stands";

/** A moment holds only what differs from the one before it. */
const moments = [opening];
for (const { moment } of entries) moments.push({ ...moments.at(-1), ...moment });

function momentAt(position) {
  const moment = moments[position];
  return { ...moment, fighters: moment.fighters.map((place) => cards[place]) };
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
createViewer(source).update({
  ...record,
  last: entries.length,
  stops: [[1, record.now]],
  asides: {},
  moment: momentAt(record.now),
});
