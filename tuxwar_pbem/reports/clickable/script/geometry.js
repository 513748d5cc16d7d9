// Where each place lies, on hexes and on places alike.
import { atlas } from "./data.js";

/** @typedef {{at: Point, terrain: Terrain, rings: Point[][], area: boolean}} Site */

/** @type {Map<Place, Site>} */
export const sites = new Map();
/** @type {Map<Place, Map<Place, Point[]>>} */
const courses = new Map();
export const foreign = new Set(atlas.foreign);

/** @param {number[]} steps */
function walked(steps) {
  /** @type {Point[]} */
  const line = [];
  for (let n = 0, x = 0, y = 0; n < steps.length; n += 2) {
    [x, y] = [x + steps[n], y + steps[n + 1]];
    line.push([x, y]);
  }
  return line;
}

/**
 * Both count from 0.
 * @param {Hexes} grid
 * @param {number} column
 * @param {number} row
 */
export function hexAt(grid, column, row) {
  return [column, row].map((number) => String(number + 1).padStart(grid.digits, "0")).join("");
}

if (atlas.hexes) {
  const grid = atlas.hexes;
  grid.ground.forEach((terrain, index) => {
    const [column, row] = [Math.floor(index / grid.rows), index % grid.rows];
    const [x, y] = [grid.first[0] + column * grid.across, grid.first[1] + (row + (column % 2) / 2) * grid.down];
    const ring = grid.corners.map(([dx, dy]) => /** @type {Point} */ ([x + dx, y + dy]));
    sites.set(hexAt(grid, column, row), { at: [x, y], terrain: atlas.terrains[terrain], rings: [ring], area: true });
  });
}
const areas = new Set(atlas.areas);
for (const [place, at, terrain, rings] of atlas.places ?? []) {
  sites.set(place, { at, terrain: atlas.terrains[terrain], rings: rings.map(walked), area: areas.has(place) });
  courses.set(place, new Map());
}
for (const [one, other, steps] of atlas.links ?? []) {
  const line = [siteOf(one).at, ...walked(steps), siteOf(other).at];
  courses.get(one)?.set(other, line);
  courses.get(other)?.set(one, [...line].reverse());
}

/** @param {Place} place */
export function siteOf(place) {
  return /** @type {Site} */ (sites.get(place));
}

/** @param {Place} place */
export function nameOf(place) {
  return atlas.names[place] ?? place;
}

/** @param {Place} place */
export function labelOf(place) {
  return place in atlas.names ? `${atlas.names[place]} (${place})` : place;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function apart(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * The line through some places.
 * @param {Place[]} path
 */
export function lineOf(path) {
  const line = [siteOf(path[0]).at];
  path.slice(1).forEach((place, index) => {
    line.push(...(courses.get(path[index])?.get(place)?.slice(1) ?? [siteOf(place).at]));
  });
  return line;
}

/** @param {Place} place */
export function neighboursOf(place) {
  const [grid, here] = [atlas.hexes, siteOf(place).at];
  const near = grid
    ? [...sites.keys()].filter((other) => other !== place && apart(here, siteOf(other).at) < 1.2 * grid.down)
    : [...(courses.get(place)?.keys() ?? [])];
  return near.filter((other) => !foreign.has(other));
}

/**
 * @param {Point[]} ring
 * @param {Point} point
 */
function encloses(ring, [x, y]) {
  let inside = false;
  ring.forEach(([ax, ay], index) => {
    const [bx, by] = ring[(index + 1) % ring.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

/**
 * The place that a finger at a point means: one that is within `slack`, or else whose ground it is on.
 * @param {Point} point
 * @param {number} slack
 */
export function placeAt(point, slack) {
  let [found, least] = [/** @type {Place | null} */ (null), Infinity];
  for (const [place, { at, rings }] of sites) {
    const far = apart(at, point);
    if (far < least && (far < slack || rings.some((ring) => encloses(ring, point)))) [found, least] = [place, far];
  }
  return found;
}

/**
 * The place that an arrow key leads to.
 * @param {Place} from
 * @param {Point} way
 */
export function placeTowards(from, way) {
  const [x, y] = siteOf(from).at;
  let [found, least] = [from, Infinity];
  for (const [place, { at }] of sites) {
    const [ahead, aside] = [(at[0] - x) * way[0] + (at[1] - y) * way[1], (at[0] - x) * way[1] - (at[1] - y) * way[0]];
    const far = ahead + 1.5 * Math.abs(aside);
    if (ahead > 0 && far < least) [found, least] = [place, far];
  }
  return found;
}
