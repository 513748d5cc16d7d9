// The map beneath the counters: terrain, sea, roads and fog.
import { atlas } from "./data.js";
import { refill, svg } from "./dom.js";
import { foreign, hexAt, lineOf, siteOf, sites } from "./geometry.js";
import { angular, merged, rounded, shores } from "./regions.js";
import { definitions, figure, shape, stroked } from "./shapes.js";

const [mapWidth, mapHeight] = atlas.size;
const everywhere = `M0,0H${mapWidth}V${mapHeight}H0Z`;
const ofAreas = !atlas.hexes && [...sites.values()].filter((site) => site.area).length * 5 > sites.size;
const rim = atlas.hexes ? merged(sites.keys()) : [];
const allHexes = angular(rim);
export const hexNumbers = svg("g", { class: "t-numbers" });

/**
 * @param {string} id
 * @param {Point} size
 * @param {Child} content
 */
export function pattern(id, [width, height], content) {
  definitions.append(svg("pattern", { id, width, height, patternUnits: "userSpaceOnUse" }, content));
  return `url(#${id})`;
}

/**
 * A pattern with something in the middle of every hex, or scattered if there are none.
 * @param {string} id
 * @param {() => SVGElement} make
 */
function repeated(id, make, gap = 0) {
  const { first: [x, y] = [gap / 2, gap / 2], across = gap, down = gap } = atlas.hexes ?? {};
  const spots = [-1, 0, 1, 2].flatMap((column) =>
    [-1, 0, 1].map((row) => `translate(${x + column * across} ${y + (row + Math.abs(column % 2) / 2) * down})`),
  );
  const copies = spots.map((transform) => svg("g", { transform }, make()));
  return pattern(id, [2 * across, down], copies);
}

/** @param {Place[]} places */
function regionOf(places) {
  if (atlas.hexes) return rounded(merged(places));
  return places.map((place) => (siteOf(place).area ? angular : rounded)(siteOf(place).rings)).join("");
}

/**
 * @param {Terrain} terrain
 * @param {string} d
 */
function covered(terrain, d) {
  const { fill, growth, wet } = terrain;
  if (wet) {
    const id = `t-shore-${definitions.childElementCount}`;
    definitions.append(svg("clipPath", { id }, svg("path", { d })));
    const shallows = { fill: "none", stroke: "#fff", "stroke-opacity": 0.2, "clip-path": `url(#${id})` };
    return [
      svg("path", { d, fill }),
      !ofAreas && [40, 18].map((width) => svg("path", { d, ...shallows, "stroke-width": width })),
      !ofAreas && svg("path", { d, fill: "none", stroke: "#406c8c", "stroke-width": 1.6 }),
    ];
  }
  const gap = (terrain.word === "clear" ? 64 : 32) * (ofAreas ? 1.6 : 1);
  const id = `t-growth-${definitions.childElementCount}`;
  return [
    svg("path", { d, fill, stroke: atlas.hexes || ofAreas ? null : fill, "stroke-width": 14 }),
    growth !== null && svg("path", { d, fill: repeated(id, () => figure(growth), gap) }),
  ];
}

/** The land and then the sea, with the rivers between. */
function painted() {
  const places = [...sites.keys()];
  /** @param {Terrain} terrain */
  const region = (terrain) => regionOf(places.filter((place) => siteOf(place).terrain === terrain));
  const clear = /** @type {Terrain} */ (atlas.terrains.find((terrain) => terrain.word === "clear"));
  const waters = atlas.terrains.filter((terrain) => terrain.wet);
  const rough = atlas.terrains.filter((terrain) => !terrain.wet && terrain !== clear);
  if (ofAreas) {
    const base = svg("path", { d: everywhere, fill: waters[0]?.fill ?? "#f8f4e8" });
    const areas = waters.map((terrain) =>
      covered(terrain, regionOf(places.filter((place) => siteOf(place).area && siteOf(place).terrain === terrain))),
    );
    return [base, areas, [clear, ...rough].map((terrain) => covered(terrain, region(terrain)))];
  }
  return [
    atlas.hexes && waters.map((terrain) => rimOf(terrain)),
    covered(clear, atlas.hexes ? rounded(rim) : everywhere),
    rough.map((terrain) => covered(terrain, region(terrain))),
    atlas.beneath.map(shape),
    waters.map((terrain, n) => covered(terrain, atlas.sea && !n ? rounded(shores(atlas.sea)) : region(terrain))),
  ];
}

