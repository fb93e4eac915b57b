// Light or dark: the system's, until the reader chooses. The choice is kept in their browser.

import { iconButton } from "./dom.js";

const { dataset } = document.documentElement;

/** A browser may refuse storage, as some do to a file. The choice then lasts as long as the page. */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const chosen = stored((storage) => storage.getItem("theme"));
if (chosen) dataset.theme = chosen;

export function themeButton() {
  return iconButton("theme", "Light or dark", () => {
    const dark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    stored((storage) => storage.setItem("theme", dataset.theme));
  });
}
