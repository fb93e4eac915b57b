// The only place where elements are made. Strings become text nodes, so no name or note is ever markup.

const SVG = "http://www.w3.org/2000/svg";

const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  redo: "m15 14 5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  back: "m15 6-6 6 6 6",
  on: "m9 6 6 6-6 6",
  first: "m17 6-6 6 6 6M7 6v12",
  last: "m7 6 6 6-6 6M17 6v12",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6 6 18",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  record: "M4 4v16h16M8 8l4 6 3-3 5 5",
  link: "M10 14l4-4M8.5 11.5l-3 3a3 3 0 0 0 4 4l3-3M15.5 12.5l3-3a3 3 0 0 0-4-4l-3 3",
};

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.setAttribute(name, present([value]).join(" "));
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export const byId = (id) => document.getElementById(id);

/** Children that stay are not touched, so that the browser need not lay them out or paint them again. */
function arrange(element, children) {
  const staying = new Set(children);
  for (const child of [...element.childNodes]) if (!staying.has(child)) child.remove();
  let next = element.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else element.append(child);
  }
}

/** A store of elements by name. Each is made again only when the facts that it shows have changed. */
export function keeper() {
  const kept = new Map();
  return (name, facts, make) => {
    const shown = JSON.stringify(facts);
    if (kept.get(name)?.shown !== shown) kept.set(name, { shown, made: make() });
    return kept.get(name).made;
  };
}

/** Replace an element's content. Focus returns to whatever has the same `data-key`, or else stays nearby. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  arrange(element, present(children));
  if (!focused || focused === document.activeElement) return;
  const keyed = [...element.querySelectorAll("[data-key]")];
  const again = focused.isConnected
    ? focused
    : keyed.find((each) => each.dataset.key === focused.dataset.key);
  if (!again) element.tabIndex = -1;
  (again ?? element).focus({ preventScroll: true });
}

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

export const iconButton = (name, label, onclick, attributes = {}) =>
  h(
    "button",
    {
      type: "button",
      class: "quiet square",
      title: label,
      "aria-label": label,
      "data-key": label,
      onclick,
      ...attributes,
    },
    icon(name),
  );

export const spaced = (word) => word.replaceAll("-", " ");
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const typing = (event) =>
  event.target.matches("input:not([type=range]), select:not(.picker *), textarea");

/** Wraps a slow lookup so that only the latest call's answer is given. Earlier ones get undefined. */
export function latest(lookUp) {
  let newest = 0;
  return async (...args) => {
    const mine = ++newest;
    const found = await lookUp(...args);
    return mine === newest ? found : undefined;
  };
}