/**
 * Water in whole hexes, to fill the corners that rounding cuts off at the edge of the map.
 * @param {Terrain} terrain
 */
function rimOf(terrain) {
  const hexes = [...sites.keys()].filter((place) => siteOf(place).terrain === terrain);
  return svg("path", { d: angular(merged(hexes)), fill: terrain.fill });
}

/** @param {Place[]} places */
function outlineOf(places) {
  return atlas.hexes ? angular(merged(places)) : regionOf(places);
}

/** On a map of towns, a side sees the ground round each that it watches, and the links between them. */
function sight() {
  const seen = new Set(atlas.watched);
  const towns = [...sites.keys()].filter((place) => !siteOf(place).area);
  const links = (atlas.links ?? []).filter(([one, other]) => !ofAreas && seen.has(one) && seen.has(other));
  /** @type {(places: Place[], ink: string, width: number) => SVGElement} */
  const discs = (places, ink, width) =>
    stroked(places.map((place) => `M${siteOf(place).at}h0`).join(""), [ink, width, 0, 0]);
  const [watched, unwatched] = [true, false].map((wanted) => towns.filter((place) => seen.has(place) === wanted));
  return [
    svg("path", { d: everywhere, fill: "#fff" }),
    svg("path", { d: regionOf(atlas.watched.filter((place) => siteOf(place).area)), fill: "#000" }),
    stroked(links.map(([one, other]) => `M${lineOf([one, other]).join(" ")}`).join(""), ["#000", 130, 0, 0]),
    discs(watched, "#000", ofAreas ? 60 : 200),
    discs(unwatched, "#fff", ofAreas ? 60 : 84),
  ];
}

function fog() {
  if (!atlas.watched.length) return null;
  if (atlas.hexes) {
    return svg("path", {
      d: allHexes + outlineOf(atlas.watched),
      class: "t-fog",
      "fill-rule": "evenodd",
    });
  }
  definitions.append(svg("mask", { id: "t-sight" }, sight()));
  return svg("path", { d: everywhere, class: "t-fog", mask: "url(#t-sight)" });
}

export function ground() {
  const grid = atlas.hexes;
  const hatching = pattern(
    "t-hatch",
    [11, 11],
    [
      svg("path", { d: "M0,0H11V11H0Z", fill: "#d8d4cc", opacity: 0.55 }),
      svg("path", { d: "M0,11L11,0", stroke: "#999690" }),
    ],
  );
  const lines =
    grid && repeated("t-grid", () => svg("path", { d: `M${grid.corners.slice(0, 4).join(" ")}`, class: "t-grid" }));
  definitions.append(svg("clipPath", { id: "t-edge" }, svg("path", { d: everywhere })));
  return svg(
    "g",
    { "clip-path": "url(#t-edge)" },
    atlas.backdrop
      ? [svg("image", { href: atlas.backdrop, width: mapWidth, height: mapHeight }), atlas.beneath.map(shape)]
      : painted(),
    Object.entries(atlas.tints).map(([place, ink]) => svg("path", { d: regionOf([place]), fill: ink, opacity: 0.22 })),
    svg("path", { d: outlineOf([...foreign]), fill: hatching }),
    lines && svg("path", { d: allHexes, fill: lines }),
    atlas.marks.map(shape),
    fog(),
    svg("path", { d: everywhere, class: "t-night" }),
  );
}

let numbered = "";

/**
 * Number the hexes within a box, if they are large enough to read.
 * @param {number[]} box
 * @param {number} scale
 */
export function numberHexes([left, top, right, bottom], scale) {
  const grid = atlas.hexes;
  if (!grid) return;
  /** @type {(from: number, to: number, step: number, count: number) => number[]} */
  const span = (from, to, step, count) =>
    scale < 0.55 ? [] : [...Array(count).keys()].filter((n) => n > from / step - 2 && n < to / step + 1);
  const [columns, rows] = [span(left, right, grid.across, grid.columns), span(top, bottom, grid.down, grid.rows)];
  if (numbered === `${columns} ${rows}`) return;
  numbered = `${columns} ${rows}`;
  const hexes = columns.flatMap((column) => rows.map((row) => hexAt(grid, column, row)));
  refill(
    hexNumbers,
    hexes.map((hex) => svg("text", { x: siteOf(hex).at[0], y: siteOf(hex).at[1] - 36 }, hex)),
  );
}
