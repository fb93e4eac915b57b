// The GM's list of each player's link.

import { button, h } from "./dom.js";
import { openSheet } from "./overlays.js";
import { badge, named } from "./sides.js";

function linkItem(moment, { fighter, link }) {
  const box = h("input", {
    readonly: true,
    value: link,
    "aria-label": `${fighter}'s link`,
    onfocus: () => box.select(),
  });
  const copy = button("Copy", async () => {
    box.select();
    // Away from localhost a page has no clipboard, and the link is left selected for Ctrl+C.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    copy.textContent = copied ? "Copied" : "Ctrl+C";
  });
  return h("li", {}, badge(moment, named(moment, fighter)), h("bdi", {}, fighter), box, copy);
}

export function showLinks({ links, moment }) {
  const local = links.some(({ link }) => /^(127\.|localhost$|\[::1\]$)/.test(new URL(link).hostname));
  openSheet(
    "Player links",
    h(
      "p",
      {},
      "Whoever has a link acts for that fighter, and sees what their side knows. Links last until the server stops.",
    ),
    local &&
      h("p", { class: "callout" }, "These work only on this machine. For other devices, serve with --host."),
    links.length
      ? h(
          "ul",
          { class: "links" },
          links.map((each) => linkItem(moment, each)),
        )
      : h("p", {}, "Each fighter gets one on joining."),
  );
}
