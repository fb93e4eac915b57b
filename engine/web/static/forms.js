// Small labelled fields, and forms that hand over what is in them.

import { h } from "./dom.js";

export const field = (label, name, attributes = {}) =>
  h(
    "label",
    { class: ["field", attributes.type === "number" && "short"] },
    h("span", {}, label),
    h("input", { name, autocomplete: "off", ...attributes }),
  );

export const number = (label, name, attributes = {}) => field(label, name, { type: "number", ...attributes });

export const checkbox = (label, name, attributes = {}) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, ...attributes }), label);

/** Each choice is a value, or a value and its text. */
export const options = (choices, chosen) =>
  choices.map((choice) => {
    const [value, text] = Array.isArray(choice) ? choice : [choice, choice];
    return h("option", { value, selected: value === chosen, class: text === "—" && "blank" }, text);
  });

export const choice = (label, name, choices) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h("select", { name, "aria-label": label }, options(choices)),
  );

/** One that acts as soon as it is changed. */
export const select = (label, choices, chosen, onChange, attributes = {}) =>
  h(
    "label",
    { class: "picker", ...attributes },
    h("span", {}, label),
    h(
      "select",
      { "aria-label": label, "data-key": label, onchange: (event) => onChange(event.target.value) },
      options(choices, chosen),
    ),
  );

export const submit = (label, attributes = {}) =>
  h("button", { type: "submit", value: label, ...attributes }, label);

/** `onSubmit` gets the trimmed values and the button's label. The form is cleared if it gives a true value. */
export function form(label, onSubmit, ...content) {
  const element = h("form", { class: "fields", "aria-label": label }, content);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const values = [...new FormData(element)].map(([name, value]) => [
      name,
      typeof value === "string" ? value.trim() : value,
    ]);
    if (await onSubmit(Object.fromEntries(values), event.submitter?.value)) element.reset();
  });
  return element;
}
