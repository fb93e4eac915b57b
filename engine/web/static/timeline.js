// The story, a page at a time. Entries are found by position, since an exported file may hold only some.

import { keepInView } from "./cards.js";
import { button, fill, h, latest, spaced } from "./dom.js";

const PAGE = 24;
const MOST = 6 * PAGE;
const NEAR = 40;

function rollChip(roll, row, onRuling) {
  const good = roll.outcome.endsWith("success");
  const figure = roll.target === null ? roll.result : `${roll.total} vs ${roll.target}`;
  return h(
    "button",
    {
      type: "button",
      class: [
        "roll",
        roll.outcome && (good ? "good" : "bad"),
        roll.outcome.startsWith("critical") && "critical",
      ],
      title: `${roll.who}: ${roll.outcome || spaced(roll.purpose)}. Click for the working.`,
      onclick: () => onRuling(row.number, { roll: row.rolls.indexOf(roll) }),
    },
    roll.outcome && (good ? "✓ " : "✗ "),
    spaced(roll.purpose),
    figure !== null && [" ", h("b", {}, figure)],
  );
}

function entryItem(row, position, { onGo, onRuling }) {
  // What a player may know nothing of is not there at all.
  if (!row.story.length && !row.line) return null;
  // The dock asks for a called die, and the entry that it ends in tells its total.
  if (row.kind === "die") return null;
  const subject = row.about ?? row.number;
  // A ruling's report is long, and reads better as the table that its button opens.
  const story = row.kind === "replay" ? row.story.slice(0, 1) : row.story;
  return h(
    "li",
    { class: `entry ${row.kind}`, "data-entry": row.number },
    h(
      "button",
      { type: "button", class: "told", title: row.line, onclick: () => onGo(position) },
      h("span", { class: "number" }, row.number),
      h("span", { class: "story" }, story.join(" ") || row.line),
    ),
    h(
      "div",
      { class: "under" },
      row.rolls.map((roll) => rollChip(roll, row, onRuling)),
      row.kind === "replay" && button("What changed", () => onRuling(row.number), { class: "roll" }),
      row.replaces && h("span", { class: "tag" }, `was #${row.replaces}`),
      h("span", { class: "tag fate" }),
    ),
    (row.kind === "play" || row.about) &&
      button("Why?", () => onRuling(row.number, { about: row.about }), {
        class: "why",
        "aria-label": `Why #${subject}?`,
      }),
  );
}

/** `source.rows(shown, missing)` gives the `rows` that are missing, in order, and the `fates` of all shown. */
export function createTimeline(host, source, handlers) {
  const header = h("header");
  const list = h("ol");
  const news = button("New entries ↓", () => handlers.onGo(null), { class: "news primary", hidden: true });
  host.append(header, list, news);
  // Whoever has scrolled up is reading, and is left where they are until they come back down.
  let reading = false;
  let followed = 0;
  let shownFates = {};
  list.addEventListener("scroll", () => {
    reading = last < count || list.scrollHeight - list.scrollTop - list.clientHeight > NEAR;
    if (!reading) news.hidden = true;
  });
  const known = new Map();
  let ahead = null;
  let [first, last, count, current, checked] = [1, 0, 0, 0, ""];

  const load = latest(async (from, to) => {
    const missing = [];
    for (let position = from; position <= to; position++) if (!known.has(position)) missing.push(position);
    const { rows, fates } = await source.rows([from, to], [missing[0] ?? 1, missing.at(-1) ?? 0]);
    rows.forEach((row, index) => {
      const position = missing[0] + index;
      if (!known.has(position)) known.set(position, { row, item: entryItem(row, position, handlers) });
    });
    return fates;
  });

  async function show(from, to) {
    const early = await ahead;
    ahead = null;
    const suffices = early && from >= first && to === count && known.has(to) && to < last + PAGE / 2;
    const fates = suffices ? early : await load(from, to);
    if (!fates) return;
    [first, last, checked] = [from, to, `${count}`];
    shownFates = fates;
    const items = [];
    let round = null;
    for (let position = first; position <= last; position++) {
      const { row, item } = known.get(position);
      if (!item) continue;
      const fate = fates[position] ?? "";
      item.classList.toggle("gone", fate !== "");
      item.classList.toggle("elsewhere", fate.startsWith("on "));
      const tag = item.querySelector(".fate");
      if (tag.textContent !== fate) tag.textContent = fate;
      if (row.kind === "play" && !fate && row.round !== round) {
        round = row.round;
        items.push(h("li", { class: "round" }, round ? `Round ${round}` : "Setting up"));
      }
      if (row.heading) items.push(h("li", { class: "round" }, row.heading));
      items.push(item);
    }
    fill(
      list,
      first > 1 &&
        h(
          "li",
          { class: "page" },
          button("Earlier", () => turnPage(-1), { class: "quiet" }),
        ),
      items.length ? items : h("li", { class: "empty" }, "Everything that is declared will be told here."),
      last < count &&
        h(
          "li",
          { class: "page" },
          button("Later", () => turnPage(1), { class: "quiet" }),
        ),
    );
  }

  async function turnPage(way) {
    const anchor = [...list.querySelectorAll(".entry")].at(way < 0 ? 0 : -1);
    const top = anchor?.getBoundingClientRect().top;
    if (way < 0) await show(Math.max(1, first - PAGE), Math.min(last, first - PAGE + MOST));
    else await show(Math.max(first, last + PAGE - MOST), Math.min(count, last + PAGE));
    if (anchor?.isConnected) list.scrollTop += anchor.getBoundingClientRect().top - top;
  }

  /** Take in new entries while what is being read stays where it is on the screen. */
  async function showBelow(wasAtEnd) {
    const edge = list.getBoundingClientRect().top;
    const anchor = [...list.querySelectorAll(".entry")].find(
      (each) => each.getBoundingClientRect().top >= edge,
    );
    const offset = () => anchor.getBoundingClientRect().top + list.scrollTop;
    const before = anchor && offset();
    await show(first, wasAtEnd && count - first <= MOST ? count : last);
    if (anchor?.isConnected) list.scrollTop += offset() - before;
    if (!known.has(count)) await load(count, count);
  }

  return {
    header,
    fateAt: (position) => shownFates[position] ?? "",
    /** Ask for the next rows along with the news that there are some, to save a round trip. */
    readAhead() {
      ahead = last === count ? load(first, last + PAGE / 2).catch(() => null) : null;
    },
    /**
     * Bring the entry at that position into view, out of so many. Gives the latest row that can be seen.
     * `following` says that the position is the latest, and that nobody asked to be taken there.
     */
    async showAt(position, total, following) {
      const stays = following && reading && followed === current;
      const moved = !stays && (position !== current || (!following && !news.hidden));
      const [grew, wasAtEnd] = [total > count, last === count];
      [current, count] = [position, total];
      followed = position === total ? position : null;
      if (moved) [reading, news.hidden] = [false, true];
      if (stays) {
        if (grew) await showBelow(wasAtEnd);
        if (grew) news.hidden = false;
      } else if (position < first || position > last + PAGE / 2) {
        const to = Math.min(count, position + PAGE / 2);
        await show(Math.max(1, to - PAGE), to);
      } else if (position > last || checked !== `${count}`) {
        const to = Math.min(count, Math.max(last, position + PAGE / 2));
        await show(Math.max(first, to - MOST), to);
      }
      ahead = null;
      let seen = current;
      while (seen > first && !known.get(seen)?.item) seen--;
      const { row, item } = known.get(seen) ?? {};
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      item?.setAttribute("aria-current", "step");
      if (moved) keepInView(list, item);
      return item ? row : null;
    },
  };
}
