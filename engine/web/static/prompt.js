// The line for the notation, with the server's completions and odds.

import { call } from "./api.js";
import { button, byId, fill, h, latest } from "./dom.js";
import { openSheet, tellError } from "./overlays.js";
import { beforeAndAfter } from "./ruling.js";

const LOOKUP = /^\s*(why|audit|diff|help|\?)(\s|$)/i;

export function createPrompt({ declare }, record) {
  const host = byId("prompt");
  const list = h("ul", { id: "completions", role: "listbox", "aria-label": "Completions", hidden: true });
  const input = h("input", {
    role: "combobox",
    "aria-label": "Declare a line",
    "aria-controls": "completions",
    "aria-autocomplete": "list",
    placeholder: "Or type a line, or help…",
    title: "Press / to come here, and Tab to complete",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: suggest,
    onkeydown: steer,
    onblur: () => show([]),
  });
  const ask = latest((text) => (text ? call("complete", { text }).catch(() => null) : null));
  const history = [];
  let [found, chosen, recalled] = [[], -1, 0];

  const beforeCursor = () => input.value.slice(0, input.selectionStart);

  function show(completions, index = -1) {
    [found, chosen] = [completions, index];
    const items = found.map((each, at) =>
      h(
        "li",
        {
          id: `completion-${at}`,
          role: "option",
          "aria-selected": at === chosen,
          onmousedown: (event) => accept(each, event),
        },
        h("code", {}, each.text),
        h("small", {}, each.note),
      ),
    );
    fill(list, items);
    list.hidden = !found.length;
    input.ariaExpanded = found.length > 0;
    input.setAttribute("aria-activedescendant", items[chosen]?.id ?? "");
    items[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function suggest() {
    const text = beforeCursor();
    show([]);
    const answer = await ask(text);
    if (answer && document.activeElement === input && text === beforeCursor()) show(answer.completions);
  }

  function accept(completion, event) {
    event.preventDefault();
    input.setRangeText(completion.line, 0, input.selectionStart, "end");
    suggest();
  }

  function steer(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (
      found.length &&
      ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && chosen >= 0))
    ) {
      accept(found[Math.max(0, chosen)], event);
    } else if (event.key === "Escape") found.length ? show([]) : input.blur();
    else if (by && found.length)
      show(found, (Math.max(chosen, by < 0 ? 0 : -1) + by + found.length) % found.length);
    else if (by) {
      recalled = Math.min(history.length, Math.max(0, recalled + by));
      input.value = history[recalled] ?? "";
    }
    if (by) event.preventDefault();
  }

  async function showOdds() {
    if (!input.value.trim()) return input.focus();
    try {
      const [line, ...rest] = (await call("odds", { line: input.value })).lines;
      return openSheet(`Odds: ${line}`, h("pre", {}, rest.join("\n")));
    } catch (error) {
      return tellError(error);
    }
  }

  host.addEventListener("submit", async (event) => {
    event.preventDefault();
    const line = input.value;
    show([]);
    const looked = LOOKUP.test(line) && (await record.look(line));
    const answer = looked === false ? line.trim() && (await declare(line)) : looked;
    if (!answer) return;
    recalled = history.push(line);
    if (answer.entry === 0)
      openSheet("Preview", h("p", {}, answer.preview[0]), beforeAndAfter(answer.report));
    else if (input.value === line) input.value = "";
  });
  host.hidden = false;
  host.append(
    list,
    input,
    button("Odds", showOdds, { class: "quiet" }),
    h("button", { type: "submit" }, "Declare"),
  );
  return { focus: () => input.focus() };
}
