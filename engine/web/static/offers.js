// The server's controls as buttons, with their odds or the rule that stops them.

import { h, signed, spaced } from "./dom.js";
import { select } from "./forms.js";

function percent(chance) {
  const rounded = Math.round(100 * chance);
  return rounded === 0 && chance > 0 ? "<1%" : `${Math.min(99, rounded)}%`;
}

function explanation(control) {
  if (control.breaches.length)
    return control.breaches.map(({ reason, rule }) => [reason, " ", h("code", {}, rule), " "]);
  const terms = control.working.map((term) => `, ${signed(term.value)} ${term.label}`);
  const base = control.target - control.working.reduce((sum, term) => sum + term.value, 0);
  return [
    control.target !== null && `${control.skill} ${base}${terms.join("")}. `,
    h("code", {}, control.line),
  ];
}

/** `explain` shows a control's working or refusal, and `onChoose` declares its line. */
export function controlButton(control, explain, onChoose, kind) {
  const refused = control.breaches.length > 0;
  const show = () => explain(explanation(control));
  return h(
    "button",
    {
      type: "button",
      class: ["control", kind],
      "data-key": `${control.title} ${control.detail}`,
      "data-line": control.line,
      "aria-disabled": refused,
      "aria-describedby": "hint",
      onpointerenter: show,
      onfocus: show,
      onclick: () => (refused ? show() : onChoose(control.line)),
    },
    h(
      "span",
      { class: "what" },
      h("b", {}, control.title),
      " ",
      control.detail && h("small", {}, control.detail),
      " ",
      refused && h("code", {}, control.breaches[0].rule),
    ),
    control.target !== null &&
      h(
        "span",
        { class: "odds" },
        h("b", {}, percent(control.chance)),
        " ",
        h("small", {}, `vs ${control.target}`),
      ),
  );
}

export const allowedFirst = (controls) =>
  controls.toSorted((a, b) => (a.breaches.length > 0) - (b.breaches.length > 0));

export function pickers(choosing, group) {
  return choosing.offer.pickers
    .filter((picker) => picker.group === group)
    .map(({ label, words }) => {
      const oneKey = new Set(words.map((word) => word.split("=")[0])).size === 1;
      const text = (word) => spaced(oneKey ? word.split("=").at(-1) : word.replace("=", " "));
      const chosen = choosing.picked[label]?.word ?? "";
      const onChange = (word) =>
        choosing.choose({ picked: { ...choosing.picked, [label]: { group, word } } });
      const choices = [["", label === "Aim at" ? "torso" : "—"], ...words.map((word) => [word, text(word)])];
      return select(label, choices, chosen, onChange, { class: ["picker", chosen && "set"] });
    });
}
