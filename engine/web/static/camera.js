// What part of the map is in view: fitted to the fight, until someone drags or zooms it.

import { center, SIZE } from "./hexes.js";

const MARGIN = 2.2 * SIZE;
const CLOSEST = 1.25;
const DRAG = 6;

export function createCamera(surface, floor, onClick) {
  let view = null;
  let points = [];
  let steered = false;
  let press = null;

  function apply() {
    const [width, height] = [surface.clientWidth / view.scale, surface.clientHeight / view.scale];
    const box = { x: view.x - width / 2, y: view.y - height / 2, width, height };
    surface.setAttribute("viewBox", Object.values(box).join(" "));
    for (const pair of Object.entries(box)) floor.setAttribute(...pair);
  }

  function fit() {
    if (!surface.clientWidth) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const along = points.map((point) => point[axis]).sort((a, b) => a - b);
      return [along[0] ?? 0, along.at(-1) ?? 0];
    });
    const across = surface.clientWidth / (right - left + 2 * MARGIN);
    const down = surface.clientHeight / (bottom - top + 2 * MARGIN);
    const scale = Math.min(points.length > 1 ? CLOSEST : 0.9, across, down);
    view = { x: (left + right) / 2, y: (top + bottom) / 2, scale };
    steered = false;
    apply();
  }

  const inView = ([x, y]) =>
    Math.abs(x - view.x) + SIZE / 2 < surface.clientWidth / view.scale / 2 &&
    Math.abs(y - view.y) + SIZE / 2 < surface.clientHeight / view.scale / 2;

  function steer(changes) {
    view = { ...view, ...changes };
    steered = true;
    apply();
  }

  const zoom = (factor) => steer({ scale: Math.min(3, Math.max(0.1, view.scale * factor)) });

  function pointOf(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      surface.getScreenCTM().inverse(),
    );
    return [point.x, point.y];
  }

  surface.addEventListener("pointerdown", (event) => {
    press = event.button ? null : { x: event.clientX, y: event.clientY, view, dragged: false };
  });
  surface.addEventListener("pointermove", (event) => {
    if (!press || !event.buttons) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press.dragged ||= Math.hypot(dx, dy) > DRAG;
    if (press.dragged) steer({ x: press.view.x - dx / view.scale, y: press.view.y - dy / view.scale });
  });
  surface.addEventListener("click", (event) => press?.dragged || onClick(event));
  surface.addEventListener(
    "wheel",
    (event) => {
      // Where the page itself scrolls, the wheel is for that.
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
      event.preventDefault();
      zoom(Math.exp(-event.deltaY / 500));
    },
    { passive: false },
  );
  new ResizeObserver(() => (steered ? surface.clientWidth && apply() : fit())).observe(surface);

  return {
    fit,
    zoom,
    pointOf,
    /** The map holds still under the pointer for as long as everyone can be seen. */
    follow(fighters, scenery) {
      points = [...fighters, ...scenery].map(center);
      if (!view || (!steered && !fighters.map(center).every(inView))) fit();
    },
    reveal(at) {
      const [x, y] = center(at);
      if (!inView([x, y])) steer({ x, y });
    },
  };
}
