// Where flat-topped hexes are on the screen. A hex is [q, r].

export const SIZE = 32;
export const HEIGHT = SIZE * Math.sqrt(3);
export const ANGLES = { n: 0, ne: 60, se: 120, s: 180, sw: 240, nw: 300 };

export const center = ([q, r]) => [1.5 * SIZE * q, HEIGHT * (r + q / 2)];
export const same = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

export function outline(at, scale = 1) {
  const [x, y] = center(at);
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return `${(x + scale * SIZE * Math.cos(angle)).toFixed(2)} ${(y + scale * SIZE * Math.sin(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

export function hexAt(x, y) {
  const column = Math.floor(x / (1.5 * SIZE));
  const near = [column, column + 1].map((q) => [q, Math.round(y / HEIGHT - q / 2) + 0]);
  const apart = (at) => Math.hypot(center(at)[0] - x, center(at)[1] - y);
  return apart(near[0]) <= apart(near[1]) ? near[0] : near[1];
}

/** Left and right zigzag along one row of the screen. */
export function stepped([q, r], key) {
  const odd = Math.abs(q) % 2;
  const steps = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 1 - odd], ArrowRight: [1, -odd] };
  return steps[key] && [q + steps[key][0], r + steps[key][1]];
}
