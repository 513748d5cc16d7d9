// What the page draws over the scene: lit places, arrows, and a tag for each purchase.
import { atlas, data, menu } from "./data.js";
import { svg } from "./dom.js";
import { apart, lineOf, siteOf } from "./geometry.js";
import { citiesToFill, endOf, fits, offerOf } from "./ledger.js";
import { moves, routesOf, starves } from "./reach.js";
import { angular, between } from "./regions.js";
import { stroked } from "./shapes.js";
import { blocksOf, state } from "./state.js";

const GOLD = "#ffd440";
const BLACK = "#202024";
const crowded = new Set([
  ...menu.blocks.map((block) => block.place),
  ...menu.others.map(([, place]) => place),
  ...Object.keys(menu.odds),
]);

/**
 * A place's outline, or a ring round it if it has none.
 * @param {Place} place
 * @param {string} look
 */
export function spot(place, look) {
  const { at, rings, area } = siteOf(place);
  const attributes = { class: look, "data-place": place };
  if (!area) return svg("circle", { cx: at[0], cy: at[1], r: crowded.has(place) ? 54 : 36, ...attributes });
  const inset = atlas.hexes ? [rings[0].map((corner) => between(at, corner, 0.92))] : rings;
  return svg("path", { d: angular(inset), ...attributes });
}

/**
 * A line less its last stretch, where counters would hide an arrow's head.
 * @param {Point[]} line
 * @param {number} short
 * @returns {Point[]}
 */
function shortened(line, short) {
  const [before, last] = line.slice(-2);
  const far = apart(before, last);
  if (far <= short && line.length > 2) return shortened(line.slice(0, -1), short - far);
  return [...line.slice(0, -1), between(last, before, Math.min(0.6, short / (far || 1)))];
}

/**
 * @param {Place[]} path
 * @param {Stroke} stroke
 * @param {string} rim
 */
function arrow(path, stroke, rim, short = 24) {
  if (new Set(path).size < 2) return null;
  const pointed = shortened(lineOf(path), short);
  const [shaft, tip] = [shortened(pointed, 12), pointed[pointed.length - 1]];
  const end = shaft[shaft.length - 1];
  const bends = shaft
    .slice(1, -1)
    .map((at, n) => `L${between(at, shaft[n], 0.35)}Q${at} ${between(at, shaft[n + 2], 0.35)}`);
  const d = `M${shaft[0]}${bends.join("")}L${end}`;
  const transform = `translate(${tip}) rotate(${(Math.atan2(tip[1] - end[1], tip[0] - end[0]) * 180) / Math.PI})`;
  const head = svg("path", {
    d: "M3,0L-20,12L-15,0L-20,-12Z",
    transform,
    fill: stroke[0],
    stroke: rim,
    "stroke-width": 1.6,
  });
  return svg(
    "g",
    { class: "t-arrow" },
    stroked(d, [rim, stroke[1] + 3, stroke[2], stroke[3]]),
    stroked(d, stroke),
    head,
  );
}

/**
 * @param {Place} place
 * @param {string} words
 * @param {string} look
 */
function pin(place, words, look, aside = 0) {
  const [x, y] = siteOf(place).at;
  const transform = `translate(${x + aside} ${y - (crowded.has(place) ? 36 : 26)})`;
  const attributes = { class: `t-pin ${look}`, transform, "data-place": place };
  return svg("g", attributes, svg("circle", { r: 11 }), svg("text", { y: 6 }, words));
}

/** The places that the picked blocks can go to or new ones be put in, and then the pins that go over their counters. */
export function litPlaces() {
  const blocks = state.tab === "map" ? blocksOf(state.picked) : [];
  const lit = [...routesOf(blocks, state.mode)].map(([place, route]) => {
    const [full, hungry] = [!fits(state.ledger, blocks, endOf(blocks[0].place, route)), starves(blocks, route)];
    const marks = [siteOf(place).terrain.wet && "t-wet", full && "t-full", hungry && "t-hungry"].filter(Boolean);
    const look = ["t-lit", `t-turn-${Math.min(route.turns, 3)}`, ...marks].join(" ");
    const count = full
      ? pin(place, "×", "t-later", -26)
      : route.turns > 1 && pin(place, String(route.turns), "t-later", -26);
    return [spot(place, look), [count, hungry && pin(place, "!", "t-alarm", 26)]];
  });
  const empty = citiesToFill(state.ledger).map((place) => spot(place, "t-lit"));
  return [[empty, lit.map((each) => each[0])], lit.map((each) => each[1])];
}

/** Last turn's arrows, faintly, and the routes that no new order has replaced. */
export function oldArrows() {
  const going = [...state.ledger.blocks.values()].filter((block) => block.busy);
  return atlas.arrows.map(({ kind, path, stroke }) => {
    const here = going.filter((block) => block.place === path[0]);
    if (kind === "later" && here.length && here.every((block) => state.ledger.ordered.has(block.ref))) return null;
    return svg("g", { opacity: kind === "later" ? 0.9 : 0.3 }, arrow(path, stroke, "#fff", 34));
  });
}

export function plannedArrows() {
  if (state.tab === "replay") {
    const path = data.replay[state.step]?.path ?? [];
    return [path.length > 0 && spot(path[path.length - 1], "t-chosen"), arrow(path, [atlas.ink, 8, 0, 0], "#fff")];
  }
  return state.draft.orders.map(({ blocks = [], route, fields, serial }) => {
    if (!route) return null;
    const [path, mode] = [[blocksOf(blocks)[0].place, ...route.path], menu.modes[route.mode]];
    const [ink, goal] = [serial === state.editing ? "#ff9d2e" : GOLD, path[path.length - 1]];
    if (!moves(route)) return arrow(path, [ink, 5, 11, 0.01], BLACK);
    return [
      arrow(path.slice(route.entered), [ink, 4, 18, 0.45], BLACK),
      arrow(path.slice(0, route.entered + 1), [ink, 6.5, 0, 0], BLACK),
      mode.beside?.map((key) => key in fields && arrow([goal, String(fields[key])], [ink, 5, 11, 0.01], BLACK)),
    ];
  });
}

export function purchaseTags() {
  /** @type {Map<Place, number>} */
  const counts = new Map();
  return state.draft.orders.map((order) => {
    const [offer, block] = [offerOf(order), state.ledger.blocks.get(`#${order.serial}`)];
    if (!offer?.place || state.tab === "replay") return null;
    const grown = Object.entries(offer.grows ?? {}).map(([id, cv]) => `${id} → ${cv}`);
    const words = block ? `+ ${block.id} ${block.cv}` : grown[0] || Object.keys(offer.fields)[0];
    const [[x, y], row] = [siteOf(offer.place).at, counts.get(offer.place) ?? 0];
    counts.set(offer.place, row + 1);
    const width = 8 * words.length + 8;
    return svg(
      "g",
      { class: "t-tag", transform: `translate(${x} ${y - 40 - 19 * row})`, "data-block": block?.ref },
      svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 4 }),
      svg("text", { y: 5 }, words),
    );
  });
}
