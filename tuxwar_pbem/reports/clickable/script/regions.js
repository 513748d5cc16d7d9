// Outlines, as the data of SVG paths.
import { siteOf } from "./geometry.js";

/** @param {Point[][]} rings */
export function angular(rings) {
  return rings.map((ring) => `M${ring.join(" ")}Z`).join("");
}

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {Point}
 */
export function between(one, other, share = 0.5) {
  return [one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share];
}

/**
 * Rings that sweep past their corners.
 * @param {Point[][]} rings
 */
export function rounded(rings) {
  /** @param {Point[]} ring */
  const curves = (ring) => ring.map((at, n) => `Q${at} ${between(at, ring[(n + 1) % ring.length])}`).join("");
  return rings.map((ring) => `M${between(ring[ring.length - 1], ring[0])}${curves(ring)}Z`).join("");
}

/** @param {Point} point of whole numbers */
function keyOf([x, y]) {
  return x * 1e6 + y;
}

/**
 * Edges joined end to end into rings.
 * @param {Iterable<[Point, Point]>} edges
 */
function joined(edges) {
  /** @type {Map<number, Point[]>} */
  const onward = new Map();
  for (const [from, to] of edges) onward.set(keyOf(from), [...(onward.get(keyOf(from)) ?? []), to]);
  const rings = [];
  for (const ends of onward.values()) {
    const ring = [];
    for (let at = ends.pop(); at; at = onward.get(keyOf(at))?.pop()) ring.push(at);
    if (ring.length) rings.push(ring);
  }
  return rings;
}

/**
 * The rings round some hexes taken together.
 * @param {Iterable<Place>} hexes
 */
export function merged(hexes) {
  /** @type {Map<number, [Point, Point]>} */
  const edges = new Map();
  for (const hex of hexes) {
    const [ring] = siteOf(hex).rings;
    ring.forEach((from, index) => {
      const to = ring[(index + 1) % ring.length];
      // Two hexes that share an edge agree on its middle.
      const middle = keyOf(from) + keyOf(to);
      if (!edges.delete(middle)) edges.set(middle, [from, to]);
    });
  }
  return joined(edges.values());
}

/**
 * The shores of a sea that is given as a coarse mask.
 * @param {NonNullable<Atlas["sea"]>} sea
 */
export function shores({ box: [left, top, right], columns, cells }) {
  const grain = (right - left) / columns;
  /** @type {[Point, Point][]} */
  const edges = [];
  /** @type {(from: Point, to: Point) => void} */
  const edge = (from, to) => void edges.push([from, to]);
  for (let cell = cells.indexOf("1"); cell >= 0; cell = cells.indexOf("1", cell + 1)) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)];
    if (cells[cell - columns] !== "1") edge([x, y], [x + 1, y]);
    if (x === columns - 1 || cells[cell + 1] !== "1") edge([x + 1, y], [x + 1, y + 1]);
    if (cells[cell + columns] !== "1") edge([x + 1, y + 1], [x, y + 1]);
    if (x === 0 || cells[cell - 1] !== "1") edge([x, y + 1], [x, y]);
  }
  // The rim is pushed outward, or a shore would be drawn along the edge of the map.
  /** @type {(cell: number, count: number) => number} */
  const outward = (cell, count) => (cell === 0 ? -3 : cell >= count ? count + 3 : cell) * grain;
  return joined(edges).map((ring) =>
    ring
      .map((at, n) => between(at, ring[(n + 2) % ring.length]))
      .filter((_, n) => n % 4 === 0 || ring.length < 16)
      .map(([x, y]) => /** @type {Point} */ ([left + outward(x, columns), top + outward(y, cells.length / columns)])),
  );
}
