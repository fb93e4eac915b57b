// What comes in front of the table: one sheet at a time, and one notice.

import { byId, fill, h, iconButton } from "./dom.js";

const sheet = byId("sheet");
const notice = byId("notice");
export const summons = h("div", { id: "summons", "aria-live": "assertive" });
const CLEAR_OF_FINGER = 36;
let fading;
let fingerY = null;

document.body.append(summons);

document.addEventListener("pointerdown", (event) => {
  fingerY = event.pointerType === "mouse" ? null : event.clientY;
});
sheet.addEventListener("mousedown", (event) => event.target === sheet && sheet.close());
sheet.addEventListener("close", () => document.body.append(notice, summons));

export function openSheet(title, ...content) {
  const heading = h(
    "header",
    {},
    h("h2", { id: "sheet-title" }, title),
    iconButton("close", "Close", closeSheet),
  );
  hush();
  // Nothing outside a modal dialog can be seen or heard, so the notice goes in with it.
  fill(sheet, heading, h("div", { class: "body" }, content), notice, summons);
  if (!sheet.open) sheet.showModal();
  sheet.scrollTop = 0;
}

export function closeSheet() {
  sheet.close();
}

export const sheetIsOpen = () => sheet.open;

export function tell(...content) {
  fill(notice, h("div", {}, content), iconButton("close", "Dismiss", hush));
  // Eyes are where the finger is, and the hand covers what is below it.
  const above = fingerY - CLEAR_OF_FINGER - notice.offsetHeight;
  notice.style.top = fingerY === null ? "" : `${above > 0 ? above : fingerY + CLEAR_OF_FINGER}px`;
  clearTimeout(fading);
  fading = setTimeout(hush, 12000);
}

export function hush() {
  notice.replaceChildren();
}

export function tellError(error) {
  // A fault of the page's own belongs in the console too.
  if (error.name !== "Error") reportError(error);
  const breaches = error.breaches?.map(({ reason, rule }) => h("p", {}, reason, " ", h("code", {}, rule)));
  tell(breaches ?? error.message);
}
