// The GM's list of each player's link, with its QR code and a way to revoke it.

import { call } from "./api.js";
import { button, fill, h } from "./dom.js";
import { openSheet, tellError } from "./overlays.js";
import { badge, named } from "./sides.js";

/** A `fighter` of null is the GM. Only one code shows at a time, so that nobody scans another's seat. */
function linkItem(moment, { fighter, link }, below) {
  const name = fighter ?? "GM";
  const box = h("input", {
    readonly: true,
    value: link ?? "",
    placeholder: "Your own seat",
    "aria-label": `${name}'s link`,
    onfocus: () => box.select(),
  });
  const show = (...content) => {
    item.append(below);
    fill(below, content);
    below.scrollIntoView({ block: "nearest" });
  };
  const ask = (what, then) => () =>
    call(what, { fighter }).then((answer) => {
      box.value = answer.link;
      return then(answer);
    }, tellError);
  const showCode = (caption) => (answer) =>
    show(h("img", { src: answer.qr, alt: `QR code of ${name}'s link` }), h("p", {}, caption));
  const action = (label, onclick) =>
    h("button", { type: "button", "aria-label": `${label}: ${name}`, onclick }, label);
  const copy = action("Copy", async () => {
    if (!box.value) await ask("link", () => {})();
    box.select();
    // Away from localhost and HTTPS a page has no clipboard, and the link is left selected for Ctrl+C.
    const copied = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    copy.textContent = copied ? "Copied" : "Ctrl+C";
  });
  const revoke = () =>
    show(
      h(
        "p",
        {},
        "Whoever has this link loses the seat at once, and ",
        h("bdi", {}, name),
        " gets a new one.",
      ),
      h(
        "div",
        {},
        button("Keep it", () => below.remove()),
        button("Revoke the link", () => {
          below.remove();
          copy.textContent = "Copy";
          ask("revoke", showCode("The old link is revoked. This is the new one."))();
        }),
      ),
    );
  const item = h(
    "li",
    {},
    fighter ? badge(moment, named(moment, fighter)) : h("span"),
    h("bdi", {}, name),
    box,
    h(
      "div",
      { class: "actions" },
      copy,
      action("QR code", ask("link", showCode(["Scan this to sit as ", h("bdi", {}, name), "."]))),
      fighter && action("Revoke", revoke),
    ),
  );
  return item;
}

/** It asks afresh, since revoking a link adds no entry for the page to follow. */
export async function showLinks() {
  const record = await call("overview").catch(tellError);
  if (!record) return;
  const { links, moment } = record;
  const local = links.some(({ link }) => /^(127\.|localhost$|\[::1\]$)/.test(new URL(link).hostname));
  const below = h("div", { class: "below" });
  openSheet(
    "Player links",
    h("p", {}, "Whoever has a link acts for that fighter, and sees what their side knows."),
    local &&
      h(
        "p",
        { class: "callout" },
        "These work only on this machine. For other devices, serve with --host or --public-url.",
      ),
    !links.length && h("p", {}, "Each fighter gets one on joining."),
    h(
      "ul",
      { class: "links" },
      [...links, { fighter: null }].map((each) => linkItem(moment, each, below)),
    ),
  );
}
