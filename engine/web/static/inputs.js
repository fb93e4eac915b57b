// One field of a generated form, drawn by its kind. `change` gets the field's whole list of values.

import { button, h, spaced } from "./dom.js";
import { options } from "./forms.js";

const ARROWS = { n: "↑", ne: "↗", se: "↘", s: "↓", sw: "↙", nw: "↖" };

function listed({ choices }) {
  const directions = choices.includes("nw");
  return choices.map((value) => [
    value,
    directions && value in ARROWS ? `${ARROWS[value]} ${value.toUpperCase()}` : spaced(value),
  ]);
}

function chooser(field, chosen, onPick) {
  const blank = field.many ? "Add…" : field.example || (field.choices.length ? "—" : "none to pick");
  return h(
    "select",
    { "aria-label": field.label, "data-key": field.key, onchange: (event) => onPick(event.target.value) },
    options([["", blank], ...listed(field)], chosen),
  );
}

function box(field, attributes) {
  const [min, max] = field.span ?? [];
  const numeric = field.kind === "number" && { type: "number", step: "any", min, max };
  return h("input", {
    "aria-label": field.label,
    "data-key": `${field.key} typed`,
    autocomplete: "off",
    placeholder: field.example || (field.choices.length ? "or type" : ""),
    ...numeric,
    ...attributes,
  });
}

function single(field, change) {
  const [value = ""] = field.values;
  if (field.kind === "choice" || field.kind === "verb")
    return chooser(field, value, (next) => change([next]));
  const typed = box(field, { value, oninput: () => change([typed.value.trim()]) });
  const suggest = (next) => {
    typed.value = next;
    change([next]);
  };
  const suggestions = { ...field, label: `${field.label}, from a list`, example: "Pick…" };
  return [field.choices.length > 0 && chooser(suggestions, value, suggest), typed];
}

function several(field, change) {
  const add = (value) => value && change([...field.values, value]);
  const chips = field.values.map((value, index) =>
    button(`${value} ✕`, () => change(field.values.toSpliced(index, 1), index), { class: "chip" }),
  );
  if (field.kind === "choice" || field.kind === "verb") {
    // A path may repeat a step, and a series an attack.
    const repeats = field.kind === "verb" || field.choices.includes("nw");
    const choices = field.choices.filter((each) => repeats || !field.values.includes(each));
    return [chips, choices.length > 0 && chooser({ ...field, choices }, "", add)];
  }
  const typed = box(field, field.kind === "pair" ? { placeholder: "figure" } : {});
  const paired = field.kind === "pair";
  const from = { ...field, many: !paired, label: `${field.label}, from a list` };
  const list = field.choices.length > 0 && chooser(from, "", (value) => value.endsWith("=") || add(value));
  const take = () => typed.value.trim() && add(`${paired && list ? list.value : ""}${typed.value.trim()}`);
  // What is typed counts without a press of Add, which only takes the focus away.
  typed.addEventListener("change", take);
  return [chips, list, typed, button("Add", () => {}, { "aria-label": `Add to ${field.label}` })];
}

export function input(field, change, onMap) {
  if (field.kind === "flag") {
    const onchange = (event) => change(event.target.checked ? ["yes"] : []);
    const checked = field.values.length > 0;
    const tick = h("input", { type: "checkbox", "data-key": field.key, checked, onchange });
    return h("label", { class: "check", "data-field": field.key }, tick, field.label);
  }
  return h(
    "div",
    { class: ["field", field.kind === "number" && "short"], "data-field": field.key },
    h("span", {}, field.label, field.required && " *"),
    h(
      "div",
      { class: "row" },
      (field.many ? several : single)(field, change),
      field.kind === "hex" && onMap && button("Pick on the map", onMap, { "data-key": `${field.key} map` }),
    ),
  );
}
