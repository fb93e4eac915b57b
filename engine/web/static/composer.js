// The form for any verb. The server says what the fields are and writes the line, so no verb is known here.

import { call } from "./api.js";
import { button, byId, fill, h, keeper, latest, spaced } from "./dom.js";
import { input } from "./inputs.js";
import { closeSheet, openSheet, tellError } from "./overlays.js";

const FOLDS = { more: "More options", gm: "Dice and rulings" };
const askDraft = latest((picked) => call("draft", { picked }));
const askOdds = latest((line) => call("odds", { line }).catch((error) => ({ error })));
let wantedHex = null;

export const verbTitle = (verb) =>
  spaced(verb)
    .replace(/^gm /, "GM ")
    .replace(/^./, (first) => first.toUpperCase());

/** Whether a form was waiting for that click on the map. */
export function takeHex(at) {
  if (!wantedHex) return false;
  if (at) wantedHex(at);
  return true;
}

/** Puts the sheet aside until a hex is clicked. `then` gets it, or null if none is wanted after all. */
export function askForHex(what, then) {
  wantedHex?.(null, true);
  const bar = h(
    "p",
    { class: "floating hex-wanted", role: "status" },
    `Click a hex for “${what}”.`,
    button("Cancel", () => wantedHex(null)),
  );
  wantedHex = (at, abandoned) => {
    wantedHex = null;
    bar.remove();
    if (!abandoned) then(at);
  };
  closeSheet();
  byId("field").append(bar);
  byId("field").scrollIntoView({ block: "nearest" });
}

/** `given` has values to start from, by their fields' keys. */
export async function compose({ viewer, declare }, verb, given = {}) {
  const picked = { verb: [verb] };
  for (const [key, value] of Object.entries(given)) if (value) picked[key] = [value];
  const kept = keeper();
  const body = h("div", { class: "parts" });
  const verdict = h("div", { class: "verdict", "aria-live": "polite" });
  const line = h("code", { class: "line" });
  const go = h("button", { type: "submit", class: "primary" }, "Declare");
  const about = h("p", { class: "empty" });
  const form = h(
    "form",
    { class: "composer", "aria-label": verbTitle(verb), onsubmit: submit },
    about,
    body,
    h("footer", {}, verdict, h("div", { class: "row" }, line, go)),
  );
  const show = () => openSheet(verbTitle(verb), form);
  let draft = null;
  let drafting = null;
  let sending = false;
  let mapClicks = 0;

  function change(field, values, removed) {
    picked[field.key] = values;
    // The fields of a declaration within this one are kept by its place in the list.
    const from = field.many ? removed : 0;
    const within = Object.entries(picked).filter(([key]) => key.startsWith(`${field.key}.`));
    for (const [key, value] of from === undefined ? [] : within.sort()) {
      const [place, ...rest] = key.slice(field.key.length + 1).split(".");
      if (place >= from) delete picked[key];
      if (place > from) picked[[field.key, place - 1, ...rest].join(".")] = value;
    }
    return renew();
  }

  function fromMap(field) {
    askForHex(field.label, async (at) => {
      mapClicks++;
      if (at) await change(field, [...(field.many ? field.values : []), at.join()]);
      show();
    });
  }

  function drawField(field) {
    // A box that is being typed in is never made again.
    const typed = !field.many && !["choice", "verb", "flag"].includes(field.kind);
    const facts = { ...field, inner: null, values: typed ? mapClicks : field.values };
    const onMap = !byId("table").classList.contains("mapless") && (() => fromMap(field));
    const made = kept(field.key, facts, () => input(field, (...to) => change(field, ...to), onMap));
    const inner = field.inner.map((fields, index) => {
      const place = `${field.key}.${index}`;
      const frame = kept(place, field.values[index], () => h("fieldset", { class: "parts" }));
      fill(frame, h("legend", {}, verbTitle(field.values[index])), drawFields(fields, place));
      return frame;
    });
    return [made, inner];
  }

  function drawFields(fields, place) {
    return ["main", ...Object.keys(FOLDS)].map((tier) => {
      // A player is never asked who they are.
      const asked = fields.filter((field) => viewer.record.seat.gm || !field.key.endsWith("subject-name"));
      const mine = asked.filter((field) => field.tier === tier);
      const row = kept(`${place} ${tier}`, 0, () => h("div", { class: "fields" }));
      fill(row, mine.toSorted((a, b) => (a.kind === "flag") - (b.kind === "flag")).map(drawField));
      if (!mine.length || tier === "main") return mine.length > 0 && row;
      return kept(`${place} ${tier} fold`, 0, () => h("details", {}, h("summary", {}, FOLDS[tier]), row));
    });
  }

  async function judge() {
    const { missing, has_odds } = draft;
    fill(verdict, missing.length > 0 && h("small", {}, `Still needed: ${missing.join(", ")}.`));
    if (missing.length || !has_odds) return;
    const asked = draft;
    const found = await askOdds(draft.line);
    if (!found || asked !== draft) return;
    const reasons = found.error?.breaches?.map(({ reason }) => reason).join(" ") ?? found.error?.message;
    // The line itself is already shown beside Declare.
    const odds = found.lines?.filter((each) => each !== asked.line).join("\n");
    fill(verdict, reasons ? h("p", { class: "callout" }, reasons) : h("pre", {}, odds));
  }

  function renew() {
    form.ariaBusy = true;
    drafting = askDraft(picked).then((found) => {
      if (!found) return;
      draft = found;
      fill(body, drawFields(draft.fields, ""));
      about.textContent = draft.summary.replace(/`([^`]*?)=?`/g, "“$1”");
      line.textContent = draft.line;
      form.ariaBusy = false;
      judge();
    }, tellError);
    return drafting;
  }

  async function submit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await drafting;
    if (draft.missing.length) tellError(new Error(`Still needed: ${draft.missing.join(", ")}.`));
    else {
      const answer = await declare(draft.line, viewer.record.last);
      if (answer?.preview?.length) fill(verdict, h("pre", {}, answer.preview.join("\n")));
      else if (answer) closeSheet();
    }
    sending = false;
  }

  wantedHex?.(null, true);
  await renew();
  if (draft) show();
}
